//! A lens's distortion in `f32`, with no branch or call, so that a loop over it is vectorised.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::camera::Warp;

/// `atan(t) / t` from 0 to 1, within 2e-8, as factors of t², t⁴ and so on: Abramowitz and Stegun's
/// formula 4.4.49.
const ARCTANGENT: [f32; 8] = [
    -0.333_331_46,
    0.199_935_51,
    -0.142_089,
    0.106_562_64,
    -0.075_289_64,
    0.042_909_615,
    -0.016_165_737,
    0.002_866_225_7,
];

/// Each method takes a tangent, and gives where the lens puts it: infinity beyond the limit.
#[derive(Clone, Copy)]
pub(super) struct BatchWarp {
    numerator: [f32; 4],
    denominator: [f32; 3],
    tangential: Vec2,
    max_tangent_squared: f32,
}

impl BatchWarp {
    pub fn new(warp: &Warp) -> Self {
        Self {
            numerator: warp.numerator.map(|term| term as f32),
            denominator: warp.denominator.map(|term| term as f32),
            tangential: warp.tangential.as_vec2(),
            max_tangent_squared: warp.max_tangent().powi(2) as f32,
        }
    }

    #[inline(always)]
    pub fn radial_tangential(&self, tangent: Vec2) -> Vec2 {
        let square = tangent.length_squared();
        let radial = series(self.numerator, square) / series(self.denominator, square);
        let scale = radial + 2.0 * self.tangential.dot(tangent);
        tangent * self.if_valid(scale, square) + self.tangential * square
    }

    #[inline(always)]
    pub fn fisheye(&self, tangent: Vec2) -> Vec2 {
        let square = tangent.length_squared();
        // Past 45° the series is taken for the angle from the image plane instead.
        let is_wide = square > 1.0;
        let inverse = square.sqrt().recip();
        let ratio = series(ARCTANGENT, if is_wide { inverse * inverse } else { square });
        let angle_per_tangent =
            if is_wide { (FRAC_PI_2 - ratio * inverse) * inverse } else { ratio };
        let radial = series(self.numerator, angle_per_tangent * angle_per_tangent * square);
        tangent * self.if_valid(angle_per_tangent * radial, square)
    }

    #[inline(always)]
    fn if_valid(&self, scale: f32, square: f32) -> f32 {
        if square <= self.max_tangent_squared { scale } else { f32::INFINITY }
    }
}

/// `1 + terms[0] x + terms[1] x² ...`
#[inline(always)]
fn series<const N: usize>(terms: [f32; N], x: f32) -> f32 {
    let mut sum = terms[N - 1];
    for index in (0..N - 1).rev() {
        sum = sum * x + terms[index];
    }
    sum * x + 1.0
}
