//! A scene from a file.

use camerawork::{Angles, Camera, DAabb, Fov, Frame, Lens, Pose};

use super::{Demo, Opening, Shot};
use crate::stage::{Scenery, Stage};

struct Model {
    /// The time that the scene is posed at, or `None` for its rest pose.
    posed_at: Option<f64>,
}

/// A file's scene at rest, seen through its first camera if it has one.
pub fn open(scenery: Scenery) -> Opening {
    let camera = (!scenery.scene().cameras.is_empty()).then_some(0);
    (Box::new(Model { posed_at: None }), Stage { playing: false, camera, ..Stage::new(scenery) })
}

/// All of a box, from the front and a little above and to the right.
pub(super) fn overview(bounds: DAabb, frame: &Frame) -> Camera {
    const MARGIN: f64 = 1.15;
    let angles = Angles::new(25_f64.to_radians(), -20_f64.to_radians(), 0.0);
    let lens = Lens::perspective(Fov::Shorter(50_f64.to_radians()), ..);
    let close =
        Camera::new(Pose::from_angles([0.0; 3], angles, *frame.world()), lens.zoomed(MARGIN));
    let fitted = close.fitted_to_box(bounds, frame.viewport());
    Camera { lens: Lens { projection: lens.projection, ..fitted.lens }, ..fitted }
}

impl Demo for Model {
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {
        let animation = &stage.scenery.scene().animation;
        // It loops as it plays, but a time that is asked for holds the last key.
        if frame.dt() > 0.0 && animation.duration() > 0.0 {
            stage.time %= animation.duration();
        }
        let has_begun = stage.playing || stage.time > 0.0 || self.posed_at.is_some();
        let time = has_begun.then_some(stage.time);
        if std::mem::replace(&mut self.posed_at, time) != time {
            let moving: Vec<_> = animation.moving_instances().collect();
            stage.scenery.edit(moving, |scene| scene.set_time(time));
        }
    }

    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot> {
        vec![(overview(stage.scenery.scene().bounds.unwrap_or_default(), frame), frame.viewport())]
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn panel(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        let duration = stage.scenery.scene().animation.duration();
        if duration > 0.0 {
            ui.horizontal(|ui| {
                stage.playing ^= ui.button(if stage.playing { "Pause" } else { "Play" }).clicked();
                let slider = egui::Slider::new(&mut stage.time, 0.0..=duration);
                let slider = slider.clamping(egui::SliderClamping::Edits).suffix(" s");
                stage.playing &= !ui.add(slider).dragged();
            });
        }
    }
}
