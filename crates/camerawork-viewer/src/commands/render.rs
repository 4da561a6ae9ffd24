//! `camerawork render`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use camerawork_files::{Existing, write_atomically};
use image::{ImageFormat, RgbaImage};

use super::clip::{Timing, write_gif};
use super::framing::Framing;
use super::source::Source;
use crate::render::{Gpu, Renderer, Target};

/// Draw a picture or a clip without a window
#[derive(clap::Args)]
#[command(mut_group("source", |group| group.required(true)))]
pub struct Render {
    #[command(flatten)]
    source: Source,
    /// The .png or .gif to write. A clip as OUT.png goes to OUT-0000.png, OUT-0001.png and so on
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
    #[command(flatten)]
    timing: Timing,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let (path, size) = (&self.output, self.framing.size);
        let is_gif = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Png) => false,
            Ok(ImageFormat::Gif) => true,
            _ => bail!("{}: the name must end in .png or .gif", path.display()),
        };
        let clip = self.timing.clip(is_gif).with_context(|| path.display().to_string())?;
        let mut show = self.framing.open(&self.source, true)?;
        let gpu = pollster::block_on(Gpu::headless())?;
        let target = Target::new(&gpu, [size.width, size.height])?;
        let renderer = Renderer::new(&gpu, show.stage.scenery.scene());
        let mut renderer = renderer.with_context(|| self.source.name())?;

        let start = self.framing.time.unwrap_or(0.0);
        let mut draw = |seconds: Option<f64>| -> Result<RgbaImage> {
            if let Some(seconds) = seconds {
                show.play_to(start + seconds, size)?;
            }
            let (sights, lines) = (show.sights()?, show.lines());
            renderer.draw(&target, &mut show.stage, &sights, &lines)?;
            target.read(&gpu)
        };
        let Some(clip) = clip else { return write_png(path, &draw(None)?) };
        let pictures = clip.times().map(|seconds| draw(Some(seconds)));
        if is_gif {
            return write_gif(path, clip, size, pictures);
        }
        for (index, picture) in pictures.enumerate() {
            write_png(&clip.numbered(path, index), &picture?)?;
        }
        Ok(())
    }
}

fn write_png(path: &Path, picture: &RgbaImage) -> Result<()> {
    Ok(write_atomically(path, Existing::Replace, |out| {
        let encoder = image::codecs::png::PngEncoder::new(out);
        picture.write_with_encoder(encoder).map_err(std::io::Error::other)
    })?)
}
