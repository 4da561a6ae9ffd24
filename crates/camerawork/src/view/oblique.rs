//! Mirrors and portals: views whose near plane is a surface in the world.

use glam::{DVec2, DVec3};

use super::View;
use crate::camera::Pose;
use crate::geometry::Plane;

/// With the eye in the plane every depth along a ray would be the same, so the plane is kept at
/// least this share of the near distance away.
const CLEARANCE: f64 = 0.01;

impl View {
    /// What a mirror shows: each pixel of the mirror is the same pixel of this view's picture.
    ///
    /// `mirror` faces the viewer, and nothing behind it is drawn. The pose has the other handedness,
    /// so swap the front face of triangles. `None` if the mirror's face is not in view.
    pub fn mirrored(&self, mirror: Plane) -> Option<Self> {
        let Pose { position, .. } = self.camera.pose;
        let reflect = |axis: DVec3| axis.reflect(mirror.normal);
        let pose = Pose::from_axes(
            position - 2.0 * mirror.height_of(position) * mirror.normal,
            reflect(self.axes.x_axis),
            reflect(self.axes.y_axis),
            reflect(self.axes.z_axis),
        );
        self.posed(pose).clipped_by(mirror)
    }

    /// What a portal shows: each pixel of the entrance is the same pixel of this view's picture.
    ///
    /// Whoever walks into `entrance` along its forward comes out of `exit` along its forward, and
    /// nothing behind the exit is drawn. `None` if the entrance's plane is not in view, or the eye
    /// is already through it.
    pub fn through_portal(&self, entrance: Pose, exit: Pose) -> Option<Self> {
        let carried = self.camera.pose.through_portal(entrance, exit);
        let is_finite = entrance.is_usable() && exit.is_usable();
        let opening = is_finite.then(|| Plane::through(exit.position, exit.forward()))?;
        self.posed(carried).clipped_by(opening)
    }

    /// With `plane` as its near plane, so that only what is in front of the plane is drawn.
    ///
    /// Only depth changes, and no shader needs a clip distance. The matrices' far plane tilts too,
    /// but never cuts into the view; culling keeps the lens's own. `None` unless the eye is behind
    /// the plane and sees something in front of it.
    pub fn clipped_by(&self, plane: Plane) -> Option<Self> {
        let (optics, lens) = (&self.optics, &self.camera.lens);
        let normal = self.axes.transpose() * plane.normal;
        let mut offset = plane.height_of(self.camera.pose.position);
        // Depth is to be the height above the plane over w, which has to grow along every ray.
        let grows = normal.z * optics.w_offset - offset * optics.w_slope > 0.0;
        if optics.w_offset < CLEARANCE * lens.near * optics.w_slope {
            offset = offset.min(-CLEARANCE * lens.near);
        }
        let at_far = lens
            .far
            .map_or(normal.z / optics.w_slope, |far| (normal.z * far + offset) / optics.w(far));
        let sideways = normal.truncate();
        let highest = at_far + sideways.dot(optics.center) + sideways.abs().dot(optics.half);
        let (near_depth, far_depth) = self.clip.depth_range();
        let scale = (far_depth - near_depth) / highest;
        let view = Self {
            z_slope: near_depth * optics.w_slope + scale * normal.z,
            z_offset: near_depth * optics.w_offset + scale * offset,
            z_tilt: Some(scale * sideways),
            ..*self
        };
        // A plane that is very far away, for its tilt, can be lost to rounding.
        let determinant = view.z_slope * optics.w_offset - view.z_offset * optics.w_slope;
        let is_sound = determinant.is_normal() && view.near_plane().normal.is_finite();
        (grows && highest > 0.0 && is_sound).then_some(view)
    }

    /// The near plane, relative to the eye and facing away from it.
    #[inline(always)]
    pub(super) fn near_plane(&self) -> Plane {
        match self.oblique_plane() {
            Some(Plane { normal, offset }) => Plane { normal: self.axes * normal, offset },
            None => Plane { normal: self.axes.z_axis, offset: -self.camera.lens.near },
        }
    }

    /// How far ahead the line of sight through a place meets the near plane, if it does.
    pub(super) fn near_at(&self, place: DVec2) -> Option<f64> {
        let Some(plane) = self.oblique_plane() else { return Some(self.camera.lens.near) };
        let climb = plane.normal.dot(self.optics.sight(place));
        (climb > 0.0).then(|| -plane.height_of(self.optics.unproject(place, 0.0)) / climb)
    }

    /// Where the depth is that of the near plane, for points given as `[right, up, forward]`.
    #[inline(always)]
    fn oblique_plane(&self) -> Option<Plane> {
        let (near_depth, far_depth) = self.clip.depth_range();
        let normal = self.z_tilt?.extend(self.z_slope - near_depth * self.optics.w_slope);
        let scale = normal.length_recip().copysign(far_depth - near_depth);
        let offset = self.z_offset - near_depth * self.optics.w_offset;
        Some(Plane { normal: normal * scale, offset: offset * scale })
    }

    fn posed(mut self, pose: Pose) -> Self {
        (self.camera.pose, self.axes) = (pose, pose.axes());
        self
    }
}
