//! Between the picture that a real lens takes and the one that the matrices draw.

use glam::DVec2;

use super::View;
use super::frustum::CORNERS;
use crate::camera::{Distortion, Optics, Warp};
use crate::geometry::Rect;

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

    /// The optics, widened to all that the distortion brings into the picture.
    #[inline(always)]
    pub(super) fn visible_optics(&self) -> Optics {
        // It takes copies, which lets a view that is made and used at once stay in registers.
        #[cold]
        fn widened(optics: Optics, distortion: Distortion, limit: f64) -> Optics {
            let corners = CORNERS.map(|corner| optics.sight(corner).truncate());
            let seen = Warp::with_limit(&distortion, limit).source_of(corners);
            Optics { half: seen.size() / 2.0, center: seen.center(), ..optics }
        }
        match self.camera.lens.active_distortion() {
            Some(&distortion) => widened(self.optics, distortion, self.warp_limit),
            None => self.optics,
        }
    }

    /// The places round what a rectangle of places shows, going by its corners and its sides' middles.
    pub(super) fn straightened_rect(&self, places: Rect) -> Rect {
        if self.warp().is_none() || places.size().min_element() < 0.0 {
            return places;
        }
        let points = [0.0, 0.5, 1.0].map(|x| [0.0, 0.5, 1.0].map(|y| places.at([x, y])));
        let points = points
            .as_flattened()
            .iter()
            .map(|&place| self.straightened(place).unwrap_or_else(|edge| edge));
        let none = Rect { min: DVec2::MAX, max: DVec2::MIN };
        points.fold(none, |rect, point| Rect { min: rect.min.min(point), max: rect.max.max(point) })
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
