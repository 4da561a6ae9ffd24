use camerawork::{AnyRig, Button, Follow2d, Frame, LookAt, View};
use camerawork_egui::{paint_bounds, paint_zones};

use crate::demos::Control;
use crate::stage::Stage;

/// The switch that shows zones and bounds over the picture.
#[derive(Default)]
pub struct Guides {
    are_shown: bool,
}

impl Guides {
    pub const CONTROL: Control = ("Z", "show the camera's guides");

    pub fn update(&mut self, frame: &Frame) {
        self.are_shown ^= frame.input().was_pressed(Button::KeyZ);
    }

    pub fn paint(&self, painter: &egui::Painter, views: &[View], rig: &AnyRig, stage: &Stage) {
        let Some(view) = views.first().filter(|_| self.are_shown) else { return };
        for part in rig.parts() {
            match part {
                AnyRig::Follow2d(Follow2d { zones, target, .. })
                | AnyRig::LookAt(LookAt { zones, target, .. }) => {
                    paint_zones(painter, view, zones, stage.targets.get(*target))
                }
                AnyRig::Bounds(bounds) => paint_bounds(painter, view, bounds, &stage.world()),
                _ => {}
            }
        }
    }

    pub fn ui(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.are_shown, "Guides");
    }
}
