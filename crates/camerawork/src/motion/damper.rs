use glam::DVec3;

use super::trail::{Trail, trail_methods};
use super::{PerAxis, Smooth, lag_per_axis};

/// Trails a moving goal, closing half of the gap every `half_life` seconds.
///
/// Exact when the goal moves in a straight line within a frame, so the lag is the same at any
/// frame rate: `speed * half_life / ln 2`. A half-life of zero follows rigidly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Damper<T> {
    /// In seconds, for each axis.
    pub half_life: DVec3,
    trail: Trail<T>,
}

impl<T: Smooth> Damper<T> {
    /// A damper that starts on its first goal.
    pub fn new(half_life: impl PerAxis<DVec3>) -> Self {
        Self { half_life: half_life.per_axis(), trail: Trail::Unset }
    }

    /// Its value after `dt` seconds, in which the goal moved steadily from the last one to `goal`.
    ///
    /// A goal that is not finite, or a negative `dt`, changes nothing. Until it has had a good goal,
    /// such a one gives the type's default.
    #[inline]
    pub fn update(&mut self, goal: T, dt: f64) -> T {
        if let Some((lag, motion)) = self.trail.sample(goal, dt) {
            self.trail = Trail::Behind { goal, lag: lag_per_axis(lag, motion, self.half_life, dt) };
        }
        self.trail.value_or(goal)
    }

    trail_methods!();
}
