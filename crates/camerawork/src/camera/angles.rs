use glam::DVec3;

use crate::geometry::World;

/// Where a camera points, in radians. The signs mean the same on screen in every [`World`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angles {
    /// To the left of the world's forward, about its up axis.
    pub yaw: f64,
    /// Above the horizon.
    pub pitch: f64,
    /// The camera's top leaning to its left.
    pub roll: f64,
}

impl Angles {
    /// Yaw, then pitch, then roll.
    pub const fn new(yaw: f64, pitch: f64, roll: f64) -> Self {
        Self { yaw, pitch, roll }
    }

    /// The yaw and pitch that look along `direction`. Straight up or down, the yaw is zero.
    pub fn along(direction: impl Into<DVec3>, world: impl Into<World>) -> Self {
        let world = world.into();
        let direction = direction.into().normalize_or(world.forward());
        let pitch = direction.dot(world.up()).atan2(world.level(direction).length());
        Self::new(world.yaw_of(direction).unwrap_or(0.0), pitch, 0.0)
    }

    /// The unit direction that these angles look along.
    pub fn direction(&self, world: impl Into<World>) -> DVec3 {
        super::Pose::from_angles(DVec3::ZERO, *self, world).forward()
    }
}
