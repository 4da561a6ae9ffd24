//! The sines and cosines of two angles at once, which are most of what an orbit's update costs.

use glam::DVec2;

use crate::motion::taylor_terms;

/// Half of a yaw or a pitch is within a quarter turn. This leaves room for easing across the back.
const REACH: f64 = 1.75;
/// Taylor's series is within a rounding error after this many terms, all the way to `REACH`.
const TERMS: usize = 11;

/// `angles.sin_cos()`, with no call and no branch on the quadrant for the angles that rigs have.
#[inline(always)]
pub(super) fn sin_cos(angles: DVec2) -> (DVec2, DVec2) {
    let square = angles * angles;
    if square.x > REACH * REACH || square.y > REACH * REACH {
        std::hint::cold_path();
        return angles.sin_cos();
    }
    // Terms are added in pairs, and pairs of pairs, so that few operations wait for each other.
    let fourth = square * square;
    let eighth = fourth * fourth;
    let sum = |terms: [f64; TERMS]| {
        let pair = |first: usize| square * terms[first + 1] + terms[first];
        let four = |first: usize| fourth * pair(first + 2) + pair(first);
        four(0) + eighth * four(4) + (eighth * eighth) * (fourth * terms[10] + pair(8))
    };
    (angles * sum(const { taylor_terms(1) }), sum(const { taylor_terms(0) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_library_to_rounding() {
        for step in -4000..4000 {
            let angles = DVec2::new(1.0, -0.37) * f64::from(step) / 1000.0;
            let ((sin, cos), expected) = (sin_cos(angles), angles.sin_cos());
            assert!(sin.abs_diff_eq(expected.0, 1e-15) && cos.abs_diff_eq(expected.1, 1e-15));
        }
    }
}
