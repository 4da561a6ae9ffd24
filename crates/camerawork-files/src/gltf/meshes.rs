//! The meshes that nodes show, each decoded once however many nodes share it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use camerawork::glam::{DAffine3, Vec4};

use super::attributes::{Attributes, Semantic};
use super::hierarchy::{Visit, world_from_nodes};
use super::json::Int;
use super::node::Node;
use super::skin::Skin;
use super::{DOCUMENT_DONE, MESHES_DONE, Reader};
use crate::animation::{Placement, unit_rotation};
use crate::error::invalid;
use crate::{Cause, Mesh};

/// A mesh, with a node's own skin and the bits of its own morph weights.
type Variant = (Int, Option<Int>, Option<Vec<u32>>);

pub struct Meshes<'a, 'r> {
    reader: &'a Reader<'r>,
    visits: &'a [Visit],
    pub decoded: Vec<Mesh>,
    /// By the file's index, for nodes that show a mesh as it is.
    plain: Vec<Option<Range<usize>>>,
    variants: HashMap<Variant, Range<usize>>,
    skins: HashMap<Int, Skin>,
    world_from_nodes: OnceCell<Vec<DAffine3>>,
    primitives: usize,
}

impl<'a, 'r> Meshes<'a, 'r> {
    pub fn new(reader: &'a Reader<'r>, visits: &'a [Visit]) -> Self {
        let meshes = &reader.document.meshes;
        let primitives = meshes.iter().map(|mesh| mesh.primitives.len()).sum();
        Self {
            reader,
            visits,
            decoded: Vec::with_capacity(primitives),
            plain: vec![None; meshes.len()],
            variants: HashMap::new(),
            skins: HashMap::new(),
            world_from_nodes: OnceCell::new(),
            primitives,
        }
    }

    /// The decoded meshes of a node's mesh and, if its skeleton places them, where they stand.
    pub fn of(
        &mut self,
        node: &Node,
        mesh: Int,
    ) -> Result<(Range<usize>, Option<DAffine3>), Cause> {
        let first = mesh.of("mesh", &self.reader.document.meshes)?.primitives.first();
        let has_joints =
            || first.is_some_and(|it| it.attributes.get(Semantic::Joints(0)).is_some());
        let skin = node.skin().filter(|_| has_joints());
        if skin.is_none() && node.weights().is_none() {
            if self.plain[mesh.index()].is_none() {
                self.plain[mesh.index()] = Some(self.decode(mesh, None, None)?);
            }
            return Ok((self.plain[mesh.index()].clone().unwrap_or_default(), None));
        }

        if let Some(skin) = skin.filter(|skin| !self.skins.contains_key(skin)) {
            let all_worlds = || world_from_nodes(self.reader.document, self.visits);
            let worlds = self.world_from_nodes.get_or_init(all_worlds);
            self.skins.insert(skin, Skin::read(self.reader, skin, worlds)?);
        }
        let bits = node.weights().map(|weights| bytemuck::cast_slice(weights).to_vec());
        let variant = (mesh, skin, bits);
        let range = match self.variants.get(&variant) {
            Some(range) => range.clone(),
            None => self.decode(mesh, skin, node.weights())?,
        };
        self.variants.insert(variant, range.clone());
        Ok((range, skin.map(|skin| self.skins[&skin].world_from_mesh)))
    }

    fn decode(
        &mut self,
        index: Int,
        skin: Option<Int>,
        weights: Option<&[f32]>,
    ) -> Result<Range<usize>, Cause> {
        let mesh = &self.reader.document.meshes[index.index()];
        let (skin, weights) =
            (skin.map(|skin| &self.skins[&skin]), weights.unwrap_or(&mesh.weights));
        let start = self.decoded.len();
        self.reader.budget.spend::<Mesh>(mesh.primitives.len() as u64)?;
        for primitive in &mesh.primitives {
            let done = (self.decoded.len() as f32 / self.primitives as f32).min(1.0);
            let done = DOCUMENT_DONE + (MESHES_DONE - DOCUMENT_DONE) * done;
            self.reader.options.progress.reach(done)?;
            let decoded = self.reader.primitive(primitive, weights, skin);
            self.decoded.extend(decoded.map_err(|cause| cause.at(format_args!("mesh {index}")))?);
        }
        Ok(start..self.decoded.len())
    }
}

const COPY_PARTS: [Semantic; 3] = [Semantic::Translation, Semantic::Rotation, Semantic::Scale];

impl Node {
    /// The attributes of `EXT_mesh_gpu_instancing`.
    pub fn copies(&self) -> Option<&Attributes> {
        let attributes = &self.extensions()?.instancing.as_ref()?.attributes;
        COPY_PARTS.iter().any(|&part| attributes.get(part).is_some()).then_some(attributes)
    }
}

impl Reader<'_> {
    pub fn count_copies(&self, attributes: &Attributes) -> Result<u64, Cause> {
        let mut count = None;
        for index in COPY_PARTS.into_iter().filter_map(|part| attributes.get(part)) {
            let here = self.accessor(index)?.count;
            if *count.get_or_insert(here) != here {
                return Err(invalid!("its instancing attributes differ in length"));
            }
        }
        for index in COPY_PARTS.into_iter().filter_map(|part| attributes.get(part)) {
            self.check_count(index)?;
        }
        Ok(count.unwrap_or_default().wide())
    }

    /// Where each copy is, relative to its node.
    pub fn copies(&self, attributes: &Attributes) -> Result<impl Iterator<Item = DAffine3>, Cause> {
        let read = |part, components| match attributes.get(part) {
            Some(index) => self.finite_floats::<Vec4>(index, components),
            None => Ok(Vec::new()),
        };
        let translations = read(Semantic::Translation, 3)?;
        let rotations = read(Semantic::Rotation, 4)?;
        let scales = read(Semantic::Scale, 3)?;
        Ok((0..self.count_copies(attributes)? as usize).map(move |copy| {
            let part = |list: &[Vec4], usual| list.get(copy).unwrap_or(&usual).as_dvec4();
            Placement {
                translation: part(&translations, Vec4::ZERO).truncate(),
                rotation: unit_rotation(part(&rotations, Vec4::W)),
                scale: part(&scales, Vec4::ONE).truncate(),
            }
            .matrix()
        }))
    }
}
