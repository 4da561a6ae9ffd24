//! Gamepads through gilrs.

use camerawork::Button::*;
use gilrs::{Axis, Button, EventType, Gilrs};

use super::{AxisOf, Outbox, PadEvent};

/// Listens to each gamepad for as long as the program runs.
pub fn watch(outbox: &Outbox) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    loop {
        if let Some(event) = gilrs.next_event_blocking(None).and_then(|next| translate(next.event))
        {
            outbox.send(event);
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    let axis = |axis: AxisOf, value: f32| PadEvent::Axis(axis, value.into());
    Some(match event {
        EventType::ButtonPressed(which, _) => PadEvent::Button(button(which)?, true),
        EventType::ButtonReleased(which, _) => PadEvent::Button(button(which)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, to, _) => {
            axis(|pad| &mut pad.left_trigger, to)
        }
        EventType::ButtonChanged(Button::RightTrigger2, to, _) => {
            axis(|pad| &mut pad.right_trigger, to)
        }
        EventType::AxisChanged(Axis::LeftStickX, to, _) => axis(|pad| &mut pad.left_stick.x, to),
        EventType::AxisChanged(Axis::LeftStickY, to, _) => axis(|pad| &mut pad.left_stick.y, to),
        EventType::AxisChanged(Axis::RightStickX, to, _) => axis(|pad| &mut pad.right_stick.x, to),
        EventType::AxisChanged(Axis::RightStickY, to, _) => axis(|pad| &mut pad.right_stick.y, to),
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

fn button(button: Button) -> Option<camerawork::Button> {
    Some(match button {
        Button::South => PadSouth,
        Button::East => PadEast,
        Button::West => PadWest,
        Button::North => PadNorth,
        Button::LeftTrigger => PadLeftBumper,
        Button::RightTrigger => PadRightBumper,
        Button::LeftThumb => PadLeftStick,
        Button::RightThumb => PadRightStick,
        Button::DPadUp => PadUp,
        Button::DPadDown => PadDown,
        Button::DPadLeft => PadLeft,
        Button::DPadRight => PadRight,
        Button::Start => PadStart,
        Button::Select => PadSelect,
        _ => return None,
    })
}
