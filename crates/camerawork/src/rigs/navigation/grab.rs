use std::f64::consts::LN_2;

use glam::{DVec2, DVec3};

use crate::camera::Angles;
use crate::input::Drag;
use crate::motion::Decay;

/// What a drag has taken hold of. Once let go, its pointer coasts on, which is all that inertia is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grab {
    /// For a turn, the angles that it began with; `None` for a pan.
    pub turn_from: Option<Angles>,
    /// The point that keeps its pixel or goes with the pointer; `None` for the centre.
    pub hold: Option<Hold>,
    pub start: DVec2,
    pub position: DVec2,
    /// Pixels a second.
    pub velocity: DVec2,
}

/// A point of the world that is kept under a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hold {
    pub point: DVec3,
    /// How far ahead it is, over how far ahead the centre is.
    pub depth: f64,
}

/// The half-life of the pointer's measured speed: long enough to bridge the gaps between a mouse's
/// reports, and so short that a hand that stops before it lets go throws nothing.
const SPEED_HALF_LIFE: f64 = 0.02;
/// In logical pixels a second. Slower than this, the user is placing the picture, not throwing it.
const SLOWEST_THROW: f64 = 120.0;
/// Coasting ends when this many pixels are left to go.
const LAST_PIXELS: f64 = 0.01;

impl Grab {
    /// Goes with the real pointer.
    pub fn follow(&mut self, drag: &Drag, dt: f64, scale_factor: f64) {
        self.position = drag.position;
        let velocity = drag.motion() / dt;
        if velocity.is_finite() {
            self.velocity = velocity.lerp(self.velocity, Decay::new(SPEED_HALF_LIFE, dt).kept);
        }
        if drag.ended && self.velocity.length() < SLOWEST_THROW * scale_factor {
            self.velocity = DVec2::ZERO;
        }
    }

    /// Goes on by itself, and says whether it has further to go.
    pub fn coast(&mut self, half_life: f64, dt: f64) -> bool {
        let to_go = self.velocity * (half_life.max(0.0) / LN_2);
        if !to_go.is_finite() {
            return false;
        }
        let kept = Decay::new(half_life, dt).kept;
        let goes_on = to_go.length() * kept > LAST_PIXELS;
        self.position += to_go * if goes_on { 1.0 - kept } else { 1.0 };
        self.velocity *= kept;
        goes_on
    }
}
