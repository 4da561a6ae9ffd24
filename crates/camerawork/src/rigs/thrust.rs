use glam::{DMat3, DVec3};

use super::Frame;
use crate::geometry::is_in_reach;
use crate::input::{Axis, Button, Buttons, Drag, PadAxis, Pointer};
use crate::motion::{Decay, steps_for_turn};

/// How the player moves a flying camera: with keys or a stick, or by pinching and dragging two fingers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Thrust {
    /// World units a second, in any direction.
    pub speed: f64,
    /// Multiplies the speed while `boost` is held.
    pub boost_factor: f64,
    /// Multiplies `speed` for each notch of the wheel; 1 leaves the wheel alone.
    pub wheel_factor: f64,
    /// The half-life in seconds with which it gathers and loses speed; zero starts and stops at once.
    pub inertia: f64,
    /// Moves left and right.
    pub sideways: Axis,
    /// Moves down and up.
    pub upwards: Axis,
    /// Moves back and forward.
    pub forwards: Axis,
    /// Goes faster.
    pub boost: Buttons,
    velocity: DVec3,
}

/// The wheel stops at these speeds, so that it can always be turned back.
const WHEEL_SPEEDS: (f64, f64) = (1e-9, 1e12);
/// Two fingers that cross the picture's height go as far as this many seconds of flight.
const SECONDS_PER_SWIPE: f64 = 2.0;

impl Default for Thrust {
    fn default() -> Self {
        use Button::*;
        Self {
            speed: 5.0,
            boost_factor: 4.0,
            wheel_factor: 1.2,
            inertia: 0.0,
            sideways: Axis::new(&[KeyA], &[KeyD], Some(PadAxis::LeftX)),
            upwards: Axis::new(&[KeyQ, KeyC], &[KeyE, Space], Some(PadAxis::Triggers)),
            forwards: Axis::new(&[KeyS], &[KeyW], Some(PadAxis::LeftY)),
            boost: Buttons::of(&[ShiftLeft, ShiftRight, PadLeftStick]),
            velocity: DVec3::ZERO,
        }
    }
}

impl Thrust {
    /// How fast the camera is moving, in world units a second.
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    pub(crate) fn stop(&mut self) {
        self.velocity = DVec3::ZERO;
    }

    /// How far the camera goes in a frame in which it turns steadily through `turn` radians.
    ///
    /// `axes_at` gives its right, up and forward at a fraction of the frame. Following them through
    /// the turn makes a curve the same at any frame rate.
    pub(crate) fn travel(
        &mut self,
        frame: &Frame,
        turn: f64,
        axes_at: impl Fn(f64) -> DMat3,
    ) -> DVec3 {
        let input = frame.input();
        let wheeled = self.speed * self.wheel_factor.powf(input.wheel);
        if wheeled != self.speed && wheeled >= 0.0 && self.speed > 0.0 {
            self.speed = wheeled.clamp(WHEEL_SPEEDS.0, WHEEL_SPEEDS.1);
        }
        let speed =
            if input.is_held(self.boost) { self.speed * self.boost_factor } else { self.speed };
        let push =
            DVec3::from([self.sideways, self.upwards, self.forwards].map(|axis| axis.value(input)));

        let steps = if push == DVec3::ZERO { 1 } else { steps_for_turn(turn) };
        let dt = frame.dt() / f64::from(steps);
        let decay = Decay::new(self.inertia, dt);
        let mut travel = axes_at(1.0) * gesture(frame) * (self.speed * SECONDS_PER_SWIPE);
        let mut velocity = self.velocity;
        for step in 0..steps {
            let axes = axes_at((f64::from(step) + 0.5) / f64::from(steps));
            let wanted = (axes * push).clamp_length_max(1.0) * speed;
            travel += (wanted + (velocity - wanted) * decay.trailed) * dt;
            velocity = wanted + (velocity - wanted) * decay.kept;
        }
        if !(is_in_reach(travel) && is_in_reach(velocity)) {
            return DVec3::ZERO;
        }
        if dt > 0.0 {
            // A glide ends, so that a program that redraws only on change can rest.
            let has_stopped = push == DVec3::ZERO && velocity.length() < self.speed * 1e-7;
            self.velocity = if has_stopped { DVec3::ZERO } else { velocity };
        }
        travel
    }
}

/// What two fingers or a touchpad ask for, as `[right, up, forward]` in swipes.
fn gesture(frame: &Frame) -> DVec3 {
    let input = frame.input();
    let pinch = DVec3::Z * input.magnification.ln();
    match input.drag {
        Some(drag @ Drag { pointer: Pointer::TwoFingers, .. }) => {
            let swipe = drag.motion() / f64::from(frame.viewport().height.max(1));
            pinch + DVec3::new(-swipe.x, swipe.y, drag.spread.ln())
        }
        _ => pinch,
    }
}
