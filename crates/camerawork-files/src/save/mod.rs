//! Writing a scene's cameras in any format, and what that would lose.

mod calibrated;
mod completed;
mod losses;
mod together;

use std::path::Path;

use camerawork::glam::UVec2;

pub(crate) use calibrated::Calibrated;
pub(crate) use losses::Losses;
pub(crate) use together::{NewFile, left_aside};

use crate::colmap::{self, Encoding};
use crate::error::invalid;
use crate::{Cause, Error, Existing, Scene, SceneCamera, Topology, gltf, nerf};
use together::write_together;

/// A format that cameras can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF 2.0: binary if the name ends in `.glb`, and otherwise one JSON file.
    Gltf,
    /// A folder with a binary COLMAP model.
    Colmap,
    /// A folder with a COLMAP model in text.
    ColmapText,
    /// A `transforms.json`, with any points in a PLY file beside it.
    Nerf,
}

impl Format {
    /// The format that a path suggests: `.gltf` or `.glb`, `.json`, or a folder for COLMAP.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        match path.extension().filter(|_| !path.is_dir()).map(|ending| ending.to_ascii_lowercase())
        {
            None => Some(Self::Colmap),
            Some(ending) if ending == "json" => Some(Self::Nerf),
            Some(ending) => (ending == "gltf" || ending == "glb").then_some(Self::Gltf),
        }
    }

    /// `None` unless it is COLMAP's, the one that is a folder.
    fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Colmap => Some(Encoding::Binary),
            Self::ColmapText => Some(Encoding::Text),
            Self::Gltf | Self::Nerf => None,
        }
    }
}

/// How to save a scene. By default nothing is replaced, and no picture changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct SaveOptions {
    /// The image size of cameras that have none, which COLMAP and NeRF need.
    pub image_size: Option<UVec2>,
    /// Whether to go on when the format cannot hold something that changes a picture.
    pub lossy: bool,
    /// What to do about an output that is already there.
    pub existing: Existing,
}

/// Writes a scene's cameras and points, whole or not at all, and lists what had to be left out.
///
/// # Errors
///
/// [`Cause::Lossy`] where the format cannot hold something that changes a picture,
/// [`Cause::NoImageSize`], and [`std::io::ErrorKind::AlreadyExists`].
pub fn save(
    scene: &Scene,
    path: impl AsRef<Path>,
    format: Format,
    options: &SaveOptions,
) -> Result<Vec<String>, Error> {
    let path = path.as_ref();
    let in_file = |cause: Cause| cause.in_file(path);
    if path.exists() && path.is_dir() != format.encoding().is_some() {
        let wanted = if path.is_dir() { "file" } else { "folder" };
        return Err(in_file(invalid!("it is not a {wanted}, which this format is written as")));
    }
    let mut losses = unheld(scene, format);
    let scene = &*completed::completed(scene, options.image_size).map_err(in_file)?;
    let calibrated = match format {
        Format::Gltf => Vec::new(),
        _ => Calibrated::all(scene, format == Format::Nerf, &mut losses).map_err(in_file)?,
    };
    let parent = path.parent().unwrap_or(path);
    let (folder, files, outdated) = match format.encoding() {
        Some(encoding) => {
            (path, colmap::files(scene, &calibrated, encoding, &mut losses), colmap::files_in(path))
        }
        None if format == Format::Nerf => {
            (parent, nerf::files(scene, &calibrated, path, &mut losses), vec![])
        }
        None => (parent, vec![gltf_file(scene, path, &mut losses).map_err(in_file)?], vec![]),
    };
    let left_out = losses.accept(options.lossy).map_err(in_file)?;
    let cameras = if format == Format::Gltf { scene.cameras.len() } else { calibrated.len() };
    if cameras == 0 && scene.points.is_empty() {
        return Err(in_file(invalid!("there are no cameras to write")));
    }
    std::fs::create_dir_all(parent).map_err(|error| in_file(error.into()))?;
    let folder = if folder == Path::new("") { Path::new(".") } else { folder };
    write_together(folder, files, outdated, options.existing)?;
    Ok(left_out)
}

fn gltf_file(scene: &Scene, path: &Path, losses: &mut Losses) -> Result<NewFile<'static>, Cause> {
    for (index, camera) in scene.cameras.iter().enumerate() {
        gltf::losses(camera).into_iter().for_each(|what| losses.add(index, what));
    }
    let bytes =
        gltf::write(scene, path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb")))?;
    Ok(NewFile::new(path.file_name().unwrap_or_default(), move |out| out.write_all(&bytes)))
}

/// What a format has no place for, whatever the lenses are.
fn unheld(scene: &Scene, format: Format) -> Losses {
    let any = |has: fn(&SceneCamera) -> bool| scene.cameras.iter().any(has);
    let has_nerf_keys =
        !scene.extras.nerf.is_empty() || any(|camera| !camera.extras.nerf.is_empty());
    let has_keypoints = any(|camera| !camera.observations.is_empty());
    let unheld = [
        (scene.meshes.iter().any(|mesh| mesh.topology != Topology::Points), "meshes"),
        (format != Format::Gltf && any(|camera| camera.has_clip_planes), "clip planes"),
        (format.encoding().is_none() && has_keypoints, "keypoints and tracks"),
        (format != Format::Nerf && has_nerf_keys, "the NeRF file's other keys"),
        (scene.extras.has_camera_rigs, "COLMAP's rigs and frames (each image keeps its own pose)"),
    ];
    let mut losses = Losses::default();
    unheld.into_iter().filter(|(is_lost, _)| *is_lost).for_each(|(_, what)| losses.note(what));
    losses
}
