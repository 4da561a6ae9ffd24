use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};

use super::taylor_terms;

/// A value that a [`Damper`](super::Damper) or a [`Spring`](super::Spring) can smooth.
///
/// Differences are vectors of up to three axes; the unused ones are zero.
pub trait Smooth: Copy + Default {
    /// The shortest way from this value to another. It is not finite where there is none, which is
    /// how a bad sample is known.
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
    #[inline(always)]
    fn offset_to(self, other: Self) -> DVec3 {
        let turn = other * self.conjugate();
        let tangent = turn.xyz() / turn.w;
        let square = tangent.length_squared();
        if square < SMALL_TANGENT_SQUARED {
            let terms = [
                1.0,
                -1.0 / 3.0,
                1.0 / 5.0,
                -1.0 / 7.0,
                1.0 / 9.0,
                -1.0 / 11.0,
                1.0 / 13.0,
                -1.0 / 15.0,
            ];
            return tangent * (2.0 * series(terms, square));
        }
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let sine = turn.xyz().length();
        turn.xyz() * (2.0 * sine.atan2(turn.w) / sine)
    }

    #[inline(always)]
    fn moved_by(self, offset: DVec3) -> Self {
        let square = offset.length_squared() / 4.0;
        let turn = if square < SMALL_ANGLE_SQUARED {
            Self::from_vec4(
                (offset * (series(SINE_TERMS, square) / 2.0)).extend(series(COSINE_TERMS, square)),
            )
        } else {
            Self::from_scaled_axis(offset)
        };
        (turn * self).normalize()
    }
}

// The turns of one frame, and most lags, are small. Within these limits on half of a turn, eight
// terms of a series are exact to the last digit, and much quicker than trigonometry.
const SMALL_TANGENT_SQUARED: f64 = 0.01;
const SMALL_ANGLE_SQUARED: f64 = 0.4;
const COSINE_TERMS: [f64; 8] = taylor_terms(0);
/// Of `sin(x) / x`.
const SINE_TERMS: [f64; 8] = taylor_terms(1);

#[inline]
fn series([a, b, c, d, e, f, g, h]: [f64; 8], x: f64) -> f64 {
    let x2 = x * x;
    ((a + b * x) + (c + d * x) * x2) + ((e + f * x) + (g + h * x) * x2) * (x2 * x2)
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
