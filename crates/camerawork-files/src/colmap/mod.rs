//! COLMAP's sparse models: a folder of cameras, images and points, as text or binary.

mod binary;
mod ids;
mod model;
mod read;
mod table;
mod text;
mod write;

use std::path::{Path, PathBuf};

pub(crate) use model::Model;
pub(crate) use write::files;

use crate::error::invalid;
use crate::source::Blob;
use crate::{Cause, Error, LoadOptions, Scene};
use binary::Binary;
use read::Reader;
use table::Table;
use text::Text;

/// A model's files, without their ending. The last two came with COLMAP 3.12, and repeat the poses.
const PARTS: [&str; 5] = ["cameras", "images", "points3D", "rigs", "frames"];
/// Where a project keeps its model.
pub(crate) const MODEL_FOLDERS: [&str; 5] = ["", "sparse/0", "sparse", "0", "colmap/sparse/0"];

/// COLMAP itself takes the first of these where a folder has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Binary,
    Text,
}

impl Encoding {
    pub const ALL: [Self; 2] = [Self::Binary, Self::Text];

    pub fn file_name(self, part: &str) -> String {
        format!("{part}.{}", if self == Self::Binary { "bin" } else { "txt" })
    }

    /// That of a file with the name of one of a model's.
    pub fn of(file: &Path) -> Option<Self> {
        let name = file.file_name()?;
        let has_name = |encoding: &Self| {
            PARTS.iter().any(|part| name.eq_ignore_ascii_case(encoding.file_name(part)))
        };
        Self::ALL.into_iter().find(has_name)
    }
}

/// A file of the model that is in a folder, or in its usual place under a project's folder.
pub(crate) fn find(folder: &Path) -> Option<PathBuf> {
    MODEL_FOLDERS.iter().find_map(|model| {
        let find =
            |encoding: Encoding| find_file(&folder.join(model), &encoding.file_name(PARTS[0]));
        Encoding::ALL.into_iter().find_map(find)
    })
}

/// Every file of a model, in either encoding, that a folder holds. The text cameras come first:
/// were the binary ones taken away before them, they would bring a second model to light.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let names = PARTS.iter().flat_map(|part| {
        [Encoding::Text, Encoding::Binary].map(|encoding| encoding.file_name(part))
    });
    names.filter_map(|name| find_file(folder, &name)).collect()
}

/// Whatever the case of its letters: models are made on Windows too.
pub(crate) fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
        let mut names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.find(|found| found.eq_ignore_ascii_case(name))?))
    })
}

/// Reads the model that `file` is part of. `open` gives each of its files by name, if it is there.
pub(crate) fn read<'a>(
    file: &Path,
    encoding: Encoding,
    open: impl Fn(&str) -> Option<Result<Blob<'a>, Cause>>,
    options: &LoadOptions,
) -> Result<Scene, Error> {
    let mut reader = Reader::new(options);
    let mut frames = None;
    // All are opened first, so that a model that is replaced while it loads is read as it was.
    let parts = [Part::Cameras, Part::Points, Part::Images, Part::Frames];
    for (part, opened) in parts.map(|part| (part, open(&encoding.file_name(part.name())))) {
        let name = encoding.file_name(part.name());
        let read = || match (opened.transpose()?, part) {
            (Some(blob), _) => {
                reader.budget.add_input(blob.len());
                let count = match encoding {
                    Encoding::Binary => part.read(&mut reader, Binary::new(&blob)?, blob.len()),
                    Encoding::Text => part.read(&mut reader, Text::new(&blob)?, blob.len()),
                };
                count.map(|count| frames = count)
            }
            (None, Part::Frames) => Ok(()),
            (None, Part::Points) => {
                reader.warnings.add(format!("there is no {name}, so there are no points"));
                Ok(())
            }
            (None, _) => Err(invalid!("it is missing, and a COLMAP model needs it")),
        };
        read().map_err(|cause| cause.in_file(file.with_file_name(&name)))?;
    }
    let mut scene = reader.finish();
    scene.extras.has_camera_rigs = frames.is_some_and(|frames| frames < scene.cameras.len() as u64);
    Ok(scene)
}

#[derive(Clone, Copy)]
enum Part {
    Cameras = 0,
    Images = 1,
    Points = 2,
    Frames = 4,
}

impl Part {
    fn name(self) -> &'static str {
        PARTS[self as usize]
    }

    /// Of the frames, only their number is wanted.
    fn read(
        self,
        reader: &mut Reader,
        mut table: impl Table,
        bytes: u64,
    ) -> Result<Option<u64>, Cause> {
        let read = match self {
            Self::Cameras => reader.cameras(&mut table),
            Self::Points => reader.points(&mut table, bytes),
            Self::Images => reader.images(&mut table),
            Self::Frames => return Ok(table.claimed("frames")),
        };
        read.map(|()| None).map_err(|cause| cause.at(table.place()))
    }
}
