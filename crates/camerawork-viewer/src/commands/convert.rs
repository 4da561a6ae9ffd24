//! `camerawork convert`.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use camerawork::Viewport;
use camerawork_files::{Cause, Existing, Format, SaveOptions};

use super::source::load;
use super::values::size;
use crate::console;

/// Write a file's cameras and points as glTF, COLMAP or NeRF
#[derive(clap::Args)]
pub struct Convert {
    /// A file, or a COLMAP folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .gltf, .glb or .json file, or a folder for COLMAP
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format [default: what the name of OUT suggests]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<FormatName>,
    /// The image size of cameras that have none
    #[arg(long, value_name = "WxH", value_parser = size, allow_hyphen_values = true)]
    size: Option<Viewport>,
    /// Go on even if the format cannot hold something that changes a picture
    #[arg(long)]
    lossy: bool,
    /// Replace OUT if it is there
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Gltf,
    Colmap,
    ColmapText,
    Nerf,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let output = self.output.display();
        let format = match self.to {
            Some(FormatName::Gltf) => Format::Gltf,
            Some(FormatName::Colmap) => Format::Colmap,
            Some(FormatName::ColmapText) => Format::ColmapText,
            Some(FormatName::Nerf) => Format::Nerf,
            None => Format::of(&self.output).with_context(|| {
                format!("{output}: the name does not tell the format; give --to")
            })?,
        };
        let options = SaveOptions {
            image_size: self.size.map(|size| [size.width, size.height].into()),
            lossy: self.lossy,
            existing: if self.force { Existing::Replace } else { Existing::Keep },
        };
        let scene = load(&self.input, false)?;
        let saved = camerawork_files::save(&scene, &self.output, format, &options);
        for what in saved.map_err(with_advice)? {
            console::remark("note", format!("{output}: left out: {what}"));
        }
        Ok(())
    }
}

fn with_advice(error: camerawork_files::Error) -> anyhow::Error {
    let advice = match &error.cause {
        Cause::Lossy(_) => "give --lossy to write it all the same",
        Cause::NoImageSize { .. } => "give --size WxH",
        Cause::Io(cause) if cause.kind() == ErrorKind::AlreadyExists => {
            "give --force to replace it"
        }
        _ => return error.into(),
    };
    anyhow!("{error}; {advice}")
}
