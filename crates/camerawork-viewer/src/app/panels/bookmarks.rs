//! Bookmarks views, flies a rail through them, and saves that as a rig file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use camerawork::glam::{Vec3, vec3};
use camerawork::{AnyRig, Button, Camera, Frame, Input, Rail, Rig, Travel, World};
use camerawork_files::RigFile;
use egui::{Context, DragValue, Ui};

use super::Panel;
use crate::show::{Show, moves_camera};
use crate::stage::Lines;

const DEFAULT_NAME: &str = "tour.toml";
const SECONDS_PER_LEG: f64 = 3.0;
const BOOKMARK: Vec3 = vec3(1.0, 0.8, 0.0);

/// Views that the user has marked. They outlast the show, so opening another loses none.
#[derive(Default)]
pub struct Bookmarks {
    cameras: Vec<Camera>,
    /// That of the show in which the last one was made.
    world: World,
    /// The length of the whole flight, once the user has chosen one.
    seconds: Option<f64>,
    is_closed: bool,
    flight: Option<Rail>,
    hides_rail: bool,
    /// Where the next save goes, as typed.
    name: String,
    /// The rail as it was last saved or loaded, and its file.
    kept: Option<(Rail, RigFile)>,
    /// The button, of Save and Load, that would lose something and has to be pressed again.
    confirming: Option<&'static str>,
    message: String,
}

impl Bookmarks {
    fn seconds(&self) -> f64 {
        let legs = self.cameras.len().saturating_sub(usize::from(!self.is_closed)).max(1);
        self.seconds.unwrap_or(SECONDS_PER_LEG * legs as f64)
    }

    fn rail(&self) -> Rail {
        let rail = Rail::through_cameras(self.cameras.iter().copied()).lasting(self.seconds());
        if self.is_closed { rail.closed() } else { rail }
    }

    fn add(&mut self, show: &Show) {
        let Some(view) = show.views().unwrap_or_default().into_iter().next() else { return };
        let mut camera = *view.camera();
        // Planes that were fitted to the scene from one place would cut into it from the next.
        if show.stage.fits_clip_planes && camera.lens.flatness() == 0.0 {
            let (_, radius) = show.stage.scenery.sphere();
            (camera.lens.near, camera.lens.far) = (camera.lens.near.min(radius / 1000.0), None);
        }
        self.cameras.push(camera);
        (self.world, self.confirming) = (show.stage.world(), None);
        self.message = format!("Bookmark {}. T flies through them, F6 saves.", self.cameras.len());
    }

    fn toggle_flight(&mut self) {
        self.flight = (self.flight.is_none() && self.cameras.len() > 1).then(|| self.rail());
        (self.message, self.confirming) = (String::new(), None);
    }

    fn path(&self) -> PathBuf {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAME).into()
    }

    /// The file of a rail, with the comments of the one that was last saved or loaded.
    fn file(&self) -> RigFile {
        let kept = self.kept.as_ref().map(|(_, file)| file.clone());
        let mut file = kept.unwrap_or_else(|| RigFile::new(AnyRig::default()));
        (file.rig, file.world) = (self.rail().into(), self.world);
        file
    }

    fn save(&mut self, path: &Path) -> Result<String> {
        self.file().save(path)?;
        self.kept = Some((self.rail(), RigFile::load(path)?));
        let (path, seconds) = (path.display(), self.seconds());
        Ok(format!(
            "Saved. To film it, add --rig {path} --duration {seconds} to `camerawork render`."
        ))
    }

    fn load(&mut self, path: &Path) -> Result<String> {
        let file = RigFile::load(path)?;
        let rail = match file.rig.parts() {
            [AnyRig::Rail(rail)] if !rail.course.cameras().is_empty() => rail,
            _ => {
                bail!("{}: it must hold one rail through cameras, and nothing else", path.display())
            }
        };
        let moved = |&camera: &Camera| Camera {
            pose: camera.pose.moved_to(camera.pose.position + rail.offset),
            ..camera
        };
        self.cameras = rail.course.cameras().iter().map(moved).collect();
        (self.world, self.is_closed) = (file.world, rail.course.path().is_closed());
        self.seconds =
            if let Travel::Timed { seconds, .. } = rail.travel { Some(seconds) } else { None };
        self.kept = Some((self.rail(), file));
        Ok(format!("Loaded {}.", path.display()))
    }

    /// Runs a button's action, unless that `would` lose something and it is the first press.
    fn press(
        &mut self,
        button: &'static str,
        would: Option<&str>,
        action: fn(&mut Self, &Path) -> Result<String>,
    ) {
        let is_confirmed = self.confirming.take() == Some(button);
        self.message = match would.filter(|_| !is_confirmed) {
            Some(would) => {
                self.confirming = Some(button);
                format!("That would {would}. Press {button} again to do it.")
            }
            None => action(self, &self.path()).unwrap_or_else(|error| format!("{error:#}")),
        };
    }

    fn press_save(&mut self) {
        let path = self.path();
        let is_ours = self
            .kept
            .as_ref()
            .is_some_and(|(_, kept)| RigFile::load(&path).is_ok_and(|file| file == *kept));
        self.press(
            "Save",
            (path.exists() && !is_ours).then_some("replace another file"),
            Self::save,
        );
    }

    fn file_row(&mut self, ui: &mut Ui) {
        let name = egui::TextEdit::singleline(&mut self.name).hint_text(DEFAULT_NAME);
        if ui.add(name.desired_width(120.0)).changed() {
            self.confirming = None;
        }
        if ui.add_enabled(!self.cameras.is_empty(), egui::Button::new("Save (F6)")).clicked() {
            self.press_save();
        }
        if ui.button("Load").clicked() {
            self.press(
                "Load",
                self.unsaved().map(|_| "drop bookmarks that are not saved"),
                Self::load,
            );
        }
    }

    fn list(&mut self, ui: &mut Ui, show: &mut Show) {
        let mut removed = None;
        for (index, &camera) in self.cameras.iter().enumerate() {
            ui.horizontal(|ui| {
                if ui
                    .button(format!("{}  {:.1}", index + 1, camera.pose.position))
                    .on_hover_text("Go there")
                    .clicked()
                {
                    self.flight = None;
                    show.explore_from(camera);
                }
                if ui.small_button("Remove").clicked() {
                    removed = Some(index);
                }
            });
        }
        removed.map(|index| self.cameras.remove(index));
    }
}

