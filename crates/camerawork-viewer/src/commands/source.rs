//! The arguments that say what to show.

use std::path::{Path, PathBuf};

use anyhow::Result;
use camerawork_files::{LoadOptions, Scene};

use crate::console;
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

    /// Opens it as the window would. Only a picture needs `images`.
    pub fn open(&self, images: bool) -> Result<Show> {
        self.open_with(images, Show::of_file)
    }

    /// Opens it with nothing that is not the file's, such as a reconstruction's frusta.
    pub fn open_bare(&self) -> Result<Show> {
        self.open_with(false, |scene| Show::new(demos::open_model(scene.into())))
    }

    fn open_with(&self, images: bool, show: fn(Scene) -> Show) -> Result<Show> {
        match &self.path {
            Some(path) => load(path, images).map(show),
            None => Ok(Show::new(DEMOS[self.demo.unwrap_or(0)].1())),
        }
    }
}

/// Loads a file, and prints its warnings.
pub fn load(path: &Path, images: bool) -> Result<Scene> {
    let options = LoadOptions { skip_images: !images, ..LoadOptions::default() };
    let scene = camerawork_files::load(path, &options)?;
    for warning in &scene.warnings {
        console::remark("warning", format!("{}: {warning}", path.display()));
    }
    Ok(scene)
}
