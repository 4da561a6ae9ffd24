//! Gamepads through the kernel's event devices.

use std::collections::HashMap;
use std::path::PathBuf;
use std::thread::{JoinHandle, sleep, spawn};
use std::time::Duration;

use camerawork::Button::*;
use evdev::{AbsInfo, AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode as Key};

use super::{Outbox, PadEvent};

/// How often it looks for a pad that has been plugged in.
const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

/// Listens to each gamepad, and to no other device, for as long as the program runs.
pub fn watch(outbox: &Outbox) {
    let mut listeners: HashMap<PathBuf, JoinHandle<_>> = HashMap::new();
    loop {
        listeners.retain(|_, listener| !listener.is_finished());
        for (path, device) in evdev::enumerate() {
            if device.supported_keys().is_some_and(|keys| keys.contains(Key::BTN_SOUTH)) {
                let outbox = outbox.clone();
                listeners.entry(path).or_insert_with(|| {
                    spawn(move || {
                        _ = listen(device, &outbox);
                        outbox.send(PadEvent::Unplugged);
                    })
                });
            }
        }
        sleep(SEARCH_INTERVAL);
    }
}

fn listen(mut device: Device, outbox: &Outbox) -> std::io::Result<()> {
    let ranges: Vec<_> = device.get_absinfo()?.collect();
    loop {
        for event in device.fetch_events()?.flat_map(|event| translate(event, &ranges)) {
            outbox.send(event);
        }
    }
}

fn translate(event: InputEvent, ranges: &[(Axis, AbsInfo)]) -> Vec<PadEvent> {
    match event.destructure() {
        EventSummary::Key(_, key, value) => key_event(key, value != 0).into_iter().collect(),
        EventSummary::AbsoluteAxis(_, axis, value) => {
            let range = |axis| ranges.iter().find(|range| range.0 == axis).map(|range| range.1);
            let Some(own) = range(axis).filter(|own| own.maximum() > own.minimum()) else {
                return Vec::new();
            };
            let [value, least, most] = [value, own.minimum(), own.maximum()].map(f64::from);
            axis_events(axis, (value - least) / (most - least), range(Axis::ABS_RX).is_some())
        }
        _ => Vec::new(),
    }
}

/// `part` is from 0 to 1, right and down. A pad with no RX axis has its right stick on Z and RZ.
fn axis_events(axis: Axis, part: f64, has_rx: bool) -> Vec<PadEvent> {
    let signed = 2.0 * part - 1.0;
    let hat = |low, high| {
        vec![PadEvent::Button(low, signed < -0.5), PadEvent::Button(high, signed > 0.5)]
    };
    vec![match (axis, has_rx) {
        (Axis::ABS_X, _) => PadEvent::Axis(|pad| &mut pad.left_stick.x, signed),
        (Axis::ABS_Y, _) => PadEvent::Axis(|pad| &mut pad.left_stick.y, -signed),
        (Axis::ABS_RX, _) | (Axis::ABS_Z, false) => {
            PadEvent::Axis(|pad| &mut pad.right_stick.x, signed)
        }
        (Axis::ABS_RY, _) | (Axis::ABS_RZ, false) => {
            PadEvent::Axis(|pad| &mut pad.right_stick.y, -signed)
        }
        (Axis::ABS_Z | Axis::ABS_BRAKE, _) => PadEvent::Axis(|pad| &mut pad.left_trigger, part),
        (Axis::ABS_RZ | Axis::ABS_GAS, _) => PadEvent::Axis(|pad| &mut pad.right_trigger, part),
        (Axis::ABS_HAT0X, _) => return hat(PadLeft, PadRight),
        (Axis::ABS_HAT0Y, _) => return hat(PadUp, PadDown),
        _ => return Vec::new(),
    }]
}

fn key_event(key: Key, is_down: bool) -> Option<PadEvent> {
    let button = match key {
        Key::BTN_SOUTH => PadSouth,
        Key::BTN_EAST => PadEast,
        Key::BTN_WEST => PadWest,
        Key::BTN_NORTH => PadNorth,
        Key::BTN_TL => PadLeftBumper,
        Key::BTN_TR => PadRightBumper,
        Key::BTN_THUMBL => PadLeftStick,
        Key::BTN_THUMBR => PadRightStick,
        Key::BTN_DPAD_UP => PadUp,
        Key::BTN_DPAD_DOWN => PadDown,
        Key::BTN_DPAD_LEFT => PadLeft,
        Key::BTN_DPAD_RIGHT => PadRight,
        Key::BTN_START => PadStart,
        Key::BTN_SELECT => PadSelect,
        _ => return None,
    };
    Some(PadEvent::Button(button, is_down))
}

#[cfg(test)]
mod tests {
    use camerawork::{Fly, Frame, Input, Rig, Viewport};
    use evdev::EventType;

    use super::*;

    #[test]
    fn a_stick_pushed_away_flies_forward_until_the_pad_is_unplugged() {
        let range = |least, most| AbsInfo::new(0, least, most, 0, 0, 0);
        let stick = range(-32768, 32767);
        let ranges = [(Axis::ABS_Y, stick), (Axis::ABS_RX, stick), (Axis::ABS_HAT0X, range(-1, 1))];
        let events = [
            InputEvent::new(EventType::ABSOLUTE.0, Axis::ABS_Y.0, -32768),
            InputEvent::new(EventType::ABSOLUTE.0, Axis::ABS_HAT0X.0, 1),
            InputEvent::new(EventType::KEY.0, Key::BTN_THUMBL.0, 1),
        ];
        let mut input = Input::IDLE;
        events
            .into_iter()
            .flat_map(|event| translate(event, &ranges))
            .for_each(|event| event.apply(&mut input));
        assert!(input.is_held(PadRight) && !input.is_held(PadLeft));
        let frame = Frame::new(1.0, Viewport::new(4, 3));
        let boosted = Fly::default().speed(5.0).update(&frame.with_input(&input));
        assert!(boosted.pose.position.distance([0.0, 0.0, -20.0].into()) < 1e-9);

        PadEvent::Unplugged.apply(&mut input);
        assert!(input.is_idle());
    }
}
