//! glTF 2.0, as `.gltf` and `.glb`.

mod accessor;
mod attributes;
mod buffers;
mod cameras;
mod channels;
mod container;
mod flatten;
mod hierarchy;
mod images;
mod json;
mod materials;
mod meshes;
mod node;
mod primitive;
mod skin;
mod vertices;
mod write;

use std::fmt::Display;

pub(crate) use write::{losses, write};

use crate::limits::Budget;
use crate::source::{Beside, Blob};
use crate::warnings::Warnings;
use crate::{Cause, LoadOptions, Scene};

/// How far along a load is said to be once the JSON is parsed, and once the meshes are decoded.
const DOCUMENT_DONE: f32 = 0.1;
const MESHES_DONE: f32 = 0.6;

/// What each step of reading one file shares.
struct Reader<'a> {
    document: &'a json::Document,
    buffers: buffers::Buffers<'a>,
    options: &'a LoadOptions,
    budget: &'a Budget,
    warnings: Warnings,
}

impl Reader<'_> {
    /// Makes a warning of a fault in something that the scene can do without.
    fn or_warn<T>(&self, place: impl Display, result: Result<T, Cause>) -> Option<T> {
        result.map_err(|cause| self.warnings.add(format!("{place}: {cause}"))).ok()
    }
}

pub(crate) fn read(file: &Blob, beside: &Beside, options: &LoadOptions) -> Result<Scene, Cause> {
    let (document, binary_chunk) = container::open(file, &options.limits)?;
    options.progress.reach(DOCUMENT_DONE)?;
    let (document, budget) = (&document, &Budget::new(options.limits));
    budget.add_input(file.len());
    if let Beside::Memory(files) = beside {
        files.iter().for_each(|(_, bytes)| budget.add_input(bytes.len() as u64));
    }
    let buffers = buffers::Buffers::new(document, binary_chunk.as_ref(), beside, budget);
    let reader = Reader { document, buffers, options, budget, warnings: Warnings::default() };

    for (index, light) in document.extensions.punctual.lights.iter().enumerate() {
        if light.get().is_ok_and(|light| json::known(light.type_).is_none()) {
            reader
                .warnings
                .add(format!("light {index}: its type is not directional, point or spot"));
        }
    }
    let mut scene = reader.flatten()?;
    reader.add_materials(&mut scene)?;
    scene.world = cameras::world(document);
    scene.bounds = scene.measure_bounds();
    scene.warnings = reader.warnings.into_list();
    Ok(scene)
}
