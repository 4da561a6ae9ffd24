//! Splitting a camera's rotation into a tilt from level, and then a turn about the up axis.
//!
//! Mixing the two separately keeps the horizon level between level cameras, as mixing whole
//! rotations does not. Unlike yaw, pitch and roll, they are well behaved straight up and down.

use glam::DQuat;

use crate::camera::Pose;
use crate::geometry::World;

/// The cosine of half of the tilt past which a camera counts as upside down: about 150°.
const UPSIDE_DOWN: f64 = 0.25;

/// The angle of the turn, as a quaternion about the up axis counts it; `None` when upside down.
#[inline]
pub(crate) fn turn_about_up(rotation: DQuat, world: &World) -> Option<f64> {
    let from_level = rotation * Pose::level(world).rotation.conjugate();
    let (sine, cosine) = (from_level.xyz().dot(world.up()), from_level.w);
    (sine * sine + cosine * cosine > UPSIDE_DOWN * UPSIDE_DOWN).then(|| 2.0 * sine.atan2(cosine))
}
