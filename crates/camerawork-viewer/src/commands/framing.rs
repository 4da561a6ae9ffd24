//! The arguments that say how a source is seen.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use camerawork::glam::{DVec2, DVec3};
use camerawork::{Camera, Input, Lens, Pose, Viewport};
use camerawork_files::RigFile;

use super::source::Source;
use super::values::{index, point, seconds, size};
use crate::show::Show;

#[derive(clap::Args)]
pub struct Framing {
    /// The picture's width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size, allow_hyphen_values = true)]
    pub size: Viewport,
    /// Look through the source's camera with this number, from 0 [default: its first]
    #[arg(long, value_name = "N", value_parser = index, conflicts_with = "eye", allow_hyphen_values = true)]
    camera: Option<usize>,
    /// Frame the whole scene, in place of looking through one of its cameras
    #[arg(long, conflicts_with_all = ["camera", "eye", "rig"])]
    overview: bool,
    /// Look from this point
    #[arg(long, value_name = "X,Y,Z", value_parser = point, requires = "target", allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// Look at this point
    #[arg(long, value_name = "X,Y,Z", value_parser = point, requires = "eye", allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// Film with the rig in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["camera", "eye"])]
    rig: Option<PathBuf>,
    /// Seconds into the animation or demo [default: the rest pose, or the start]
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    pub time: Option<f64>,
    /// Look on from outside, at the frustum of each shot, and at rails and triggers
    #[arg(long, conflicts_with = "camera")]
    outside: bool,
    /// Use an orthographic lens
    #[arg(long)]
    ortho: bool,
    /// Keep vertical lines parallel
    #[arg(long)]
    keep_verticals: bool,
}

impl Framing {
    /// Loads a source, and sees it as the arguments say.
    pub fn open(&self, source: &Source, images: bool) -> Result<Show> {
        let file = self.rig.as_ref().map(RigFile::load).transpose()?;
        let mut show = source.open(images)?;
        if let Some(file) = file {
            show.look_through(None);
            show.rig = Some(file.rig);
            show.step(0.0, self.size, &Input::IDLE);
        }
        self.apply(&mut show).with_context(|| source.name())?;
        Ok(show)
    }

    fn apply(&self, show: &mut Show) -> Result<()> {
        show.orthographic = self.ortho;
        show.keep_verticals = f64::from(self.keep_verticals);
        let count = show.stage.scenery.scene().cameras.len();
        let first = (count > 0 && self.rig.is_none() && !self.overview).then_some(0);
        let camera = self.camera.or(first);
        if let Some(index) = camera {
            ensure!(index < count, "there is no camera {index}: it has {count}, numbered from 0");
        }
        show.look_through(camera);
        if let Some((eye, target)) = self.eye.zip(self.target) {
            ensure!(eye != target, "the eye and the target are the same point");
            show.look_through(None);
            show.step(0.0, self.size, &Input::IDLE);
            let lens = Lens { shift: DVec2::ZERO, ..show.camera().lens };
            let pose = Pose::looking_at(eye, target, show.stage.world());
            show.explore_from(Camera::new(pose, lens.with_focus(eye.distance(target))));
        }
        if self.outside {
            show.step(0.0, self.size, &Input::IDLE);
            let chosen = show.camera();
            show.toggle_outside();
            if self.eye.is_some() {
                show.explore_from(chosen);
            }
        }
        match self.time {
            Some(time) => show.play_to(time, self.size)?,
            None => show.step(0.0, self.size, &Input::IDLE),
        }
        Ok(show.views().map(drop)?)
    }
}