impl Panel for Bookmarks {
    fn title(&self, _: &Show) -> Option<&'static str> {
        Some("Bookmarks")
    }

    fn ui(&mut self, ui: &mut Ui, show: &mut Show) {
        ui.horizontal(|ui| {
            if ui.button("Add (B)").clicked() {
                self.add(show);
            }
            let fly = egui::Button::new(if self.flight.is_some() { "Stop (T)" } else { "Fly (T)" });
            if ui.add_enabled(self.cameras.len() > 1, fly).clicked() {
                self.toggle_flight();
            }
            self.hides_rail ^= ui.checkbox(&mut !self.hides_rail, "Show").changed();
        });
        self.list(ui, show);
        ui.horizontal(|ui| {
            let mut seconds = self.seconds();
            if ui
                .add(DragValue::new(&mut seconds).range(0.1..=3600.0).speed(0.1).suffix(" s"))
                .changed()
            {
                self.seconds = Some(seconds);
            }
            ui.checkbox(&mut self.is_closed, "Loop");
        });
        if !cfg!(target_arch = "wasm32") {
            ui.horizontal(|ui| self.file_row(ui));
        } else if ui.button("Copy as TOML").clicked() {
            match self.file().to_toml() {
                Ok(text) => ui.ctx().copy_text(text),
                Err(cause) => self.message = cause.to_string(),
            }
        }
    }

    fn update(&mut self, context: &Context, input: &Input, show: &mut Show) {
        if input.was_pressed(Button::KeyB) {
            self.add(show);
        }
        if input.was_pressed(Button::KeyT) {
            self.toggle_flight();
        }
        if input.was_pressed(Button::F6)
            && !self.cameras.is_empty()
            && !cfg!(target_arch = "wasm32")
        {
            self.press_save();
        }
        if !self.message.is_empty() {
            let window = egui::Window::new("Bookmark notices").title_bar(false).resizable(false);
            window.anchor(egui::Align2::CENTER_TOP, [0.0, 8.0]).show(context, |ui| {
                ui.label(&self.message);
                if ui.button("Dismiss").clicked() {
                    (self.message, self.confirming) = (String::new(), None);
                }
            });
        }
        self.flight.take_if(|rail| {
            rail.is_finished() || moves_camera(input) || input.was_pressed(Button::Home)
        });
        if let Some(rail) = &mut self.flight {
            let dt = context.input(|input| f64::from(input.stable_dt));
            show.explore_from(
                rail.update(&Frame::new(dt, show.viewport()).with_world(show.stage.world())),
            );
            context.request_repaint();
        }
    }

    fn opened(&mut self, _: &mut Show, _: Option<&Path>) {
        self.flight = None;
    }

    fn unsaved(&self) -> Option<&'static str> {
        let is_kept = self.cameras.is_empty()
            || self.kept.as_ref().is_some_and(|(rail, _)| *rail == self.rail());
        (!is_kept).then_some("the bookmarks")
    }

    fn lines(&self, lines: &mut Lines, show: &Show) {
        if self.flight.is_none() && !self.hides_rail {
            let frame = Frame::new(0.0, show.viewport());
            let rail = self.rail();
            // As markers they are all one size, which suits the length of the rail.
            let size = rail.course.path().length() / (4 * self.cameras.len().max(1)) as f64;
            for camera in &self.cameras {
                let focus =
                    if size > 0.0 { size.min(camera.lens.focus) } else { camera.lens.focus / 4.0 };
                lines.camera(
                    &Camera { lens: camera.lens.with_focus(focus), ..*camera },
                    &frame,
                    BOOKMARK,
                );
            }
            lines.rail(&rail);
        }
    }
}
