//! `camerawork` with no subcommand, which opens the viewer.

use anyhow::Result;
use camerawork::Viewport;

use super::framing::size;
use super::source::Source;
use crate::window::open_window;

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    source: Source,
    /// The window's width and height in logical pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: Viewport,
}

impl View {
    pub fn run(self) -> Result<()> {
        open_window([self.size.width as f32, self.size.height as f32], |app| {
            match self.source.path {
                Some(path) => app.open_file(path),
                None => app.open_demo(self.source.demo.unwrap_or(0)),
            }
        })
    }
}
