//! `camerawork simulate`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use camerawork::Viewport;
use camerawork_files::{Existing, Format, RigFile, SaveOptions, Scene, Track, save};
use serde_json::json;

use super::values::{rate, size};

/// Run a rig after a target, and print a line of JSON for each frame, or write glTF
#[derive(clap::Args)]
pub struct Simulate {
    /// A rig file
    #[arg(value_name = "RIG.toml")]
    rig: PathBuf,
    /// A list of {"time", "position"} keys, joined by straight lines
    #[arg(value_name = "TRACK.json")]
    track: PathBuf,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "60", value_parser = rate, allow_hyphen_values = true)]
    fps: f64,
    /// The picture's width and height in pixels, which zones are measured in
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size, allow_hyphen_values = true)]
    size: Viewport,
    /// Write an animated glTF camera, in place of printing
    #[arg(short, long, value_name = "OUT.gltf", value_parser = gltf_path)]
    output: Option<PathBuf>,
    /// Replace the output if it is there
    #[arg(long, requires = "output")]
    force: bool,
}

impl Simulate {
    pub fn run(self) -> Result<()> {
        let (file, track) = (RigFile::load(&self.rig)?, Track::load(&self.track)?);
        let cameras = track.film(file.rig, self.fps, self.size, file.world);
        let cameras = cameras.with_context(|| self.track.display().to_string())?;
        if let Some(output) = &self.output {
            let scene = Scene::from_keys(cameras, self.size, file.world);
            let mut scene = scene.map_err(|cause| cause.in_file(&self.rig))?;
            scene.cameras[0].name = self.rig.file_stem().map(|stem| stem.to_string_lossy().into());
            let existing = if self.force { Existing::Replace } else { Existing::Keep };
            save(
                &scene,
                output,
                Format::Gltf,
                &SaveOptions { existing, ..SaveOptions::default() },
            )?;
            return Ok(());
        }
        let mut out = BufWriter::new(std::io::stdout().lock());
        for (time, camera) in cameras {
            let [position, forward, up] =
                [camera.pose.position, camera.pose.forward(), camera.pose.up()]
                    .map(|vector| json!(vector + 0.0));
            writeln!(
                out,
                r#"{{"time":{time:?},"position":{position},"forward":{forward},"up":{up}}}"#
            )?;
        }
        Ok(out.flush()?)
    }
}

fn gltf_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_gltf = Format::of(text) == Some(Format::Gltf);
    is_gltf.then(|| text.into()).ok_or("the name must end in .gltf or .glb")
}
