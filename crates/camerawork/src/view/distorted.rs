//! Between the picture that a real lens takes and the one that the matrices draw.

use glam::DVec2;

use super::View;
use crate::camera::Warp;

impl View {
    /// Where the lens puts what the matrices draw at a pixel; `None` beyond where it is valid.
    pub fn distort(&self, pixel: impl Into<DVec2>) -> Option<DVec2> {
        let pixel = pixel.into();
        let place = self.bent(self.place(pixel)).filter(|_| pixel.is_finite())?;
        Some(self.pixel(place))
    }

    /// The inverse of [`View::distort`]; `None` for a pixel that no valid direction lands on.
    ///
    /// The corners of a wide lens's picture often have such pixels. [`View::ray`] and
    /// [`View::point_at`] give them the direction at the edge of what is valid.
    pub fn undistort(&self, pixel: impl Into<DVec2>) -> Option<DVec2> {
        let pixel = pixel.into();
        let place = self.straightened(self.place(pixel)).ok().filter(|_| pixel.is_finite())?;
        Some(self.pixel(place))
    }

    /// The lens's distortion, if it has any.
    #[inline]
    pub(super) fn warp(&self) -> Option<Warp> {
        Some(Warp::with_limit(self.camera.lens.active_distortion()?, self.warp_limit))
    }

    /// Where the lens puts a place in the picture.
    #[inline]
    pub(super) fn bent(&self, place: DVec2) -> Option<DVec2> {
        let Some(warp) = self.warp() else { return Some(place) };
        let bent = warp.apply(self.optics.sight(place).truncate())?;
        Some(self.optics.project(bent.extend(1.0)))
    }

    /// The inverse of `bent`; the error is a place at the edge of what is valid.
    #[inline]
    pub(super) fn straightened(&self, place: DVec2) -> Result<DVec2, DVec2> {
        let Some(warp) = self.warp() else { return Ok(place) };
        let place_of = |tangent: DVec2| self.optics.project(tangent.extend(1.0));
        warp.undo(self.optics.sight(place).truncate()).map(place_of).map_err(place_of)
    }
}
