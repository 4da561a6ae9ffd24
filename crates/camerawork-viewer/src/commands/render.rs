//! `camerawork render`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use camerawork_files::{Existing, write_atomically};
use image::ImageFormat;

use super::framing::Framing;
use super::source::Source;
use crate::render::{Gpu, Renderer, Target};

/// Draw a picture without a window
#[derive(clap::Args)]
#[command(mut_group("source", |group| group.required(true)))]
pub struct Render {
    #[command(flatten)]
    source: Source,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let format = ImageFormat::from_path(&self.output).ok();
        ensure!(
            format == Some(ImageFormat::Png),
            "{}: the name must end in .png",
            self.output.display()
        );
        let mut show = self.framing.open(&self.source, true)?;
        let gpu = pollster::block_on(Gpu::headless())?;
        let target = Target::new(&gpu, [self.framing.size.width, self.framing.size.height])?;
        let mut renderer =
            Renderer::new(&gpu, show.stage.scenery.scene()).with_context(|| self.source.name())?;
        let (sights, lines) = (show.sights()?, show.lines());
        renderer.draw(&target, &mut show.stage, &sights, &lines)?;
        let picture = target.read(&gpu)?;
        Ok(write_atomically(&self.output, Existing::Replace, |out| {
            let encoder = image::codecs::png::PngEncoder::new(out);
            picture.write_with_encoder(encoder).map_err(std::io::Error::other)
        })?)
    }
}
