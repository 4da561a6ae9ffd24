//! Moving a sphere through a grid of cells: a height field, or voxels.
//!
//! parry's own casts will not do. One that is level looks no further than its first cells of a
//! height field, and so passes through hills; among voxels, the time grows with the radius cubed.

use camerawork::{DAabb, Ray};
use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vector};
use parry3d::shape::{Cuboid, HeightField, Shape, Voxels};

use crate::search::ours;
use crate::shape::Sweep;

/// A shape whose convex cells can be found by where they are.
pub(crate) trait Grid: Shape {
    fn cell_size(&self) -> f32;

    /// Visits those that may be within `bounds`, each with its offset. Both are in its own space.
    fn cells(&self, bounds: &Aabb, visit: impl FnMut(&dyn Shape, Vector));
}

impl Grid for HeightField {
    fn cell_size(&self) -> f32 {
        self.cell_width().max(self.cell_height())
    }

    fn cells(&self, bounds: &Aabb, mut visit: impl FnMut(&dyn Shape, Vector)) {
        self.map_elements_in_local_aabb(bounds, &mut |_, triangle| visit(triangle, Vector::ZERO));
    }
}

impl Grid for Voxels {
    fn cell_size(&self) -> f32 {
        self.voxel_size().max_element()
    }

    fn cells(&self, bounds: &Aabb, mut visit: impl FnMut(&dyn Shape, Vector)) {
        let cube = Cuboid::new(self.voxel_size() / 2.0);
        let voxels = self.voxels_intersecting_local_aabb(bounds);
        voxels.filter(|voxel| !voxel.state.is_empty()).for_each(|voxel| visit(&cube, voxel.center));
    }
}

/// One box round a long diagonal would hold most of a grid, so a cast is taken in pieces.
const MAX_PIECES: usize = 1024;

impl Sweep {
    /// How far it goes before it touches a cell.
    pub fn through(self, grid: &impl Grid, pose: &Pose) -> Option<f32> {
        let Self { direction, radius, length } = self;
        let start = pose.inverse_transform_point(Vector::ZERO);
        let way = pose.rotation.inverse() * direction;
        let whole = grid.compute_local_aabb();
        let reach = DAabb::new(ours(whole.mins - radius), ours(whole.maxs + radius));
        let enter = Ray::new(ours(start), ours(way)).hit_box(reach)? as f32;
        let span = (length - enter).min(2.0 * reach.half_size().length() as f32);
        let pieces = ((span / grid.cell_size().max(radius)) as usize).clamp(1, MAX_PIECES);

        let mut first: Option<f32> = None;
        for piece in 0..pieces {
            let ends = [piece, piece + 1].map(|end| enter + span * end as f32 / pieces as f32);
            if first.is_some_and(|first| first < ends[0]) {
                break;
            }
            let [from, to] = ends.map(|distance| start + way * distance);
            let corners = [from.min(to) - radius, from.max(to) + radius];
            // Cells are numbered with integers, which a corner far outside would overflow.
            let margin = grid.cell_size();
            let [min, max] = corners.map(|at| at.max(whole.mins - margin).min(whole.maxs + margin));
            grid.cells(&Aabb::new(min, max), |cell, offset| {
                let pose = Pose { translation: pose.transform_point(offset), ..*pose };
                let nearest = cell.project_point(&pose, Vector::ZERO, false).point;
                let rest = Self { length: first.unwrap_or(length), ..self };
                first = rest.approach(cell, &pose, nearest).or(first);
            });
        }
        first
    }
}
