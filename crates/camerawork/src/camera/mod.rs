//! A camera as a plain value: a pose and a lens.

mod angles;
mod cube;
mod distortion;
mod fit;
mod fov;
mod intrinsics;
mod lens;
mod opencv;
mod optics;
mod polynomial;
mod pose;
mod stereo;
mod verticals;
mod viewport;
mod warp;

use glam::{DVec2, DVec3};

use crate::geometry::{OrZero, World};
pub use angles::Angles;
pub use distortion::Distortion;
pub(crate) use fit::{NEAR_PER_FOCUS, room_within};
pub use fov::Fov;
pub(crate) use fov::angle_of;
pub use intrinsics::{Intrinsics, PixelCenter};
pub use lens::{Lens, Projection};
pub(crate) use optics::Optics;
pub use pose::Pose;
pub use stereo::EdgeAngles;
pub use viewport::Viewport;
pub(crate) use warp::Warp;

/// Where a picture is taken from, and through what lens. [`Camera::view`] makes use of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    /// Where it is and which way it points.
    pub pose: Pose,
    /// What it takes in.
    pub lens: Lens,
}

impl Camera {
    /// How far a 2D camera stands from its plane. It draws layers that far to either side of it.
    pub const DISTANCE_2D: f64 = 1000.0;

    /// A camera from its two parts.
    pub const fn new(pose: Pose, lens: Lens) -> Self {
        Self { pose, lens }
    }

    /// A 2D camera: orthographic, `size` world units across, and facing `center` squarely.
    ///
    /// A 2D game lies in the plane of its world's right and up, which by default are x and y.
    pub fn new_2d(center: impl Into<DVec3>, size: Fov, world: impl Into<World>) -> Self {
        let world = world.into();
        let in_plane = center.into().reject_from_normalized(world.forward());
        let pose = Pose::level(&world).moved_to(in_plane - world.forward() * Self::DISTANCE_2D);
        Self::new(
            pose,
            Lens::orthographic(size, 0.0..2.0 * Self::DISTANCE_2D).with_focus(Self::DISTANCE_2D),
        )
    }

    /// The point that it is looking at: in the middle of the picture, at the lens's focus.
    #[inline]
    pub fn subject(&self, viewport: Viewport) -> DVec3 {
        let ahead = if self.lens.shift == DVec2::ZERO {
            DVec3::Z * self.lens.focus
        } else {
            Optics::new(&self.lens, viewport).unproject(DVec2::ZERO, self.lens.focus)
        };
        (self.pose.position + (self.pose.axes() * ahead).or_zero()).or_zero()
    }
}
