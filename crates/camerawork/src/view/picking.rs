//! Between points in the world and pixels on the screen, one at a time and in `f64`.

use glam::{DVec2, DVec3};

use super::View;
use crate::geometry::{OrZero, Ray};

/// Pixels count downwards, and places in the picture upwards.
const FLIP_Y: DVec2 = DVec2::new(1.0, -1.0);

impl View {
    /// The pixel that a point lands on, which may be off screen; `None` behind the camera.
    ///
    /// It is also `None` for a point that is further off the axis than the distortion is valid.
    #[inline]
    pub fn project(&self, point: impl Into<DVec3>) -> Option<DVec2> {
        let local = self.local(point.into());
        let is_ahead = self.optics.w(local.z) > 0.0 && local.z >= self.camera.lens.near.min(0.0);
        let pixel = self.pixel(self.bent(self.optics.project(local))?);
        (is_ahead && pixel.is_finite()).then_some(pixel)
    }

    /// The ray through a pixel. It starts on the near plane, so it cannot pick what is not drawn.
    pub fn ray(&self, pixel: impl Into<DVec2>) -> Ray {
        let place = self.place_seen(pixel.into());
        let near = self.near_at(place).unwrap_or(self.camera.lens.near);
        Ray::new(self.point_through(place, near), self.axes * self.optics.sight(place))
    }

    /// The point that a pixel shows at a distance ahead; in 2D, pass the lens's `focus`.
    ///
    /// Where there is no such point, as for a distance that is not finite, it is the eye.
    pub fn point_at(&self, pixel: impl Into<DVec2>, distance: f64) -> DVec3 {
        self.point_through(self.place_seen(pixel.into()), distance)
    }

    /// The point that a pixel shows at a depth; `None` at the depth of an infinite far plane.
    pub fn unproject(&self, pixel: impl Into<DVec2>, depth: f64) -> Option<DVec3> {
        let place = self.place_seen(pixel.into());
        let sideways = self.optics.center + self.optics.half * place;
        let tilt = self.z_tilt.map_or(0.0, |tilt| tilt.dot(sideways));
        Some(self.point_through(place, self.distance_at(depth - tilt)?))
    }

    /// How far ahead a point is, along the camera's forward axis; negative behind it.
    #[inline]
    pub fn distance_to(&self, point: impl Into<DVec3>) -> f64 {
        self.local(point.into()).z.or_zero()
    }

    /// The depth of what is this far ahead; `None` at or behind the eye of a perspective lens.
    ///
    /// Under an oblique near plane, this and [`View::distance_at`] hold on the forward axis only.
    pub fn depth_at(&self, distance: f64) -> Option<f64> {
        let w = self.optics.w(distance);
        (w > 0.0 && distance.is_finite()).then(|| (self.z_slope * distance + self.z_offset) / w)
    }

    /// How far ahead a depth is; `None` at or past the depth of an infinite far plane.
    ///
    /// Pass a value from OpenGL's depth buffer through [`Clip::depth_from_buffer`](super::Clip::depth_from_buffer) first.
    pub fn distance_at(&self, depth: f64) -> Option<f64> {
        let optics = &self.optics;
        let distance =
            (depth * optics.w_offset - self.z_offset) / (self.z_slope - depth * optics.w_slope);
        (distance.is_finite() && optics.w(distance) > 0.0).then_some(distance)
    }

    /// The height in world units that one pixel covers at a distance ahead; zero behind the eye.
    #[inline]
    pub fn pixel_size(&self, distance: f64) -> f64 {
        (2.0 * self.optics.half_size(distance).y / self.picture.size().y).max(0.0)
    }

    /// A pixel's normalised device position: from -1 to 1, with y as the clip convention has it.
    pub fn device_position(&self, pixel: impl Into<DVec2>) -> DVec2 {
        self.place(pixel.into()) * DVec2::new(1.0, self.clip.top())
    }

    /// From -1 to 1, right and up. A pixel that is not finite counts as the middle.
    #[inline]
    pub(super) fn place(&self, pixel: DVec2) -> DVec2 {
        let place = (pixel - self.picture.center()) / self.picture.size() * 2.0 * FLIP_Y;
        if place.is_finite() { place } else { DVec2::ZERO }
    }

    /// The inverse of `place`.
    #[inline]
    pub(super) fn pixel(&self, place: DVec2) -> DVec2 {
        self.picture.min + self.picture.size() * (place * FLIP_Y * 0.5 + 0.5)
    }

    /// The place at which the matrices draw what a pixel shows.
    #[inline]
    fn place_seen(&self, pixel: DVec2) -> DVec2 {
        self.straightened(self.place(pixel)).unwrap_or_else(|edge| edge)
    }

    /// The point that the matrices draw at a place and a distance, or else the eye.
    #[inline]
    pub(super) fn point_through(&self, place: DVec2, distance: f64) -> DVec3 {
        let eye = self.camera.pose.position;
        let point = eye + self.axes * self.optics.unproject(place, distance);
        if point.is_finite() { point } else { eye }
    }
}
