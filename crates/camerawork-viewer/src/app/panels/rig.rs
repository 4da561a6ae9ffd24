//! Tunes the running rig, saves it, and follows its file.

use std::path::{Path, PathBuf};

use camerawork::{AnyRig, Input, Rig, World};
use camerawork_files::{Error, RigFile};
use egui::{Align2, Context, Ui};

use super::Panel;
use crate::app::watch::Watch;
use crate::show::Show;

/// The section that tunes the running rig.
#[derive(Default)]
pub struct RigPanel {
    /// Where the next save goes, as typed.
    destination: String,
    /// The file as it was last read or written, for its comments.
    file: Option<RigFile>,
    /// The file whose rig films every show, with a watch on it from the first frame.
    followed: Option<(PathBuf, Option<Watch>)>,
    /// The rig as it was last tuned, and its world, until that is saved.
    tuned: Option<(AnyRig, World)>,
    /// What was tuned is no longer what is running: another show or a newer file has come since.
    is_left_over: bool,
    /// Saving would replace something that has not been read here.
    must_confirm: bool,
    error: Option<String>,
}

impl RigPanel {
    /// A panel that films every show with the rig in a file, and reloads it when it changes.
    pub fn following(path: PathBuf) -> Result<Self, Error> {
        let file = Some(RigFile::load(&path)?);
        Ok(Self {
            destination: path.display().to_string(),
            file,
            followed: Some((path, None)),
            ..Self::default()
        })
    }

    /// A bad edit keeps the last good rig.
    fn reload(&mut self, path: &Path, show: &mut Show) {
        match RigFile::load(path) {
            Ok(file) => {
                self.error = None;
                if self.file.as_ref() != Some(&file) {
                    show.rig = Some(file.rig.clone());
                    self.file = Some(file);
                    self.is_left_over = self.tuned.is_some();
                }
            }
            Err(error) => self.report(&error),
        }
    }

    fn save(&mut self, show: &mut Show, is_confirmed: bool) {
        let world = show.stage.world();
        let Some((rig, world)) =
            self.tuned.clone().or_else(|| Some((show.running_rig()?.clone(), world)))
        else {
            return;
        };
        let path = PathBuf::from(if self.destination.trim().is_empty() {
            DEFAULT_NAME
        } else {
            self.destination.trim()
        });
        let is_known =
            !self.is_left_over && self.file.is_some() && RigFile::load(&path).ok() == self.file;
        self.must_confirm = path.exists() && !is_known && !is_confirmed;
        if self.must_confirm {
            return;
        }
        let mut file = self.file.clone().unwrap_or_else(|| RigFile::new(AnyRig::default()));
        (file.rig, file.world) = (rig, self.file.as_ref().map_or(world, |file| file.world));
        match file.save(&path).and_then(|()| RigFile::load(&path)) {
            Ok(saved) => {
                if let Some(followed) = &mut self.followed {
                    *followed = (path.clone(), None);
                    if self.is_left_over {
                        show.rig = Some(saved.rig.clone());
                    }
                }
                self.destination = path.display().to_string();
                self.file = (self.followed.is_some() || !self.is_left_over).then_some(saved);
                (self.tuned, self.is_left_over, self.error) = (None, false, None);
            }
            Err(error) => self.report(&error),
        }
    }

    fn report(&mut self, error: &Error) {
        eprintln!("error: {error}");
        self.error = Some(error.to_string());
    }

    fn save_row(&mut self, ui: &mut Ui, show: &mut Show) {
        ui.horizontal(|ui| {
            let name = egui::TextEdit::singleline(&mut self.destination).hint_text(DEFAULT_NAME);
            self.must_confirm &= !ui.add(name.desired_width(150.0)).changed();
            let label = if self.must_confirm {
                "Replace it"
            } else if self.tuned.is_some() {
                "Save*"
            } else {
                "Save"
            };
            if ui.button(label).clicked() {
                self.save(show, self.must_confirm);
            }
        });
        if self.must_confirm {
            ui.colored_label(ui.visuals().warn_fg_color, "That file holds something else.");
        }
    }

    /// What has to be seen even while the section is folded.
    fn notices(&mut self, ui: &mut Ui, show: &mut Show) {
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        if self.is_left_over {
            ui.label("The rig that you tuned has been replaced, and is not saved.");
            self.save_row(ui, show);
            if ui.button("Discard it").clicked() {
                (self.tuned, self.is_left_over, self.must_confirm) = (None, false, false);
            }
        } else if ui.button("Dismiss").clicked() {
            self.error = None;
        }
    }
}

const DEFAULT_NAME: &str = "rig.toml";

impl Panel for RigPanel {
    fn title(&self, _: &Show) -> Option<&'static str> {
        Some("Rig")
    }

    fn ui(&mut self, ui: &mut Ui, show: &mut Show) {
        let world = show.stage.world();
        let Some(rig) = show.running_rig().filter(|_| !self.is_left_over) else {
            ui.weak("No rig to tune. Open a game demo, or start with --rig FILE.");
            return;
        };
        if camerawork_egui::inspector(ui, rig, self.file.as_ref().map_or(world, |file| file.world))
        {
            self.tuned = Some((rig.clone(), world));
        }
        if cfg!(target_arch = "wasm32") {
            if ui.button("Copy as TOML").clicked() {
                let mut file = RigFile::new(rig.clone());
                file.world = world;
                match file.to_toml() {
                    Ok(text) => ui.ctx().copy_text(text),
                    Err(cause) => self.error = Some(cause.to_string()),
                }
            }
            self.tuned = None;
        } else {
            self.save_row(ui, show);
        }
    }

    fn update(&mut self, context: &Context, _: &Input, show: &mut Show) {
        if let Some((path, watch)) = &mut self.followed
            && watch
                .get_or_insert_with(|| Watch::start(path.clone(), context.clone()))
                .has_changed()
        {
            let path = path.clone();
            self.reload(&path, show);
        }
        if self.error.is_some() || self.is_left_over {
            let window = egui::Window::new("Rig notices").title_bar(false).resizable(false);
            window
                .anchor(Align2::CENTER_BOTTOM, [0.0, -8.0])
                .show(context, |ui| self.notices(ui, show));
        }
    }

    fn opened(&mut self, show: &mut Show, _: Option<&Path>) {
        match &self.file {
            Some(file) if self.followed.is_some() => {
                let tuned = self.tuned.as_ref().filter(|_| !self.is_left_over);
                show.look_through(None);
                show.rig.insert(tuned.map_or(&file.rig, |(rig, _)| rig).clone()).reset();
            }
            _ if self.tuned.is_some() => self.is_left_over = true,
            _ => self.file = None,
        }
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.tuned.is_some().then_some("the rig's tuning")
    }
}
