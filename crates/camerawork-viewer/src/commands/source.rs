//! The arguments that say what to show.

use std::path::{Path, PathBuf};

use anyhow::Result;
use camerawork_files::{LoadOptions, Scene};

use crate::demos::{self, DEMOS};
use crate::show::Show;

/// A file or a demo. A command that cannot do without one makes the group `source` required.
#[derive(clap::Args)]
#[group(id = "source", multiple = false)]
pub struct Source {
    /// A scene: a file, or a COLMAP folder
    #[arg(value_name = "SOURCE")]
    pub path: Option<PathBuf>,
    #[arg(long, value_name = "NAME", value_parser = demo_index,
        help = format!("A demo in place of a file: {}", demo_names()))]
    pub demo: Option<usize>,
}

fn demo_names() -> String {
    DEMOS.iter().map(|demo| demo.0).collect::<Vec<_>>().join(", ")
}

fn demo_index(name: &str) -> Result<usize, String> {
    let index = DEMOS.iter().position(|demo| demo.0.eq_ignore_ascii_case(name));
    index.ok_or_else(|| format!("the demos are {}", demo_names()))
}

impl Source {
    /// What to call it in a message.
    pub fn name(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => format!("demo {}", DEMOS[self.demo.unwrap_or(0)].0),
        }
    }

    /// Loads it, and prints its warnings. Only a picture needs `images`.
    pub fn open(&self, images: bool) -> Result<Show> {
        let Some(path) = &self.path else {
            return Ok(Show::new(DEMOS[self.demo.unwrap_or(0)].1()));
        };
        let scene = load(path, images)?;
        // A picture of a reconstruction has things in it that are not the file's.
        Ok(if images { Show::of_file(scene) } else { Show::new(demos::open_model(scene.into())) })
    }
}

/// Loads a file, and prints its warnings.
pub fn load(path: &Path, images: bool) -> Result<Scene> {
    let options = LoadOptions { skip_images: !images, ..LoadOptions::default() };
    let scene = camerawork_files::load(path, &options)?;
    for warning in &scene.warnings {
        eprintln!("warning: {}: {warning}", path.display());
    }
    Ok(scene)
}
