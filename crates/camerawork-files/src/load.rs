use std::path::{Path, PathBuf};

use crate::colmap::{self, Encoding};
use crate::error::invalid;
use crate::limits::within_limit;
use crate::save::left_aside;
use crate::source::{Beside, Blob};
use crate::{Cause, Error, Limits, Progress, Scene, calibration_yaml, gltf, nerf};

/// What the file in a NeRF data set's folder is called.
const NERF_NAMES: [&str; 2] = ["transforms.json", "transforms_train.json"];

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
///
/// The name tells the format: `.yml` or `.yaml` is a calibration, `.json` is NeRF, and any of a
/// COLMAP model's files stands for the model. A folder stands for the COLMAP model or the
/// `transforms.json` in it. Anything else is glTF.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Scene, Error> {
    let given = path.as_ref();
    read_path(given, options).map_err(|error| with_old_files(error, given))
}

/// Tells where the old files are, if it may be a save that was stopped that left them unreadable.
fn with_old_files(error: Error, given: &Path) -> Error {
    let folder = if given.is_dir() { given.to_owned() } else { given.with_file_name("") };
    let mut folders = colmap::MODEL_FOLDERS.iter().map(|model| folder.join(model));
    let Some(aside) = folders.find_map(|folder| left_aside(&folder)) else { return error };
    let advice = format!("a save here was stopped, and the old files are in {}", aside.display());
    error.cause.at(advice).in_file(error.path)
}

fn read_path(given: &Path, options: &LoadOptions) -> Result<Scene, Error> {
    let found = given.is_dir().then(|| main_file(given)).transpose();
    let found = found.map_err(|cause| cause.in_file(given))?;
    let path = found.as_deref().unwrap_or(given);
    let in_file = |cause: Cause| cause.in_file(path);
    let file = Blob::open(path, &options.limits).map_err(in_file)?;
    let folder = path.with_file_name("");
    let mut scene = match Encoding::of(path) {
        Some(encoding) => {
            let open =
                |name: &str| Some(Blob::open(&colmap::find_file(&folder, name)?, &options.limits));
            colmap::read(path, encoding, open, options)?
        }
        None => {
            let beside = Beside::Disk { model: path, opened: Default::default() };
            read(path, &file, &beside, options).map_err(in_file)?
        }
    };
    scene.extras.folder = std::path::absolute(folder.join(".")).ok();
    options.progress.reach(1.0).map(|()| scene).map_err(in_file)
}

/// Reads a scene from memory, with no file system.
///
/// `name` tells the format, as in [`load`]. `beside` holds the files that it may refer to, each
/// with its relative path or its bare file name, as a browser gives them when several are dropped
/// together.
pub fn load_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    beside: &[(&str, &[u8])],
    options: &LoadOptions,
) -> Result<Scene, Error> {
    let name = name.as_ref();
    let in_file = |cause: Cause| cause.in_file(name);
    let blob = |bytes| {
        let blob = Blob::from(bytes);
        within_limit("the file's size in bytes", blob.len(), options.limits.file_bytes)
            .map(|()| blob)
    };
    let scene = match Encoding::of(name) {
        Some(encoding) => {
            let others = beside.iter().map(|&(name, bytes)| (Path::new(name), bytes));
            let open = |wanted: &str| {
                let is_wanted = |name: &Path| {
                    name.file_name().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
                };
                let mut files = [(name, bytes)].into_iter().chain(others.clone());
                files.find(|(name, _)| is_wanted(name)).map(|(_, bytes)| blob(bytes))
            };
            colmap::read(name, encoding, open, options)?
        }
        None => blob(bytes)
            .and_then(|file| read(name, &file, &Beside::Memory(beside), options))
            .map_err(in_file)?,
    };
    options.progress.reach(1.0).map(|()| scene).map_err(in_file)
}

/// The file that a folder stands for.
fn main_file(folder: &Path) -> Result<PathBuf, Cause> {
    let nerf = || NERF_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file());
    colmap::find(folder).or_else(nerf).ok_or_else(|| {
        invalid!(
            "the folder holds no COLMAP model (cameras.bin or cameras.txt) and no transforms.json"
        )
    })
}

/// Reads a format that has one main file.
fn read(name: &Path, file: &Blob, beside: &Beside, options: &LoadOptions) -> Result<Scene, Cause> {
    options.progress.reach(0.0)?;
    let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
    if ending == "yml" || ending == "yaml" {
        return calibration_yaml::read(file);
    }
    if ending == "json"
        && let Some(scene) = nerf::read(file, beside, options)?
    {
        return Ok(scene);
    }
    gltf::read(file, beside, options)
}
