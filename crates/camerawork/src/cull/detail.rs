use glam::DVec3;

use super::BoundingVolume;
use crate::geometry::is_in_reach;

/// How large things look from a view: for choosing levels of detail, and for dropping specks.
///
/// Get it from [`View::detail`](crate::View::detail).
///
/// Sizes go by the distance from the eye to the nearest point of an object's bounds, so nothing
/// pops while the camera turns. They are exact on the view's axis; a wide lens stretches what is
/// near the edge of the picture beyond them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    eye: DVec3,
    pub(super) pixel_size: f64,
    pub(super) pixel_size_per_distance: f64,
}

impl Detail {
    /// For a view in which a pixel covers `pixel_size + per_distance * distance` world units.
    #[inline]
    pub(crate) fn new(eye: DVec3, pixel_size: f64, per_distance: f64) -> Self {
        Self { eye, pixel_size, pixel_size_per_distance: per_distance }
    }

    /// The same, for bounds that are stored relative to `origin`.
    #[must_use]
    pub fn relative_to(self, origin: impl Into<DVec3>) -> Self {
        let origin = origin.into();
        if is_in_reach(origin) { Self { eye: self.eye - origin, ..self } } else { self }
    }

    /// How many pixels across an object looks: infinite with the eye inside it, or for bad bounds.
    #[inline]
    pub fn pixels(&self, bounds: impl BoundingVolume) -> f64 {
        let pixels = bounds.size() / self.pixel_size_at(&bounds);
        if pixels.is_nan() || !bounds.is_finite() { f64::INFINITY } else { pixels }
    }

    /// The coarsest level of detail that is wrong by at most `max_pixels`.
    ///
    /// `errors` holds how far each level strays from the true shape, in world units, from the finest
    /// level to the coarsest. The answer is 0 when no level is good enough.
    #[inline]
    pub fn level(&self, bounds: impl BoundingVolume, errors: &[f32], max_pixels: f64) -> usize {
        let allowed = max_pixels * self.pixel_size_at(&bounds);
        errors.iter().rposition(|&error| f64::from(error) <= allowed).unwrap_or(0)
    }

    #[inline]
    fn pixel_size_at(&self, bounds: &impl BoundingVolume) -> f64 {
        let distance = if bounds.is_finite() { bounds.distance(self.eye) } else { 0.0 };
        self.pixel_size + self.pixel_size_per_distance * distance
    }
}
