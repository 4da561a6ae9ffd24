//! The frames of a clip, and writing them as a GIF.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use camerawork::Viewport;
use camerawork_files::{Existing, write_atomically};
use image::RgbaImage;
use indicatif::{ProgressFinish, ProgressIterator};

use super::values::{rate, seconds};

/// A game has to be played through, however few of its frames are drawn.
const LONGEST: f64 = 3600.0;
/// An hour at 240 frames a second is below this.
const MOST_FRAMES: f64 = 1e6;
/// A GIF counts in hundredths of a second, and players slow down a frame that is shorter than two.
const MOST_GIF_FPS: f64 = 50.0;
/// A GIF's frame is drawn whole, in a texture of a size that every device has.
pub const LONGEST_GIF_SIDE: u32 = 4096;
/// From 1, the best palette, to 30, the fastest.
const PALETTE_SPEED: i32 = 10;

#[derive(clap::Args)]
pub struct Timing {
    /// Draw a clip of this many seconds, from --time on
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    duration: Option<f64>,
    /// The clip's frames a second
    #[arg(
        long,
        value_name = "N",
        default_value = "25",
        value_parser = rate,
        requires = "duration",
        allow_hyphen_values = true
    )]
    fps: f64,
}

impl Timing {
    /// The clip that is asked for, or `None` for one picture.
    pub fn clip(&self, is_gif: bool) -> Result<Option<Clip>> {
        let Self { duration, fps } = *self;
        ensure!(duration.is_some() || !is_gif, "a GIF is a clip, and needs --duration");
        let Some(duration) = duration else { return Ok(None) };
        ensure!(duration > 0.0, "the duration ({duration}) must be above zero");
        ensure!(duration <= LONGEST, "the duration ({duration}) is past the limit of {LONGEST} s");
        ensure!(
            !is_gif || fps <= MOST_GIF_FPS,
            "a GIF plays at most {MOST_GIF_FPS} frames a second, not {fps}"
        );
        let frames = (duration * fps).round().max(1.0);
        ensure!(
            frames <= MOST_FRAMES,
            "the clip's frames ({frames}) are past the limit of {MOST_FRAMES}"
        );
        Ok(Some(Clip { frames: frames as u32, fps }))
    }
}

#[derive(Clone, Copy)]
pub struct Clip {
    pub frames: u32,
    fps: f64,
}

impl Clip {
    /// Each frame's time from the start. On a terminal, a bar shows how many have been taken.
    pub fn times(self) -> impl Iterator<Item = f64> {
        let frames = (0..self.frames).progress().with_finish(ProgressFinish::AndClear);
        frames.map(move |frame| f64::from(frame) / self.fps)
    }

    /// `OUT.png` as `OUT-0007.png`, with enough digits that the names sort in order.
    pub fn numbered(self, path: &Path, index: usize) -> PathBuf {
        let digits = (self.frames - 1).to_string().len().max(4);
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{index:0digits$}.png"));
        path.with_file_name(name)
    }
}

/// Writes a GIF that loops, with each picture as it comes.
pub fn write_gif(
    path: &Path,
    clip: Clip,
    size: Viewport,
    pictures: impl Iterator<Item = Result<RgbaImage>>,
) -> Result<()> {
    let (width, height) = (size.width.try_into()?, size.height.try_into()?);
    // Rounding the times, not the delays, keeps the clip its length.
    let hundredths = |frame: usize| (100.0 * frame as f64 / clip.fps).round();
    let encode = |out: &mut dyn io::Write| -> Result<()> {
        let mut encoder = gif::Encoder::new(out, width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for (index, picture) in pictures.enumerate() {
            let mut frame =
                gif::Frame::from_rgba_speed(width, height, &mut picture?, PALETTE_SPEED);
            frame.delay = (hundredths(index + 1) - hundredths(index)) as u16;
            encoder.write_frame(&frame)?;
        }
        Ok(encoder.into_inner().map(drop)?)
    };
    Ok(write_atomically(path, Existing::Replace, |out| encode(out).map_err(io::Error::other))?)
}
