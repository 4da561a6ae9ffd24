//! Walking through whatever is shown, in third person.

use camerawork::{Button, Input, Obstacles, Target};
use egui::{Context, DragValue, Ui};

use super::Panel;
use crate::demos::{Control, Demo, Walk};
use crate::show::Show;

#[derive(Default)]
pub struct WalkPanel {
    /// The figure's height in world units, once the user has set it.
    height: Option<f64>,
    before: Option<Before>,
}

/// What the walk took the place of.
struct Before {
    demo: Box<dyn Demo>,
    obstacles: Option<Box<dyn Obstacles>>,
    targets: Vec<Target>,
    instances: usize,
    was_playing: bool,
    time: f64,
}

impl WalkPanel {
    /// That of a person, unless the scene's size says that it is not in metres.
    fn height(&self, show: &Show) -> f64 {
        let (_, radius) = show.stage.scenery.sphere();
        let is_in_metres = (5.0..=5000.0).contains(&radius);
        self.height.unwrap_or(if is_in_metres { Walk::HEIGHT } else { radius / 15.0 })
    }

    fn toggle(&mut self, show: &mut Show) {
        let (camera, height, stage) = (show.camera(), self.height(show), &mut show.stage);
        if let Some(before) = self.before.take() {
            stage.scenery.truncate(before.instances);
            (stage.obstacles, stage.targets) = (before.obstacles, before.targets);
            (stage.playing, stage.time) = (before.was_playing, before.time);
            (show.demo, show.picked) = (before.demo, None);
            return show.explore_from(camera);
        }
        let (obstacles, targets) = (stage.obstacles.take(), std::mem::take(&mut stage.targets));
        let (instances, time) = (stage.scenery.scene().instances.len(), stage.time);
        let was_playing = std::mem::replace(&mut stage.playing, true);
        let walk = Box::new(Walk::starting_from(&camera, height, stage));
        let demo = std::mem::replace(&mut show.demo, walk);
        self.before = Some(Before { demo, obstacles, targets, instances, was_playing, time });
        show.look_through(None);
    }
}

impl Panel for WalkPanel {
    /// A game has its own player.
    fn title(&self, show: &Show) -> Option<&'static str> {
        (self.before.is_some() || show.demo.controls().is_empty()).then_some("Walk")
    }

    fn ui(&mut self, ui: &mut Ui, show: &mut Show) {
        if ui.checkbox(&mut self.before.is_some(), "Walk in third person (R)").changed() {
            self.toggle(show);
        }
        ui.add_enabled_ui(self.before.is_none(), |ui| {
            let mut height = self.height(show);
            let step = height * 0.01;
            let field = DragValue::new(&mut height).speed(step).range(1e-6..=1e9).prefix("Height ");
            if ui.add(field).changed() {
                self.height = Some(height);
            }
        });
    }

    fn controls(&self) -> &'static [Control] {
        if self.before.is_some() {
            &[("R", "stop walking")]
        } else {
            &[("R", "walk in third person")]
        }
    }

    fn update(&mut self, _: &Context, _: f64, input: &Input, show: &mut Show) {
        let is_asked = input.was_pressed(Button::KeyR) || input.was_pressed(Button::PadNorth);
        if is_asked && self.title(show).is_some() {
            self.toggle(show);
        }
    }

    fn opened(&mut self, _: &mut Show) {
        *self = Self::default();
    }
}
