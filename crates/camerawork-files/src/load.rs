use std::path::Path;

use crate::{Cause, Error, Limits, Progress, Scene};

/// How to load a scene.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Leaves the materials without textures, which is most of the time that a load takes.
    pub skip_images: bool,
    /// How much the file may ask for.
    pub limits: Limits,
    /// Keep a clone of this to watch or cancel the load from another thread.
    pub progress: Progress,
}

/// Reads a scene from a file, and from the files that it refers to by relative path.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Scene, Error> {
    let path = path.as_ref();
    let bytes = std::fs::read(path).map_err(|error| Cause::Io(error).in_file(path))?;
    load_bytes(path, &bytes, &[], options)
}

/// Reads a scene from memory, with no file system.
///
/// `name` is for errors. `beside` holds the files that it may refer to, each with its relative
/// path or its bare file name, as a browser gives them when several are dropped together.
pub fn load_bytes(
    name: impl AsRef<Path>,
    _bytes: &[u8],
    _beside: &[(&str, &[u8])],
    options: &LoadOptions,
) -> Result<Scene, Error> {
    let unknown = Cause::Unsupported("this is not a format that can be read".into());
    options.progress.reach(0.0).and(Err(unknown)).map_err(|cause| cause.in_file(name))
}
