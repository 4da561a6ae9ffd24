//! Splitting a camera's rotation into a tilt from level, and then a turn about the up axis.
//!
//! Mixing the two separately keeps the horizon level between level cameras, as mixing whole
//! rotations does not. Unlike yaw, pitch and roll, they are well behaved straight up and down.

use glam::{DQuat, DVec2, DVec3};

/// The cosine of half of the tilt past which a camera counts as upside down: about 150°.
const UPSIDE_DOWN: f64 = 0.25;

/// A vector at half of the turn's angle about `up`; `None` when the camera is upside down.
///
/// `level` is the rotation of a camera with no turn or tilt.
#[inline]
pub(crate) fn half_turn(rotation: DQuat, level: DQuat, up: DVec3) -> Option<DVec2> {
    let from_level = rotation * level.conjugate();
    let half = DVec2::new(from_level.w, from_level.xyz().dot(up));
    (half.length_squared() > UPSIDE_DOWN * UPSIDE_DOWN).then_some(half)
}
