//! Placing a camera so that something fills its picture.

use glam::{DVec2, DVec3};

use super::{Camera, Optics, Viewport};
use crate::geometry::{DAabb, is_in_reach};

/// Room between a fitted thing and the clip planes, as a share of its radius.
const CLIP_MARGIN: f64 = 0.05;
/// With the eye inside a scene, far over near. It leaves a 24-bit depth buffer usable.
const DEPTH_RATIO: f64 = 1e4;

/// A near plane this share of the way to the subject is out of its way, even for a screw in a ship.
pub(crate) const NEAR_PER_FOCUS: f64 = 0.05;

/// The share of a picture that is left inside a margin at each edge.
pub(crate) fn room_within(margin: f64) -> f64 {
    if margin > 0.0 { (1.0 - 2.0 * margin).max(0.02) } else { 1.0 }
}

impl Camera {
    /// Moved, without turning, so that a box is centred and just fits, with clip planes to match.
    ///
    /// An orthographic lens changes its size instead of its distance. A box with no size is only
    /// centred, and one that is not finite changes nothing.
    #[must_use]
    pub fn fitted_to_box(self, bounds: DAabb, viewport: Viewport) -> Self {
        if !bounds.is_finite() {
            return self;
        }
        let view_from_world = self.pose.axes().transpose();
        let corners = bounds.corners().map(|corner| view_from_world * (corner - bounds.center()));
        let reach = |side: DVec3| corners.iter().map(|corner| corner.dot(side)).fold(0.0, f64::max);
        self.fitted(bounds.center(), bounds.half_size().length(), reach, viewport)
    }

    /// Like [`Camera::fitted_to_box`], for a sphere; so the thing fits from every side.
    #[must_use]
    pub fn fitted_to_sphere(
        self,
        center: impl Into<DVec3>,
        radius: f64,
        viewport: Viewport,
    ) -> Self {
        self.fitted(center.into(), radius, |side| radius * side.length(), viewport)
    }

    /// With the clip planes as tight as they can be round a sphere, wherever the camera points.
    ///
    /// Call it each frame with a scene's bounding sphere, and a toy and a city both draw whole.
    #[must_use]
    pub fn clipped_to_sphere(self, center: impl Into<DVec3>, radius: f64) -> Self {
        self.clipped_showing(center.into(), radius, f64::INFINITY)
    }

    /// Like [`Camera::clipped_to_sphere`], but whatever it costs in depth precision, nothing in the
    /// sphere is cut that is further ahead than `closest`.
    pub(crate) fn clipped_showing(mut self, center: DVec3, radius: f64, closest: f64) -> Self {
        let offset = center - self.pose.position;
        let radius = radius * (1.0 + CLIP_MARGIN);
        let far = offset.length() + radius;
        if radius > 0.0 && far.is_finite() {
            let nearest = offset.dot(self.pose.forward()) - radius;
            let is_orthographic = self.lens.flatness() == 1.0;
            let least = closest.min(far / DEPTH_RATIO);
            self.lens.near = if is_orthographic { nearest } else { nearest.max(least) };
            self.lens.far = Some(far);
        }
        self
    }

    /// `reach` is the greatest dot product of a point of the thing, from its centre, with a vector.
    fn fitted(
        self,
        center: DVec3,
        radius: f64,
        reach: impl Fn(DVec3) -> f64,
        viewport: Viewport,
    ) -> Self {
        let flatness = self.lens.flatness();
        let is_orthographic = flatness == 1.0;
        // What fits in perspective fits all the way to orthographic.
        let mut lens = if is_orthographic { self.lens } else { self.lens.flattened(0.0) };
        let optics = Optics::new(&lens, viewport);
        // The clip-space w that the centre needs for the thing to clear each edge of the picture.
        let needed = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|edge| {
                reach(edge.extend(-optics.sight(edge).truncate().dot(edge)))
                    / optics.half.dot(edge.abs())
            })
            .into_iter()
            .fold(0.0, f64::max);
        if needed > 0.0 && is_orthographic {
            lens = lens.zoomed(needed.recip()).with_focus(2.0 * radius);
        } else if needed > 0.0 {
            lens.focus = needed.max(reach(DVec3::NEG_Z) * (1.0 + CLIP_MARGIN));
        }
        let fitted = Self::new(self.pose, lens.flattened(flatness));
        let position = self.pose.position + (center - fitted.subject(viewport));
        if !(is_in_reach(position) && radius.is_finite() && fitted.lens.focus.is_finite()) {
            return self;
        }
        Self { pose: self.pose.moved_to(position), ..fitted }.clipped_to_sphere(center, radius)
    }
}
