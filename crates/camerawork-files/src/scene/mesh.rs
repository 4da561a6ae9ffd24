use camerawork::Aabb;
use camerawork::glam::{Vec2, Vec3, Vec4};

/// A shape with one material, ready to upload.
///
/// Each list of vertex attributes is either empty or as long as `positions`. Skins, morph targets
/// and texture transforms are already applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// What the indices join into.
    pub topology: Topology,
    /// The vertices' positions.
    pub positions: Vec<Vec3>,
    /// The vertices' normals, not always of unit length. With none, shade each face flat.
    pub normals: Vec<Vec3>,
    /// Linear RGBA, which multiplies the base colour.
    pub colors: Vec<Vec4>,
    /// Where each vertex is on the material's base colour texture; (0, 0) is the top-left corner.
    pub uvs: Vec<Vec2>,
    /// Where each vertex is on the material's emissive texture.
    pub emissive_uvs: Vec<Vec2>,
    /// One index for each point, two for each line or three for each triangle.
    pub indices: Vec<u32>,
    /// The index into [`Scene::materials`](crate::Scene::materials).
    pub material: usize,
    /// The box around `positions`.
    pub bounds: Aabb,
}

impl Mesh {
    /// A mesh with only positions, in material 0, with its bounds worked out.
    pub fn new(topology: Topology, positions: Vec<Vec3>, indices: Vec<u32>) -> Self {
        let first = positions.first().copied().unwrap_or_default();
        let (min, max) = positions
            .iter()
            .fold((first, first), |(min, max), &point| (min.min(point), max.max(point)));
        Self { topology, positions, indices, bounds: Aabb { min, max }, ..Self::default() }
    }

    /// The number of triangles, which is zero for points and lines.
    pub fn triangles(&self) -> usize {
        if self.topology == Topology::Triangles { self.indices.len() / 3 } else { 0 }
    }
}

/// What a mesh's indices join into. A file's strips, loops and fans become plain lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topology {
    /// A point for each index.
    Points,
    /// A line for each two.
    Lines,
    /// A triangle for each three, counter-clockwise when seen from the front.
    #[default]
    Triangles,
}
