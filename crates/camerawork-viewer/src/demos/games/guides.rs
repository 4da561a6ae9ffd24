use camerawork::{Button, Frame};

use crate::demos::Control;

/// The switch that shows zones and bounds over the picture.
#[derive(Default)]
pub struct Guides {
    pub are_shown: bool,
}

impl Guides {
    pub const CONTROL: Control = ("Z", "show the camera's guides");

    pub fn update(&mut self, frame: &Frame) {
        self.are_shown ^= frame.input().was_pressed(Button::KeyZ);
    }

    pub fn ui(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.are_shown, "Guides");
    }
}
