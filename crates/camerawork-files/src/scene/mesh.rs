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
    /// A mesh with only positions, in material 0, with bounds around those that are finite.
    pub fn new(topology: Topology, positions: Vec<Vec3>, indices: Vec<u32>) -> Self {
        let bounds = around(positions.iter())
            .or_else(|| around(positions.iter().filter(|point| point.is_finite())));
        Self { topology, positions, indices, bounds: bounds.unwrap_or_default(), ..Self::default() }
    }

    /// The number of triangles, which is zero for points and lines.
    pub fn triangles(&self) -> usize {
        if self.topology == Topology::Triangles { self.indices.len() / 3 } else { 0 }
    }
}

/// `None` unless the box is finite. With the point as the first operand, glam passes over a NaN.
fn around<'a>(points: impl Iterator<Item = &'a Vec3>) -> Option<Aabb> {
    let nothing = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    let (min, max) = points.fold(nothing, |(min, max), point| (point.min(min), point.max(max)));
    (min.is_finite() && max.is_finite()).then_some(Aabb { min, max })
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
