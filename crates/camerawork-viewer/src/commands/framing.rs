//! The arguments that say how a source is seen, and the values that commands share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use camerawork::glam::{DVec2, DVec3};
use camerawork::{Camera, Input, Lens, Pose, Viewport};
use camerawork_files::RigFile;

use super::source::Source;
use crate::show::Show;

#[derive(clap::Args)]
pub struct Framing {
    /// The picture's width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: Viewport,
    /// Look through the source's camera with this number, from 0
    #[arg(long, value_name = "N", conflicts_with = "eye", allow_negative_numbers = true)]
    camera: Option<usize>,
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
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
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

    pub fn apply(&self, show: &mut Show) -> Result<()> {
        show.orthographic = self.ortho;
        show.keep_verticals = f64::from(self.keep_verticals);
        if let Some(index) = self.camera {
            let count = show.stage.scenery.scene().cameras.len();
            ensure!(index < count, "there is no camera {index}: it has {count}, numbered from 0");
            show.look_through(Some(index));
        }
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

pub fn size(text: &str) -> Result<Viewport, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = sides.ok_or("a size is two whole numbers above zero, such as 800x600")?;
    Ok(Viewport::new(width, height))
}

pub fn point(text: &str) -> Result<DVec3, &'static str> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok()).map(DVec3::from);
    point
        .filter(|point| point.is_finite())
        .ok_or("a point is three finite numbers, such as 1,2.5,-3")
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..f64::INFINITY).contains(seconds));
    seconds.ok_or("a time is a number of seconds, zero or more")
}
