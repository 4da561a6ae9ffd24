//! How large the numbers in a world may be.

use glam::DVec3;

/// Past this, squares and products of lengths could overflow an `f32`.
pub(crate) const FURTHEST: f64 = 1e18;
/// A length or an angle below this cannot be drawn.
pub(crate) const SMALLEST: f64 = 1e-12;

/// Whether a position or an offset can be worked with. One that is not finite cannot.
#[inline]
pub(crate) fn is_in_reach(vector: DVec3) -> bool {
    vector.abs().cmple(DVec3::splat(FURTHEST)).all()
}
