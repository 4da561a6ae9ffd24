//! What is bound to panning and to zooming.

use glam::DVec2;

use crate::input::{Axis, Button, Buttons, Input, PadAxis};

/// How the user slides the picture: with a drag, two fingers, keys or a stick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct PanControls {
    /// The mouse buttons that pan by dragging.
    pub drag: Buttons,
    /// While any of these is held, a drag that would turn pans instead.
    pub modifier: Buttons,
    /// Moves left and right.
    pub sideways: Axis,
    /// Moves down and up.
    pub upwards: Axis,
    /// Heights of the picture a second, for keys and for a stick that is pushed all the way.
    pub speed: f64,
}

impl Default for PanControls {
    fn default() -> Self {
        use Button::*;
        Self {
            drag: Buttons::of(&[MouseRight, MouseMiddle]),
            modifier: Buttons::of(&[ShiftLeft, ShiftRight]),
            sideways: Axis::new(&[KeyA], &[KeyD], Some(PadAxis::LeftX)),
            upwards: Axis::new(&[KeyS], &[KeyW], Some(PadAxis::LeftY)),
            speed: 1.0,
        }
    }
}

impl PanControls {
    /// Heights of the picture a second, right and up.
    pub(super) fn velocity(&self, input: &Input) -> DVec2 {
        let push = DVec2::new(self.sideways.value(input), self.upwards.value(input));
        let velocity = push.clamp_length_max(1.0) * self.speed;
        if velocity.is_finite() { velocity } else { DVec2::ZERO }
    }
}

/// How the user zooms: with the wheel, a pinch, keys or the triggers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct ZoomControls {
    /// How many times as large one notch of the wheel makes things; 1 leaves the wheel alone.
    pub wheel_factor: f64,
    /// The point under the cursor stays there. Otherwise the middle of the picture does.
    pub to_cursor: bool,
    /// Zooms out and in.
    pub inwards: Axis,
    /// Doublings a second, for keys and for a trigger that is pulled all the way.
    pub speed: f64,
}

impl Default for ZoomControls {
    fn default() -> Self {
        use Button::*;
        Self {
            wheel_factor: 1.2,
            to_cursor: true,
            inwards: Axis::new(
                &[Minus, NumpadSubtract],
                &[Equal, NumpadAdd],
                Some(PadAxis::Triggers),
            ),
            speed: 2.0,
        }
    }
}

impl ZoomControls {
    /// How many times as large the wheel and the touchpad make things in this frame.
    pub(super) fn step(&self, input: &Input) -> f64 {
        let notches = if input.wheel == 0.0 { 1.0 } else { self.wheel_factor.powf(input.wheel) };
        let factor = notches * input.magnification;
        if factor >= 0.0 { factor } else { 1.0 }
    }

    /// Doublings a second.
    pub(super) fn rate(&self, input: &Input) -> f64 {
        let rate = self.inwards.value(input) * self.speed;
        if rate.is_finite() { rate } else { 0.0 }
    }
}
