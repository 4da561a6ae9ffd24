//! `camerawork render`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use camerawork::{Input, Viewport};
use camerawork_files::{Existing, write_atomically};
use image::{ImageFormat, RgbaImage};

use super::clip::{LONGEST_GIF_SIDE, Timing, write_gif};
use super::framing::Framing;
use super::source::Source;
use crate::render::{Gpu, Renderer, Target};
use crate::show::Show;

/// The longest side of a picture: over eight metres of print, at 300 dots an inch.
const LONGEST_SIDE: u32 = 100_000;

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
        let Viewport { width, height, .. } = size;
        let longest = if is_gif { LONGEST_GIF_SIDE } else { LONGEST_SIDE };
        ensure!(
            width.max(height) <= longest,
            "cannot draw {width}x{height}: each side must be at most {longest} pixels"
        );
        let clip = self.timing.clip(is_gif).with_context(|| path.display().to_string())?;
        let mut show = self.framing.open(&self.source, true)?;
        while show.demo.is_loading() {
            std::thread::sleep(Duration::from_millis(1));
            show.step(0.0, size, &Input::IDLE);
        }
        let gpu = pollster::block_on(Gpu::headless())?;
        let renderer = Renderer::new(&gpu, show.stage.scenery.scene());
        let mut renderer = renderer.with_context(|| self.source.name())?;

        let Some(clip) = clip else { return write_png(path, &mut renderer, &mut show) };
        let start = self.framing.time.unwrap_or(0.0);
        if is_gif {
            let target = Target::new(&gpu, [width, height])?;
            let pictures = clip.times().map(|seconds| {
                show.play_to(start + seconds, size)?;
                let (sights, lines) = (show.sights()?, show.lines());
                renderer.draw(&target, &mut show.stage, &sights, &lines)?;
                target.read(&gpu)
            });
            return write_gif(path, clip, size, pictures);
        }
        // A video tool would take what is left of a longer clip as a part of this one.
        let next = clip.numbered(path, clip.frames as usize);
        ensure!(
            !next.exists(),
            "{}: a longer clip is there; remove it, or choose another name",
            next.display()
        );
        for (index, seconds) in clip.times().enumerate() {
            show.play_to(start + seconds, size)?;
            write_png(&clip.numbered(path, index), &mut renderer, &mut show)?;
        }
        Ok(())
    }
}

/// Draws in tiles and writes each band as it comes, so memory does not grow with the picture.
fn write_png(path: &Path, renderer: &mut Renderer, show: &mut Show) -> Result<()> {
    /// Every device can have a texture of this size.
    const TILE: u32 = 2048;
    const BAND_PIXELS: u32 = 1 << 24;
    const CHUNK_BYTES: usize = 1 << 18;
    let Viewport { width, height, .. } = show.viewport();
    let tile = [TILE, (BAND_PIXELS / width).clamp(1, TILE)];
    let (sights, lines) = (show.sights()?, show.lines());
    let mut encode = |out: &mut dyn Write| -> Result<()> {
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut file = encoder.write_header()?;
        let mut rows = file.stream_writer_with_size(CHUNK_BYTES)?;
        let write = |band: &RgbaImage| Ok(rows.write_all(band)?);
        renderer.draw_bands([width, height], tile, &mut show.stage, &sights, &lines, write)?;
        rows.finish()?;
        Ok(file.finish()?)
    };
    Ok(write_atomically(path, Existing::Replace, |out| encode(out).map_err(io::Error::other))?)
}
