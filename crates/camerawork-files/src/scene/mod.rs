//! What a file holds, in a form that is the same for every format.

mod bounds;
mod calibration;
mod camera;
mod extras;
mod material;
mod mesh;
mod observation;
mod photograph;
mod point;
mod survey;

use std::sync::Arc;

use camerawork::glam::DAffine3;
use camerawork::{DAabb, World};

use crate::Animation;
pub(crate) use calibration::{Calibration, require_drawable, require_in_reach};
pub use camera::SceneCamera;
pub use extras::{CameraExtras, SceneExtras};
pub(crate) use extras::{ColmapIds, OtherKeys};
pub use material::{Alpha, Filter, Image, Material, Sampler, Texture, TextureWrap};
pub use mesh::{Mesh, Topology};
pub use observation::{Observation, Reprojection};
pub(crate) use photograph::{find_in, with_endings};
pub use point::Point;

/// Things to draw and cameras to see them through, in the file's own world coordinates.
///
/// It is plain data, so a program can also build one. In a loaded scene every index is in range
/// and every number is finite.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The cameras: glTF's by node index, COLMAP's by image id, and others as listed.
    pub cameras: Vec<SceneCamera>,
    /// Which way is up.
    pub world: World,
    /// A reconstruction's point cloud. No instance draws it.
    pub points: Vec<Point>,
    /// The shapes, each with one material.
    pub meshes: Vec<Mesh>,
    /// The materials that the meshes refer to.
    pub materials: Vec<Material>,
    /// The images that the materials refer to.
    pub images: Vec<Image>,
    /// Everything to draw, with the file's hierarchy flattened.
    pub instances: Vec<Instance>,
    /// The box around every point and every instance's vertices, or `None` when there are none.
    pub bounds: Option<DAabb>,
    /// What moves, which [`Scene::set_time`] plays.
    pub animation: Animation,
    /// What is kept of the file only to find its photographs and to write it again.
    pub extras: SceneExtras,
    /// Faults in the file that did not stop it from loading, each a sentence for a person.
    pub warnings: Vec<String>,
}

impl Scene {
    /// The number of triangles drawn when every instance is visible.
    pub fn triangles(&self) -> u64 {
        let meshes = self.instances.iter().filter_map(|instance| self.meshes.get(instance.mesh));
        meshes.map(|mesh| mesh.triangles() as u64).sum()
    }
}

/// One mesh at one place in the world.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instance {
    /// The index into [`Scene::meshes`].
    pub mesh: usize,
    /// Where it stands. A negative determinant mirrors it, which makes its front faces clockwise.
    pub world_from_mesh: DAffine3,
    /// What the file calls it.
    pub name: Option<Arc<str>>,
}
