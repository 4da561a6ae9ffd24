//! A camera seen through a viewport under a graphics API's convention.

mod batch;
mod batch_distortion;
mod both_eyes;
mod cascades;
mod clip;
mod distorted;
mod error;
mod frustum;
mod matrices;
mod oblique;
mod picking;
mod recover;
mod temporal;
mod tiles;
mod uniform;
mod visibility;

use glam::{DMat3, DVec2, DVec3};

use crate::camera::{Camera, Optics, Viewport, Warp};
use crate::geometry::{Rect, is_in_reach};
pub use cascades::{Cascade, Cascades};
pub use clip::Clip;
pub use error::ViewError;
pub use temporal::halton_jitter;
pub use uniform::ViewUniform;

/// All that follows from a camera, a viewport and a graphics API: matrices, picking and culling.
///
/// Make one each frame with [`Camera::view`]; it is cheap, and cannot go stale. Pixels are physical
/// and count from the window's top-left corner, so the first pixel's centre is (0.5, 0.5). A
/// *distance* is measured along the camera's forward axis, in world units. A *depth* is the
/// clip-space z over w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    camera: Camera,
    viewport: Viewport,
    clip: Clip,
    picture: Rect,
    optics: Optics,
    /// Right, up and forward.
    axes: DMat3,
    /// The clip-space z is `z_slope * distance + z_offset`.
    z_slope: f64,
    z_offset: f64,
    /// With an oblique near plane, what each unit to the right and up adds to that.
    z_tilt: Option<DVec2>,
    /// How far right and up the matrices move everything, where w is 1.
    jitter: DVec2,
    /// The point of the world that its coordinates are measured from.
    origin: DVec3,
    /// How far out the distortion is valid, which is slow to find.
    warp_limit: f64,
}

impl Camera {
    /// Works out the camera for one viewport and one graphics API.
    ///
    /// # Errors
    ///
    /// Names the value that cannot be drawn: a near plane at zero, say, or the empty viewport of a
    /// minimised window, for which the right thing is to skip the frame.
    #[inline(always)]
    pub fn view(&self, viewport: Viewport, clip: Clip) -> Result<View, ViewError> {
        error::check(self, viewport)?;
        let lens = &self.lens;
        let optics = Optics::new(lens, viewport);
        let (near_depth, far_depth) = clip.depth_range();
        let near_z = near_depth * optics.w(lens.near);
        let z_slope = match lens.far {
            Some(far) => (far_depth * optics.w(far) - near_z) / (far - lens.near),
            None => far_depth * optics.w_slope,
        };
        // A rotation that came from `f32` is not quite of unit length, which would skew the axes.
        // It is so close that one Newton step stands in for the square root.
        let mut pose = self.pose;
        pose.rotation *= 1.5 - 0.5 * pose.rotation.length_squared();
        Ok(View {
            camera: *self,
            viewport,
            clip,
            picture: lens.picture(viewport),
            optics,
            axes: pose.axes(),
            z_slope,
            z_offset: near_z - z_slope * lens.near,
            z_tilt: None,
            jitter: DVec2::ZERO,
            origin: DVec3::ZERO,
            warp_limit: lens.distortion.as_ref().map_or(0.0, |it| Warp::new(it).limit),
        })
    }
}

impl View {
    /// The camera that it was made from.
    #[inline]
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The viewport that it was made for.
    #[inline]
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The convention that its matrices and depths follow.
    #[inline]
    pub fn clip(&self) -> Clip {
        self.clip
    }

    /// The pixels that the matrices map to: give this to the graphics API as its viewport.
    ///
    /// It is the whole viewport, unless the lens has a fixed aspect and is letterboxed.
    #[inline]
    pub fn picture(&self) -> Rect {
        self.picture
    }

    /// The same view, for coordinates that are measured from `origin`.
    ///
    /// Subtract the same origin from objects in `f64`, and nothing large ever reaches `f32`. An
    /// origin that is not finite, or over 1e18 units away, is ignored.
    #[inline]
    #[must_use]
    pub fn relative_to(mut self, origin: impl Into<DVec3>) -> Self {
        let origin = origin.into();
        if is_in_reach(origin) {
            self.camera.pose.position -= origin;
            self.origin += origin;
        }
        self
    }

    /// The same view, for coordinates that are measured from the eye: steady however far out it is.
    #[inline]
    #[must_use]
    pub fn camera_relative(self) -> Self {
        self.relative_to(self.camera.pose.position)
    }

    /// A world point as `[right, up, forward]` from the eye.
    #[inline]
    fn local(&self, point: DVec3) -> DVec3 {
        self.axes.transpose() * (point - self.camera.pose.position)
    }
}
