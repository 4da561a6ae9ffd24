use camerawork::DAabb;
use camerawork::glam::DVec3;

use super::{Instance, Mesh, Scene};

/// How many vertices are looked at, beyond one pass over each mesh, before boxes stand in for
/// meshes. It takes a million copies of a large mesh, all at the scene's edge, to get there.
const MOST_VERTICES: usize = 1 << 27;

impl Scene {
    /// The box around every point, and every vertex of every instance where they stand now.
    ///
    /// Only an instance whose own box reaches past the others' has its vertices looked at, so the
    /// cost is little more than one box for each instance. What is not finite is left out.
    pub fn measure_bounds(&self) -> Option<DAabb> {
        let points = around_finite(self.points.iter().map(|point| point.position));
        points.into_iter().chain(self.around_instances()).reduce(DAabb::union)
    }

    fn around_instances(&self) -> Option<DAabb> {
        let placed = self.instances.iter().filter_map(|instance| {
            let mesh = self.meshes.get(instance.mesh).filter(|mesh| !mesh.positions.is_empty())?;
            let loose = DAabb::from(mesh.bounds).transformed(&instance.world_from_mesh);
            loose.is_finite().then_some((instance, mesh, loose))
        });
        let reach = |around: &DAabb| [(-around.min).to_array(), around.max.to_array()];

        // Starting with the likeliest on each side lets most of the others be passed over.
        let mut outermost = [placed.clone().next()?; 6];
        for candidate in placed.clone() {
            for (side, best) in outermost.iter_mut().enumerate() {
                if reach(&candidate.2).as_flattened()[side] > reach(&best.2).as_flattened()[side] {
                    *best = candidate;
                }
            }
        }

        let once: usize = self.meshes.iter().map(|mesh| mesh.positions.len()).sum();
        let mut vertices_left = MOST_VERTICES + once;
        let mut bounds = DAabb { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        let mut measured = Vec::new();
        for (instance, mesh, loose) in outermost.into_iter().chain(placed) {
            let sticks_out = loose.min.cmplt(bounds.min) | loose.max.cmpgt(bounds.max);
            if !sticks_out.any() || measured.contains(&std::ptr::from_ref(instance)) {
                continue;
            }
            let rows = instance.world_from_mesh.matrix3.transpose();
            // Along a world axis that follows just one of the mesh's axes, the box is exact.
            let is_slanted = |axis| rows.col(axis).cmpne(DVec3::ZERO).bitmask().count_ones() > 1;
            let needs_vertices = (0..3).any(|axis| sticks_out.test(axis) && is_slanted(axis));
            if needs_vertices && mesh.positions.len() <= vertices_left {
                vertices_left -= mesh.positions.len();
                bounds = bounds.union(around_vertices(instance, mesh).unwrap_or(loose));
                if measured.len() < outermost.len() {
                    measured.push(instance);
                }
            } else {
                bounds = bounds.union(loose);
            }
        }
        Some(bounds)
    }
}

fn around_vertices(instance: &Instance, mesh: &Mesh) -> Option<DAabb> {
    let world_from_mesh = instance.world_from_mesh;
    around_finite(mesh.positions.iter().map(|&at| world_from_mesh.transform_point3(at.into())))
}

fn around_finite(points: impl Iterator<Item = DVec3>) -> Option<DAabb> {
    DAabb::around(points.filter(|point| point.is_finite()))
}
