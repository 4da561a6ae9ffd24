use glam::DVec3;

use crate::geometry::Plane;

/// The part of the world that a view can see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    eye: DVec3,
    sides: [Plane; 4],
    near: Plane,
    far: Option<Plane>,
}

impl Frustum {
    /// The volume in front of every plane. `sides` are left, right, bottom and top.
    ///
    /// The planes are given relative to `eye`, which keeps them exact far from the world's origin.
    pub fn new(eye: DVec3, sides: [Plane; 4], near: Plane, far: Option<Plane>) -> Self {
        Self { eye, sides, near, far }
    }
}
