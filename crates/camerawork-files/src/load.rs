use std::path::Path;

use crate::limits::within_limit;
use crate::source::{Beside, Blob};
use crate::{Cause, Error, Limits, Progress, Scene, gltf};

/// How to load a scene.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Leaves the materials without textures, which is most of the time that a load takes.
    pub skip_images: bool,
    /// The index of the one animation to play. With `None`, all play together, but for any that
    /// moves what an earlier one does.
    pub animation: Option<usize>,
    /// How much the file may ask for.
    pub limits: Limits,
    /// Keep a clone of this to watch or cancel the load from another thread.
    pub progress: Progress,
}

/// Reads a scene from a file, and from the files that it refers to by relative path.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Scene, Error> {
    let path = path.as_ref();
    let beside = Beside::Disk { model: path, opened: Default::default() };
    let scene = Blob::open(path, &options.limits).and_then(|file| read(&file, &beside, options));
    scene.map_err(|cause| cause.in_file(path))
}

/// Reads a scene from memory, with no file system.
///
/// `name` is for errors. `beside` holds the files that it may refer to, each with its relative
/// path or its bare file name, as a browser gives them when several are dropped together.
pub fn load_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    beside: &[(&str, &[u8])],
    options: &LoadOptions,
) -> Result<Scene, Error> {
    within_limit("the file's size in bytes", bytes.len() as u64, options.limits.file_bytes)
        .and_then(|()| read(&bytes.into(), &Beside::Memory(beside), options))
        .map_err(|cause| cause.in_file(name))
}

fn read(file: &Blob, beside: &Beside, options: &LoadOptions) -> Result<Scene, Cause> {
    options.progress.reach(0.0)?;
    let scene = gltf::read(file, beside, options)?;
    options.progress.reach(1.0)?;
    Ok(scene)
}
