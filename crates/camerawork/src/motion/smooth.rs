use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};

/// A value that a [`Damper`](super::Damper) or a [`Spring`](super::Spring) can smooth.
///
/// Differences are vectors of up to three axes; the unused ones are zero.
pub trait Smooth: Copy {
    /// The shortest way from this value to another.
    fn offset_to(self, other: Self) -> DVec3;

    /// The value that an offset leads to.
    #[must_use]
    fn moved_by(self, offset: DVec3) -> Self;
}

impl Smooth for f64 {
    #[inline]
    fn offset_to(self, other: Self) -> DVec3 {
        DVec3::new(other - self, 0.0, 0.0)
    }

    #[inline]
    fn moved_by(self, offset: DVec3) -> Self {
        self + offset.x
    }
}

impl Smooth for DVec2 {
    #[inline]
    fn offset_to(self, other: Self) -> DVec3 {
        (other - self).extend(0.0)
    }

    #[inline]
    fn moved_by(self, offset: DVec3) -> Self {
        self + offset.truncate()
    }
}

impl Smooth for DVec3 {
    #[inline]
    fn offset_to(self, other: Self) -> DVec3 {
        other - self
    }

    #[inline]
    fn moved_by(self, offset: DVec3) -> Self {
        self + offset
    }
}

/// Offsets are turns about the world's axes, the short way round.
impl Smooth for DQuat {
    fn offset_to(self, other: Self) -> DVec3 {
        let turn = other * self.conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        // `to_scaled_axis` drops turns below 1e-8, which a slow target makes in every short frame.
        let sine = turn.xyz().length();
        if sine == 0.0 { DVec3::ZERO } else { turn.xyz() * (2.0 * sine.atan2(turn.w) / sine) }
    }

    fn moved_by(self, offset: DVec3) -> Self {
        (DQuat::from_scaled_axis(offset) * self).normalize()
    }
}

/// An angle in radians, which is smoothed the short way round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub f64);

impl Smooth for Angle {
    #[inline]
    fn offset_to(self, other: Self) -> DVec3 {
        DVec3::new(short_way(other.0 - self.0), 0.0, 0.0)
    }

    #[inline]
    fn moved_by(self, offset: DVec3) -> Self {
        Self(short_way(self.0 + offset.x))
    }
}

/// The same angle, between -pi and pi.
#[inline]
pub(crate) fn short_way(angle: f64) -> f64 {
    if angle.abs() <= TAU / 2.0 { angle } else { (angle + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0 }
}
