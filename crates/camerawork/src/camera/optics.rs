use glam::{DVec2, DVec3};

use super::fov::span_of;
use super::{Lens, Projection, Viewport};
use crate::geometry::Rect;

/// A lens worked out for one picture shape, in the one form that suits every projection.
///
/// At a distance `d` ahead, the picture reaches `half * w(d)` to each side of `center * w(d)`.
/// `w` is the clip-space w: `d` for perspective, 1 for orthographic, and a mix in between. Points
/// are `[right, up, forward]` from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Optics {
    pub half: DVec2,
    pub center: DVec2,
    pub w_slope: f64,
    pub w_offset: f64,
}

impl Optics {
    #[inline(always)]
    pub fn new(lens: &Lens, viewport: Viewport) -> Self {
        let (span, w_slope, w_offset) = match lens.projection {
            Projection::Perspective(fov) => (fov.map(span_of), 1.0, 0.0),
            Projection::Orthographic(size) => (size, 0.0, 1.0),
            Projection::Flattened { fov, amount } => {
                (fov.map(span_of), 1.0 - amount, amount * lens.focus)
            }
        };
        let size = span.size(lens.aspect.unwrap_or_else(|| viewport.aspect()) * lens.pixel_aspect);
        Self { half: size / 2.0, center: size * lens.shift, w_slope, w_offset }
    }

    /// For the picture that is this rectangle of places in the present one.
    #[inline]
    pub fn part(&self, places: Rect) -> Self {
        let center = self.center + self.half * places.center();
        Self { half: self.half * places.size() / 2.0, center, ..*self }
    }

    #[inline]
    pub fn w(&self, distance: f64) -> f64 {
        self.w_slope * distance + self.w_offset
    }

    #[inline]
    pub fn half_size(&self, distance: f64) -> DVec2 {
        self.half * self.w(distance)
    }

    /// Where a point lands in the picture, from -1 to 1, right and up.
    #[inline]
    pub fn project(&self, point: DVec3) -> DVec2 {
        (point.truncate() / self.w(point.z) - self.center) / self.half
    }

    /// The point at a distance ahead that lands on a place in the picture.
    #[inline]
    pub fn unproject(&self, place: DVec2, distance: f64) -> DVec3 {
        ((self.center + self.half * place) * self.w(distance)).extend(distance)
    }

    /// The direction of sight through a place in the picture, going one unit ahead.
    #[inline]
    pub fn sight(&self, place: DVec2) -> DVec3 {
        ((self.center + self.half * place) * self.w_slope).extend(1.0)
    }
}
