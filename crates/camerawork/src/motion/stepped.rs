use glam::DVec3;

use super::Target;
use crate::geometry::Wrap;

/// Smooths a target that is moved at a fixed physics rate, for frames that are drawn at another.
///
/// It is shown up to one physics step late, between its last two samples. Draw the object from
/// [`Stepped::sample`] too, or it will shiver against the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stepped {
    previous: Target,
    latest: Target,
}

impl Stepped {
    /// At rest on a target.
    pub fn new(target: Target) -> Self {
        Self { previous: target, latest: target }
    }

    /// Call after each physics step. A sample that is not usable is ignored.
    pub fn push(&mut self, target: Target) {
        if target.is_usable() {
            (self.previous, self.latest) = (self.latest, target);
        }
    }

    /// The target for a frame, where `overstep` is the time left over from physics, in steps.
    pub fn sample(&self, overstep: f64, wrap: &Wrap) -> Target {
        self.previous.lerp(self.latest, overstep, wrap)
    }

    /// Moves both samples, so that a teleport is not drawn as a dash.
    pub fn teleport(&mut self, offset: impl Into<DVec3>) {
        let offset = offset.into();
        if offset.is_finite() {
            self.previous.position += offset;
            self.latest.position += offset;
        }
    }
}
