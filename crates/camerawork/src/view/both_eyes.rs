//! One frustum for two views.

use glam::DVec3;

use super::View;
use super::frustum::CORNERS;
use crate::camera::Pose;
use crate::cull::Frustum;
use crate::geometry::{DAabb, Plane};

impl View {
    /// A frustum that holds all that either view sees, so that two eyes are culled once.
    ///
    /// The eyes may be turned apart and have any fields of view. `None` when between them they see
    /// half way round, which no frustum can: use [`Frustum::cull_each`] then.
    pub fn frustum_with(&self, other: &Self) -> Option<Frustum> {
        let eye = self.camera.pose.position.midpoint(other.camera.pose.position);
        let sum = self.axes + other.axes;
        let axes = Pose::from_axes(eye, sum.x_axis, sum.y_axis, sum.z_axis).axes();
        // The four long edges of each view, as `[right, up, forward]` between the eyes.
        let edges = [self, other].map(|view| {
            let (optics, lens) = (view.visible_optics(), &view.camera.lens);
            let turn = axes.transpose() * view.axes;
            let place = axes.transpose() * (view.camera.pose.position - eye);
            // An oblique near plane can come closer than the lens's own.
            let near =
                CORNERS.iter().filter_map(|&corner| view.near_at(corner)).fold(lens.near, f64::min);
            CORNERS.map(|corner| {
                let at = |distance| place + turn * optics.unproject(corner, distance);
                Edge { start: at(near), end: lens.far.map(at), step: turn * optics.sight(corner) }
            })
        });
        let edges = edges.as_flattened();
        if !edges.iter().all(|edge| edge.step.z > 0.0) {
            return None;
        }

        // No edge leans further out than a side does, so a side that clears its start clears it all.
        let slopes = DAabb::around(edges.iter().map(|edge| edge.step / edge.step.z))?;
        let clearing = |normal: DVec3| {
            let normal = normal.normalize();
            let heights = edges.iter().map(|edge| -normal.dot(edge.start));
            Plane { normal: axes * normal, offset: heights.fold(f64::MIN, f64::max) }
        };
        let sides = [
            DVec3::new(1.0, 0.0, -slopes.min.x),
            DVec3::new(-1.0, 0.0, slopes.max.x),
            DVec3::new(0.0, 1.0, -slopes.min.y),
            DVec3::new(0.0, -1.0, slopes.max.y),
        ];
        let far = edges.iter().try_fold(f64::MIN, |far, edge| Some(far.max(edge.end?.z)));
        let far = far.map(|offset| Plane { normal: -axes.z_axis, offset });
        Some(Frustum::new(eye, sides.map(clearing), clearing(DVec3::Z), far))
    }
}

/// The line from a corner of a view's near plane to that of its far plane.
#[derive(Clone, Copy)]
struct Edge {
    start: DVec3,
    end: Option<DVec3>,
    step: DVec3,
}
