//! A scene as obstacles.

use camerawork_files::Topology;
use camerawork_parry::{Collider, ColliderMesh, Colliders};

use super::Scenery;

impl Scenery {
    /// Every triangle as it now stands, for cameras and characters to collide with.
    pub fn colliders(&self) -> Colliders {
        let scene = self.scene();
        let solid = |mesh: &camerawork_files::Mesh| {
            let indices =
                if mesh.topology == Topology::Triangles { &mesh.indices[..] } else { &[] };
            let corner = |index: u32| mesh.positions[index as usize];
            indices.as_chunks().0.iter().map(|triangle| triangle.map(corner)).collect()
        };
        let meshes: Vec<ColliderMesh> = scene.meshes.iter().map(solid).collect();
        let instances = scene.instances.iter();
        instances.map(|it| Collider::mesh(&meshes[it.mesh], it.world_from_mesh)).collect()
    }
}
