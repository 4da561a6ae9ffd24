//! The volume that a view sees.

use glam::{DVec2, DVec3};

use super::View;
use crate::camera::Optics;
use crate::cull::Frustum;
use crate::geometry::{DAabb, Plane, Wrap};

/// Places in the picture: bottom left, bottom right, top right, top left.
pub(super) const CORNERS: [DVec2; 4] =
    [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)];

impl View {
    /// The volume that it sees, for culling.
    ///
    /// With distortion it holds both what the matrices draw and what the real lens takes in.
    #[inline(always)]
    pub fn frustum(&self) -> Frustum {
        self.frustum_of(&self.visible_optics())
    }

    /// The volume that it would see if its picture had other edges.
    #[inline(always)]
    pub(super) fn frustum_of(&self, optics: &Optics) -> Frustum {
        let forward = self.axes.z_axis;
        // `reach` is how far out the picture's edge lies, against `inward`, where w is 1.
        let side = |inward: DVec3, reach: f64| {
            let slope = reach * optics.w_slope;
            let scale = (1.0 + slope * slope).sqrt().recip();
            Plane {
                normal: (inward + forward * slope) * scale,
                offset: reach * optics.w_offset * scale,
            }
        };
        let (low, high) = (optics.half - optics.center, optics.half + optics.center);
        let (right, up) = (self.axes.x_axis, self.axes.y_axis);
        Frustum::new(
            self.camera.pose.position,
            [side(right, low.x), side(-right, high.x), side(up, low.y), side(-up, high.y)],
            self.near_plane(),
            self.camera.lens.far.map(|far| Plane { normal: -forward, offset: far }),
        )
    }

    /// The corners of the picture at a distance ahead: bottom left, bottom right, top right, top left.
    pub fn corners_at(&self, distance: f64) -> [DVec3; 4] {
        CORNERS.map(|corner| self.point_through(corner, distance))
    }

    /// In a world that wraps, what to add to an object to get each copy of it that is in view.
    ///
    /// Draw the object once for each. There may be none, so this also culls, and there are several
    /// when the view is wider than the world. With an infinite far plane, copies are given up to
    /// four lengths of the world ahead.
    pub fn copies(&self, wrap: &Wrap, object: impl Into<DAabb>) -> impl Iterator<Item = DVec3> {
        const WORLDS_AHEAD: f64 = 4.0;
        let (object, lens) = (object.into(), &self.camera.lens);
        let to_object =
            wrap.distance(self.camera.pose.position, object.center()) + object.half_size().length();
        let far = lens.far.unwrap_or_else(|| to_object.max(WORLDS_AHEAD * wrap.size.max_element()));
        let corners = [lens.near, far].into_iter().flat_map(|distance| self.corners_at(distance));
        let region = DAabb::around(corners).unwrap_or_default();
        let frustum = self.frustum();
        wrap.copies(object, region).filter(move |&offset| frustum.sees(object.translated(offset)))
    }
}
