//! Tunes the running rig, saves it, and follows its file.

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use camerawork::{AnyRig, Input, Rig};
use camerawork_files::{Error, RigFile};
use egui::{Context, Ui};

use super::file_slot::FileSlot;
use super::watch::Watch;
use super::{Panel, Work};
use crate::console;
use crate::show::Show;

const DEFAULT_NAME: &str = "rig.toml";
const KIND: &str = "tuning";

/// The section that tunes the running rig.
pub struct RigPanel {
    slot: FileSlot,
    /// The file whose rig films every show.
    followed: Option<Watch>,
    /// The running rig as it was last tuned, until that is saved.
    tuned: Option<RigFile>,
    /// Unsaved tuning of rigs that no longer run: another show or a newer file has come since.
    left_over: Vec<(RigFile, FileSlot)>,
    error: Option<String>,
}

impl Default for RigPanel {
    fn default() -> Self {
        let slot = FileSlot::new(DEFAULT_NAME);
        Self { slot, followed: None, tuned: None, left_over: Vec::new(), error: None }
    }
}

impl RigPanel {
    /// A panel that films every show with the rig in a file, and reloads it when it changes.
    #[cfg_attr(any(target_arch = "wasm32", target_os = "android"), allow(dead_code))]
    pub fn following(path: PathBuf) -> Result<Self, Error> {
        let mut panel = Self::default();
        (panel.slot.name, panel.slot.known) =
            (path.display().to_string(), Some(RigFile::load(&path)?));
        Ok(Self { followed: Some(Watch::new(path)), ..panel })
    }

    /// A bad edit keeps the last good rig.
    fn reload(&mut self, path: &Path, show: &mut Show) {
        let Some(file) = checked(RigFile::load(path), &mut self.error) else { return };
        if self.slot.known.as_ref() != Some(&file) {
            show.rig = Some(file.rig.clone());
            self.slot.known = Some(file);
            self.set_tuning_aside();
        }
    }

    fn set_tuning_aside(&mut self) {
        self.left_over.extend(self.tuned.take().map(|file| (file, FileSlot::new(DEFAULT_NAME))));
    }

    fn save(&mut self, file: &RigFile, context: &Context) {
        if checked(self.slot.save(file, context), &mut self.error) == Some(true) {
            self.tuned = None;
            self.followed = self.followed.as_ref().map(|_| Watch::new(self.slot.path()));
        }
    }
}

/// Keeps an error to be shown, until something succeeds.
fn checked<T>(outcome: Result<T, Error>, error: &mut Option<String>) -> Option<T> {
    *error = outcome.as_ref().err().map(Error::to_string);
    error.iter().for_each(|error| console::remark("error", error));
    outcome.ok()
}

/// Shows a slot with its question, and returns whether to save.
fn save_row(ui: &mut Ui, slot: &mut FileSlot, label: &str) -> bool {
    let is_pressed = ui.horizontal(|ui| slot.row(ui, label, true)).inner;
    if let Some(question) = slot.question() {
        ui.colored_label(ui.visuals().warn_fg_color, question);
    }
    is_pressed
}

fn has_same_parts(rig: &AnyRig, other: &AnyRig) -> bool {
    rig.parts().iter().map(discriminant).eq(other.parts().iter().map(discriminant))
}

impl Panel for RigPanel {
    fn title(&self, _: &Show) -> Option<&'static str> {
        Some("Rig")
    }

    fn ui(&mut self, ui: &mut Ui, show: &mut Show) {
        let world = self.slot.known.as_ref().map_or(show.stage.world(), |file| file.world);
        let Some(rig) = show.running_rig() else {
            ui.weak("No rig to tune here. Try the chase demo, or start with --rig FILE.");
            return;
        };
        if ui.indent("rig", |ui| camerawork_egui::inspector(ui, rig, world)).inner {
            self.tuned = Some(self.slot.file_of(rig.clone(), world));
        }
        if save_row(ui, &mut self.slot, if self.tuned.is_some() { "Save*" } else { "Save" }) {
            self.save(&self.slot.file_of(rig.clone(), world), ui.ctx());
        }
    }

    fn has_notice(&self) -> bool {
        self.error.is_some() || !self.left_over.is_empty()
    }

    fn notice(&mut self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
            if ui.button("Dismiss").clicked() {
                self.error = None;
            }
        }
        self.left_over.retain_mut(|(file, slot)| {
            ui.label("A rig that you tuned is no longer running, and is not saved.");
            let is_saved = save_row(ui, slot, "Save")
                && checked(slot.save(file, ui.ctx()), &mut self.error) == Some(true);
            !(ui.button("Discard it").clicked() || is_saved)
        });
    }

    fn update(&mut self, context: &Context, _: f64, _: &Input, show: &mut Show) {
        if let Some(path) = self.followed.as_mut().and_then(|watch| watch.changed(context)) {
            self.reload(&path, show);
        }
        // A demo may change to another of its rigs, and a walk may end.
        if let Some(tuned) = &self.tuned
            && !show.running_rig().is_some_and(|rig| has_same_parts(rig, &tuned.rig))
        {
            self.set_tuning_aside();
        }
    }

    fn opened(&mut self, show: &mut Show) {
        let file = self.tuned.as_ref().or(self.slot.known.as_ref());
        if let Some(file) = file.filter(|_| self.followed.is_some()) {
            show.look_through(None);
            show.rig.insert(file.rig.clone()).reset();
        } else {
            self.set_tuning_aside();
            self.slot = FileSlot::new(DEFAULT_NAME);
        }
    }

    fn unsaved(&self) -> Vec<Work> {
        let files = self.left_over.iter().map(|(file, _)| file).chain(&self.tuned);
        files.map(|file| Work { kind: KIND, file: file.clone() }).collect()
    }

    fn restore(&mut self, kind: &str, file: &RigFile) -> bool {
        self.left_over.extend((kind == KIND).then(|| (file.clone(), FileSlot::new(DEFAULT_NAME))));
        kind == KIND
    }
}

#[cfg(test)]
mod tests {
    use camerawork::Button;

    use super::*;

    #[test]
    fn tuning_outlasts_a_change_of_rig_and_of_demo() {
        let (_, chase) = crate::demos::DEMOS.iter().find(|demo| demo.0 == "chase").unwrap();
        let (mut panel, mut show) = (RigPanel::default(), Show::new(chase()));
        let tune = |panel: &mut RigPanel, show: &mut Show| {
            panel.tuned = Some(RigFile::new(show.running_rig().unwrap().clone()));
            panel.update(&Context::default(), 0.0, &Input::IDLE, show);
        };
        tune(&mut panel, &mut show);
        assert!(!panel.has_notice());
        let mut input = Input::IDLE;
        input.press(Button::KeyC);
        show.step(0.1, show.viewport(), &input);
        panel.update(&Context::default(), 0.0, &Input::IDLE, &mut show);
        tune(&mut panel, &mut show);
        panel.opened(&mut Show::new(chase()));
        let parts: Vec<_> =
            panel.unsaved().iter().map(|work| work.file.rig.parts().len()).collect();
        assert!(panel.has_notice() && parts == [4, 3]);
    }
}
