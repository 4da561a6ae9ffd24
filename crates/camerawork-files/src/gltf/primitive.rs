//! Turns a primitive into a mesh that is ready to draw.

use camerawork::glam::Vec2;
use gltf::json::mesh::{
    LINE_LOOP, LINE_STRIP, LINES, POINTS, TRIANGLE_FAN, TRIANGLE_STRIP, TRIANGLES,
};

use super::Reader;
use super::accessor::all_finite;
use super::attributes::{Attributes, Semantic};
use super::json::Primitive;
use super::materials::TextureUse;
use super::skin::Skin;
use super::vertices::Vertices;
use crate::error::invalid;
use crate::{Cause, Mesh, Topology};

impl Reader<'_> {
    /// The primitive's mesh, or `None` when it has nothing to draw.
    pub fn primitive(
        &self,
        primitive: &Primitive,
        morph_weights: &[f32],
        skin: Option<&Skin>,
    ) -> Result<Option<Mesh>, Cause> {
        let Some(accessor) = primitive.attributes.get(Semantic::Position) else {
            self.warnings.add("a primitive has no positions, and is not drawn".into());
            return Ok(None);
        };
        // They are gone through again for each skin that the mesh is shown with.
        self.budget.spend::<Attributes>(primitive.targets.len() as u64)?;
        let (vertices, indices) = Vertices::open(self, primitive, accessor, morph_weights)?;
        let mode = match primitive.mode.map_or(TRIANGLES, |mode| mode.0) {
            // Draco decodes to a list, whatever was compressed.
            TRIANGLE_STRIP if primitive.extensions.draco.is_some() => TRIANGLES,
            mode => mode,
        };
        let (topology, indices) = self.as_list(mode, indices)?;
        if indices.is_empty() {
            return Ok(None);
        }

        let mut positions = vertices.attribute(Semantic::Position)?;
        self.check_finite(accessor, &positions, &vertices.rows)?;
        let mut normals = vertices.attribute(Semantic::Normal)?;
        if let Some(skin) = skin {
            skin.apply(&vertices, &mut positions, &mut normals)?;
            if !all_finite(&positions) {
                return Err(invalid!("its skin moves a vertex too far to compute with"));
            }
        }
        let mut mesh = Mesh::new(topology, positions, indices);
        mesh.normals = vertices.repair(normals);
        mesh.colors = vertices.repair(vertices.attribute(Semantic::Color)?);

        // The default material comes after the file's own.
        mesh.material = self.document.materials.len();
        if let Some(index) = primitive.material {
            let surface = index.of("material", &self.document.materials)?.get();
            let [base_color, emissive] = surface.map_or([None; 2], |surface| surface.textures);
            mesh.material = index.index();
            mesh.uvs = self.texture_coordinates(&vertices, base_color)?;
            mesh.emissive_uvs = self.texture_coordinates(&vertices, emissive)?;
        }
        Ok(Some(mesh))
    }

    fn texture_coordinates(
        &self,
        vertices: &Vertices,
        texture: Option<TextureUse>,
    ) -> Result<Vec<Vec2>, Cause> {
        let Some(TextureUse { set, transform, .. }) = texture.filter(|_| !self.options.skip_images)
        else {
            return Ok(Vec::new());
        };
        let mut uvs = vertices.attribute(Semantic::TexCoord(set))?;
        if uvs.is_empty() {
            self.warnings
                .add(format!("a primitive lacks the TEXCOORD_{set} that its texture needs"));
        }
        if let Some(matrix) = transform {
            uvs.iter_mut().for_each(|uv| *uv = matrix.transform_point2(*uv));
        }
        Ok(vertices.repair(uvs))
    }

    /// Spells out strips, loops and fans, and drops a last incomplete line or triangle.
    fn as_list(&self, mode: u32, mut indices: Vec<u32>) -> Result<(Topology, Vec<u32>), Cause> {
        let (topology, corners) = match mode {
            POINTS => (Topology::Points, 1),
            LINES..=LINE_STRIP => (Topology::Lines, 2),
            TRIANGLES..=TRIANGLE_FAN => (Topology::Triangles, 3),
            _ => return Err(invalid!("its mode ({mode}) must be from 0 to 6")),
        };
        if matches!(mode, POINTS | LINES | TRIANGLES) || indices.len() < corners {
            indices.truncate(indices.len() / corners * corners);
            return Ok((topology, indices));
        }
        let first = indices[0];
        if mode == LINE_LOOP {
            indices.push(first);
        }
        let mut list = self.budget.with_capacity(indices.len() as u64 * corners as u64)?;
        for (step, window) in indices.windows(corners).enumerate() {
            match (mode, window) {
                (TRIANGLE_STRIP, &[a, b, c]) if step % 2 == 1 => list.extend([a, c, b]),
                (TRIANGLE_FAN, &[_, b, c]) => list.extend([b, c, first]),
                _ => list.extend(window),
            }
        }
        Ok((topology, list))
    }
}
