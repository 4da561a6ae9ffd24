use glam::DVec3;

use crate::camera::Camera;
use crate::motion::Spring;
use crate::rigs::{Frame, Rig};

/// Widens the field of view for a moment or for a while: for a dash, a hit or a sprint.
///
/// Amounts are shares of the picture: about 0.2 takes in a fifth more, and less than zero narrows.
/// [`Comfort::fov_kick`](crate::Comfort::fov_kick) scales them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FovKick {
    /// The amount that it eases to and stays at. Set it while sprinting.
    pub widen: f64,
    /// The seconds in which it gets half way there. A kick peaks after 0.6 of this.
    pub half_life: f64,
    amount: Spring<f64>,
}

/// The most that it widens or narrows, about 20 times, which keeps any lens drawable.
const MOST: f64 = 3.0;

impl FovKick {
    /// At rest.
    pub fn new() -> Self {
        Self { widen: 0.0, half_life: 0.15, amount: Spring::new(0.0).starting_at(0.0) }
    }

    /// Swells smoothly to this amount more, and falls back.
    pub fn kick(&mut self, amount: f64) {
        self.amount.half_life = DVec3::splat(self.half_life);
        self.amount.strike(DVec3::X * amount);
    }
}

impl Default for FovKick {
    fn default() -> Self {
        Self::new()
    }
}

/// A cut does not stop it.
impl Rig for FovKick {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        self.amount.half_life = DVec3::splat(self.half_life);
        let amount = self.amount.approach(self.widen, frame.dt()) * frame.comfort().fov_kick;
        Camera { lens: camera.lens.zoomed((-amount.clamp(-MOST, MOST)).exp()), ..camera }
    }
}
