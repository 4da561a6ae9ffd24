use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;

/// How much a lens takes in, and across which axis of the picture.
///
/// Each number is a whole angle in radians for a perspective lens, and a whole length in world
/// units for an orthographic one. The other axis follows from the picture's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Fov {
    /// From top to bottom; a wider window shows more.
    Vertical(f64),
    /// From side to side; a taller window shows more.
    Horizontal(f64),
    /// From corner to corner.
    Diagonal(f64),
    /// Across the shorter side, so that a phone can be held either way.
    Shorter(f64),
    /// A rectangle of this width and height always stays visible.
    Contain(f64, f64),
}

impl Fov {
    /// The same axis, with each number passed through `change`.
    #[inline(always)]
    #[must_use]
    pub fn map(self, mut change: impl FnMut(f64) -> f64) -> Self {
        match self {
            Self::Vertical(span) => Self::Vertical(change(span)),
            Self::Horizontal(span) => Self::Horizontal(change(span)),
            Self::Diagonal(span) => Self::Diagonal(change(span)),
            Self::Shorter(span) => Self::Shorter(change(span)),
            Self::Contain(width, height) => Self::Contain(change(width), change(height)),
        }
    }

    /// The numbers in it; the one number twice, for all but `Contain`.
    #[inline]
    pub(crate) fn spans(self) -> [f64; 2] {
        match self {
            Self::Vertical(span)
            | Self::Horizontal(span)
            | Self::Diagonal(span)
            | Self::Shorter(span) => [span; 2],
            Self::Contain(width, height) => [width, height],
        }
    }

    /// The width and height of a picture of this aspect, taking the numbers as lengths.
    #[inline(always)]
    pub(crate) fn size(self, aspect: f64) -> DVec2 {
        let height = match self {
            Self::Vertical(height) => height,
            Self::Horizontal(width) => width / aspect,
            Self::Diagonal(diagonal) => diagonal / aspect.hypot(1.0),
            Self::Shorter(side) => side / aspect.min(1.0),
            Self::Contain(width, height) => height.max(width / aspect),
        };
        DVec2::new(height * aspect, height)
    }
}

/// The length that an angle spans, one unit in front of the eye.
///
/// The standard tangent would be a fifth of the cost of a view. This is the ninth convergent of
/// Lambert's continued fraction, which up to 45° is wrong by less than rounding.
#[inline]
pub(crate) fn span_of(angle: f64) -> f64 {
    /// What `PI` falls short of pi.
    const PI_REMAINDER: f64 = 1.224_646_799_147_353_2e-16;
    if !(0.0..PI).contains(&angle) {
        return 2.0 * (angle / 2.0).tan();
    }
    let is_wide = angle > FRAC_PI_2;
    let x = if is_wide { PI - angle + PI_REMAINDER } else { angle } / 2.0;
    let square = x * x;
    let series = |[a, b, c, d]: [f64; 4]| {
        34_459_425.0 + square * ((a + b * square) + (c + d * square) * (square * square))
    };
    let sine = x * series([-4_729_725.0, 135_135.0, -990.0, 1.0]);
    let cosine = series([-16_216_200.0, 945_945.0, -13_860.0, 45.0]);
    2.0 * if is_wide { cosine / sine } else { sine / cosine }
}

/// The angle that a length spans, one unit in front of the eye.
#[inline]
pub(crate) fn angle_of(span: f64) -> f64 {
    2.0 * (span / 2.0).atan()
}
