use glam::DVec3;

use super::decay::for_each_axis;
use super::trail::{Trail, trail_methods};
use super::{PerAxis, Smooth};

/// Trails a moving goal like a critically damped spring: it starts gently and never overshoots.
///
/// From rest it closes half of the gap in `half_life` seconds. Unlike a [`Damper`](super::Damper),
/// its velocity never jumps. It too is exact when the goal moves in a straight line within a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spring<T> {
    /// In seconds, for each axis.
    pub half_life: DVec3,
    trail: Trail<T>,
    velocity: DVec3,
}

/// Solves `(1 + x) exp(-x) = 1/2`: the stiffness of a spring with a half-life of one second.
const UNIT_STIFFNESS: f64 = 1.678_346_990_016_660_8;

/// Below this exponent a series is more exact than the difference of two nearly equal numbers.
const SERIES_BELOW: f64 = 1e-3;

impl<T: Smooth> Spring<T> {
    /// A spring that starts at rest on its first goal.
    pub fn new(half_life: impl PerAxis<DVec3>) -> Self {
        Self { half_life: half_life.per_axis(), trail: Trail::Unset, velocity: DVec3::ZERO }
    }

    /// Its value after `dt` seconds, in which the goal moved steadily from the last one to `goal`.
    ///
    /// A goal that is not finite, or a negative `dt`, changes nothing. Until it has had a good goal,
    /// such a one gives the type's default.
    pub fn update(&mut self, goal: T, dt: f64) -> T {
        if let Some((mut lag, motion)) = self.trail.sample(goal, dt) {
            let responses = for_each_axis(self.half_life, |half_life| response(half_life, dt));
            for (axis, [to_lag, to_velocity]) in responses.into_iter().enumerate() {
                let before = DVec3::new(lag[axis], self.velocity[axis], motion[axis]);
                (lag[axis], self.velocity[axis]) = (before.dot(to_lag), before.dot(to_velocity));
            }
            if !(lag + self.velocity).is_finite() {
                (lag, self.velocity) = (DVec3::ZERO, DVec3::ZERO);
            }
            self.trail = Trail::Behind { goal, lag };
        }
        self.trail.value_or(goal)
    }

    /// How fast it is moving, a second, along each axis.
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    /// Adds the velocity that would carry it this far from rest before it fell back.
    pub(crate) fn strike(&mut self, peak: DVec3) {
        let velocity = self.velocity + peak * std::f64::consts::E * UNIT_STIFFNESS / self.half_life;
        if velocity.is_finite() {
            self.velocity = velocity;
        }
    }

    trail_methods!();
}

/// What the lag, the velocity and the goal's motion each add to the new lag, and to the new velocity.
fn response(half_life: f64, dt: f64) -> [DVec3; 2] {
    let stiffness = UNIT_STIFFNESS / half_life;
    if !(half_life > 0.0 && stiffness.is_finite()) {
        return [DVec3::ZERO; 2];
    }
    let x = stiffness * dt;
    let decay = (-x).exp();
    let kept = (1.0 + x) * decay;
    let closed_per_x = if x < SERIES_BELOW {
        x * (0.5 - x * (1.0 / 3.0 - x * (0.125 - x / 30.0)))
    } else {
        (1.0 - kept) / x
    };
    [
        DVec3::new(kept, -dt * decay, 2.0 * closed_per_x + decay),
        DVec3::new(stiffness * x * decay, (1.0 - x) * decay, stiffness * closed_per_x),
    ]
}
