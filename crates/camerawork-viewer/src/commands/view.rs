//! `camerawork` with no subcommand, which opens the viewer.

use std::path::PathBuf;

use anyhow::Result;
use camerawork::Viewport;

use super::framing::size;
use super::source::Source;
use crate::app::{Panel, RigPanel};
use crate::window::open_window;

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    source: Source,
    /// The window's width and height in logical pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: Viewport,
    /// Film with the rig in this file, and reload it when it changes
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
}

impl View {
    pub fn run(self) -> Result<()> {
        let following = self.rig.map(RigPanel::following).transpose()?;
        open_window([self.size.width as f32, self.size.height as f32], |app| {
            if let Some(following) = following {
                let title = following.title(&app.show);
                app.panels.retain(|panel| panel.title(&app.show) != title);
                // First, so that it starts unfolded.
                app.panels.insert(0, Box::new(following));
            }
            match self.source.path {
                Some(path) => app.open_file(path),
                None => app.open_demo(self.source.demo.unwrap_or(0)),
            }
        })
    }
}
