//! `camerawork project`.

use std::io::Write;

use anyhow::{Context, Result};
use camerawork::glam::DVec3;

use super::framing::Framing;
use super::source::Source;
use super::values::point;

/// Print the pixel that each point lands on, as `x y`, or `behind`
#[derive(clap::Args)]
#[command(mut_group("source", |group| group.required(true)))]
pub struct Project {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    framing: Framing,
    /// Points in the world
    #[arg(last = true, required = true, value_name = "X,Y,Z", value_parser = point)]
    points: Vec<DVec3>,
}

impl Project {
    pub fn run(self) -> Result<()> {
        let views = self.framing.open(&self.source, false)?.views()?;
        let view = views.first().context("the size leaves the camera no pixels")?;
        let mut out = std::io::stdout().lock();
        for point in self.points {
            match view.project(point) {
                Some(pixel) => writeln!(out, "{:.4} {:.4}", pixel.x, pixel.y)?,
                None => writeln!(out, "behind")?,
            }
        }
        Ok(())
    }
}
