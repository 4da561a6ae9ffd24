//! `camerawork` with no subcommand, which opens the viewer.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use camerawork::Viewport;

use super::source::Source;
use super::values::size;
use crate::app::{App, RigPanel};
use crate::window::open_window;

/// More than any screen has.
const LONGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    source: Source,
    /// The window's width and height in logical pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size, allow_hyphen_values = true)]
    size: Viewport,
    /// Film with the rig in this file, and reload it when it changes
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
}

impl View {
    pub fn run(self) -> Result<()> {
        let Viewport { width, height, .. } = self.size;
        ensure!(
            width.max(height) <= LONGEST_SIDE,
            "cannot open a window of {width}x{height}: each side must be at most {LONGEST_SIDE} pixels"
        );
        let mut app = App::new(self.rig.map(RigPanel::following).transpose()?);
        match self.source.path {
            Some(path) => app.open_file(path),
            None => app.open_demo(self.source.demo.unwrap_or(0)),
        }
        open_window([width as f32, height as f32], app)
    }
}
