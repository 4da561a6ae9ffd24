use glam::{DVec3, Vec4};

use super::Detail;
use crate::geometry::{Plane, is_in_reach};

/// The part of the world that a view can see.
///
/// Test many objects with [`cull`](Self::cull), and one with [`sees`](Self::sees). Neither drops an
/// object that is visible, or one whose bounds are NaN or infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    pub(super) eye: DVec3,
    sides: [Plane; 4],
    near: Plane,
    far: Option<Plane>,
    pub(super) cutoff: Cutoff,
}

/// Drops objects that are in view, but too far away or too small to be worth drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cutoff {
    pub max_distance: f64,
    pub min_size: f64,
    pub min_size_per_distance: f64,
}

impl Cutoff {
    pub const NONE: Self =
        Self { max_distance: f64::INFINITY, min_size: 0.0, min_size_per_distance: 0.0 };
}

impl Frustum {
    /// The volume in front of every plane. `sides` are left, right, bottom and top.
    ///
    /// The planes are given relative to `eye`, which keeps them exact far from the world's origin.
    #[inline]
    pub fn new(eye: DVec3, sides: [Plane; 4], near: Plane, far: Option<Plane>) -> Self {
        Self { eye, sides, near, far, cutoff: Cutoff::NONE }
    }

    /// Where the camera is.
    #[inline]
    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// The same frustum, moved: to a copy of a world that wraps around, for instance.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<DVec3>) -> Self {
        let offset = offset.into();
        if is_in_reach(offset) { Self { eye: self.eye + offset, ..self } } else { self }
    }

    /// The frustum for bounds that are stored relative to `origin`.
    ///
    /// `f32` bounds are only good to 64 units at 10⁹ from zero. Store them relative to an origin
    /// near them, and cull them with this.
    #[inline]
    #[must_use]
    pub fn relative_to(self, origin: impl Into<DVec3>) -> Self {
        self.translated(-origin.into())
    }

    /// Also drops objects whose nearest point is more than `distance` from the eye.
    ///
    /// Unlike a far plane, this does not change as the camera turns. NaN drops nothing.
    #[must_use]
    pub fn within(mut self, distance: f64) -> Self {
        self.cutoff.max_distance =
            if distance.is_nan() { f64::INFINITY } else { distance.max(0.0) };
        self
    }

    /// Also drops objects that are less than `pixels` across, as [`Detail::pixels`] measures them.
    ///
    /// The size of a box is its diagonal, and that of a sphere its diameter. NaN drops nothing.
    #[must_use]
    pub fn larger_than(mut self, pixels: f64, detail: Detail) -> Self {
        self.cutoff.min_size = (pixels * detail.pixel_size).max(0.0);
        self.cutoff.min_size_per_distance = (pixels * detail.pixel_size_per_distance).max(0.0);
        self
    }

    /// The planes in the world, facing inwards: left, right, bottom, top, near and, if any, far.
    pub fn planes(&self) -> impl Iterator<Item = Plane> + use<> {
        let eye = self.eye;
        self.planes_from_eye().map(move |plane| plane.translated(eye))
    }

    /// The [`planes`](Self::planes) for a shader: `dot(plane.xyz, point) + plane.w >= 0` inside.
    ///
    /// Every point passes the sixth when there is no far plane. For a camera-relative renderer,
    /// call [`relative_to`](Self::relative_to) first.
    pub fn shader_planes(&self) -> [Vec4; 6] {
        let mut packed = [Vec4::W; 6];
        for (packed, plane) in packed.iter_mut().zip(self.planes()) {
            *packed = plane.normal.extend(plane.offset).as_vec4();
        }
        packed
    }

    /// The eight corners. Bits 0, 1 and 2 of the index choose right, top and far.
    ///
    /// The far corners are at most `limit` ahead of the eye, so give a finite limit when there is no
    /// far plane. An edge that an oblique near plane cuts away whole has both corners at its far end.
    pub fn corners(&self, limit: f64) -> [DVec3; 8] {
        // Far enough to stand for infinity, and near enough to stay finite as `f32`.
        const FARTHEST: f64 = 1e30;
        let forward = self.forward();
        let limit = if limit.is_nan() { FARTHEST } else { limit.clamp(0.0, FARTHEST) };
        std::array::from_fn(|index| {
            let (a, b) = (self.sides[index & 1], self.sides[2 + (index >> 1 & 1)]);
            // The edge is `start + step * depth`, where depth is measured along `forward`.
            let along = a.normal.cross(b.normal);
            let scale = along.dot(forward).recip();
            let step = along * scale;
            let start =
                (forward.cross(b.normal) * a.offset + a.normal.cross(forward) * b.offset) * scale;
            let crossing = |plane: Plane| -plane.height_of(start) / plane.normal.dot(step);
            let leaves = |plane: &Plane| plane.normal.dot(step) < 0.0;
            let far = self.far.filter(leaves).map_or(limit, |far| crossing(far).min(limit));
            let enters = |plane: &Plane| plane.normal.dot(step) > 0.0;
            let near = if enters(&self.near) {
                // The edge itself begins where it meets the opposite side.
                let apex = Some(self.sides[!index & 1]).filter(enters).map(crossing);
                crossing(self.near).max(apex.unwrap_or(f64::NEG_INFINITY)).min(far)
            } else if self.near.height_of(start) < 0.0 {
                far
            } else {
                0.0
            };
            self.eye + start + step * if index & 4 == 0 { near } else { far }
        })
    }

    /// The planes, relative to the eye.
    #[inline]
    pub(super) fn planes_from_eye(&self) -> impl Iterator<Item = Plane> + use<> {
        self.six_planes().into_iter().take(5 + usize::from(self.far.is_some()))
    }

    /// The planes, relative to the eye, with the near plane twice if there is no far plane.
    #[inline]
    pub(super) fn six_planes(&self) -> [Plane; 6] {
        let [left, right, bottom, top] = self.sides;
        [left, right, bottom, top, self.near, self.far.unwrap_or(self.near)]
    }

    /// The normal of the image plane, which an oblique near plane or a lens shift does not change.
    fn forward(&self) -> DVec3 {
        // Opposite sides that differ by less than this angle are those of an orthographic view.
        const PARALLEL: f64 = 1e-12;
        let [left, right, bottom, top] = self.sides.map(|side| side.normal);
        let (vertical, horizontal) = (left.cross(right), bottom.cross(top));
        let (axis, ahead) = if vertical.length().min(horizontal.length()) > PARALLEL {
            (vertical.cross(horizontal), left + right + bottom + top)
        } else {
            (left.cross(bottom), self.far.map_or(self.near.normal, |far| -far.normal))
        };
        // Which way the edges open up is told by the side normals' sum, along an edge.
        let edge = left.cross(bottom);
        (axis * (axis.dot(edge) * edge.dot(ahead)).signum()).normalize_or(self.near.normal)
    }
}
