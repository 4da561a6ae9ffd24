use glam::{DMat3, DVec3};

use crate::geometry::Wrap;
use crate::motion::{Decay, lag_per_axis};

/// A point that trails a target. It is kept as a lag, so it is in the target's copy of a world that
/// wraps, and as exact far from the origin as near it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tether {
    pub target: DVec3,
    pub lag: DVec3,
}

impl Tether {
    #[inline]
    pub fn on(target: DVec3) -> Self {
        Self { target, lag: DVec3::ZERO }
    }

    #[inline]
    pub fn point(&self) -> DVec3 {
        self.target - self.lag
    }

    /// Takes the target's new position, and returns how it moved.
    #[inline]
    pub fn sample(&mut self, target: DVec3, wrap: &Wrap) -> DVec3 {
        let motion = wrap.shortened(target - self.target);
        self.target = target;
        motion
    }

    /// Trails a steady `motion` for `dt` seconds, with a half-life along each of three unit axes.
    #[inline]
    pub fn trail(
        &mut self,
        motion: DVec3,
        half_life: DVec3,
        axes: impl FnOnce() -> DMat3,
        dt: f64,
    ) {
        self.lag = if half_life == DVec3::splat(half_life.x) {
            Decay::new(half_life.x, dt).lag(self.lag, motion)
        } else {
            self.uneven_lag(motion, half_life, axes(), dt)
        };
    }

    #[inline(never)]
    fn uneven_lag(&self, motion: DVec3, half_life: DVec3, axes: DMat3, dt: f64) -> DVec3 {
        axes * lag_per_axis(axes.transpose() * self.lag, axes.transpose() * motion, half_life, dt)
    }
}
