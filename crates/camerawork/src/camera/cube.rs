//! The six cameras of a cube map.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeBounds;

use glam::DVec3;

use super::{Camera, Fov, Lens, Pose};
use crate::geometry::Handedness;

impl Camera {
    /// The cameras for a cube map's layers, in order: +X, -X, +Y, -Y, +Z and -Z.
    ///
    /// A shader then samples it with a plain world direction, whichever axis is up. Every graphics
    /// API lays the faces out left-handed, so in a right-handed world swap the front face of
    /// triangles. Under OpenGL, whose textures begin with their bottom row, use
    /// [`Clip::flipped`](crate::Clip::flipped) instead, which makes that swap for you.
    pub fn cube_faces(eye: impl Into<DVec3>, range: impl RangeBounds<f64>) -> [Self; 6] {
        let (eye, lens) = (eye.into(), Lens::perspective(Fov::Vertical(FRAC_PI_2), range));
        [
            (DVec3::X, DVec3::Y),
            (DVec3::NEG_X, DVec3::Y),
            (DVec3::Y, DVec3::NEG_Z),
            (DVec3::NEG_Y, DVec3::Z),
            (DVec3::Z, DVec3::Y),
            (DVec3::NEG_Z, DVec3::Y),
        ]
        .map(|(forward, up)| {
            Self::new(Pose::from_unit_axes(up, forward, Handedness::Left).moved_to(eye), lens)
        })
    }
}
