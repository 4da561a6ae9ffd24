use glam::DVec2;

use super::Frame;
use crate::input::{Axis, Button, Buttons, PadAxis, Pointer};

/// How the player turns a camera: with a grabbed mouse, a drag, a finger, keys or a stick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LookControls {
    /// Radians for a mouse count, or for a logical pixel of a drag. Never scaled by time.
    pub sensitivity: f64,
    /// Radians a second, for keys and for a stick that is pushed all the way.
    pub turn_speed: f64,
    /// Pushing up looks down.
    pub invert_y: bool,
    /// The mouse buttons that look around by dragging, for when the cursor is not grabbed.
    pub drag: Buttons,
    /// Turns left and right.
    pub sideways: Axis,
    /// Turns down and up.
    pub upwards: Axis,
}

impl Default for LookControls {
    fn default() -> Self {
        Self {
            sensitivity: 1.0 / 200.0,
            turn_speed: 150_f64.to_radians(),
            invert_y: false,
            drag: Buttons::of(&[Button::MouseLeft, Button::MouseRight]),
            sideways: Axis::new(&[Button::ArrowLeft], &[Button::ArrowRight], Some(PadAxis::RightX)),
            upwards: Axis::new(&[Button::ArrowDown], &[Button::ArrowUp], Some(PadAxis::RightY)),
        }
    }
}

impl LookControls {
    /// The yaw and the pitch that the player asks for in a frame, in radians, left and up.
    #[inline]
    pub fn turn(&self, frame: &Frame) -> DVec2 {
        let input = frame.input();
        let dragged = input.drag.map_or(DVec2::ZERO, |drag| match drag.pointer {
            Pointer::Mouse(button) if !self.drag.contains(button) => DVec2::ZERO,
            Pointer::TwoFingers => DVec2::ZERO,
            _ => drag.motion() / frame.viewport().scale_factor,
        });
        let pushed = DVec2::new(-self.sideways.value(input), self.upwards.value(input));
        let turn = pushed * (self.turn_speed * frame.dt())
            - (input.mouse_motion + dragged) * self.sensitivity;
        if turn.is_finite() {
            turn * DVec2::new(1.0, if self.invert_y { -1.0 } else { 1.0 })
        } else {
            DVec2::ZERO
        }
    }
}
