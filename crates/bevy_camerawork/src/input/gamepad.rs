use bevy_input::gamepad::{Gamepad, GamepadButton};
use camerawork::{Button, Input};

use crate::ToCamerawork;

const BUTTONS: [(GamepadButton, Button); 14] = [
    (GamepadButton::South, Button::PadSouth),
    (GamepadButton::East, Button::PadEast),
    (GamepadButton::West, Button::PadWest),
    (GamepadButton::North, Button::PadNorth),
    (GamepadButton::LeftTrigger, Button::PadLeftBumper),
    (GamepadButton::RightTrigger, Button::PadRightBumper),
    (GamepadButton::LeftThumb, Button::PadLeftStick),
    (GamepadButton::RightThumb, Button::PadRightStick),
    (GamepadButton::DPadUp, Button::PadUp),
    (GamepadButton::DPadDown, Button::PadDown),
    (GamepadButton::DPadLeft, Button::PadLeft),
    (GamepadButton::DPadRight, Button::PadRight),
    (GamepadButton::Start, Button::PadStart),
    (GamepadButton::Select, Button::PadSelect),
];

/// Adds what a gamepad is doing to `input`.
pub(super) fn add(gamepad: &Gamepad, input: &mut Input) {
    for (theirs, ours) in BUTTONS {
        if gamepad.pressed(theirs) {
            input.held.set(ours, true);
        }
        if gamepad.just_pressed(theirs) {
            input.pressed.set(ours, true);
        }
    }
    let trigger = |button| f64::from(gamepad.get(button).unwrap_or(0.0));
    input.gamepad.left_stick += gamepad.left_stick().to_camerawork();
    input.gamepad.right_stick += gamepad.right_stick().to_camerawork();
    input.gamepad.left_trigger += trigger(GamepadButton::LeftTrigger2);
    input.gamepad.right_trigger += trigger(GamepadButton::RightTrigger2);
}
