//! Bookmarks views, flies a rail through them, and saves that as a rig file.

use anyhow::{Result, ensure};
use camerawork::glam::{Vec3, vec3};
use camerawork::{AnyRig, Button, Camera, Ease, Frame, Input, Rail, Rig, Travel, World};
use camerawork_files::RigFile;
use egui::{Context, DragValue, Ui};

use super::file_slot::FileSlot;
use super::{Panel, Work};
use crate::console;
use crate::demos::Control;
use crate::show::{Show, moves_camera};
use crate::stage::Lines;

const KIND: &str = "bookmarks";
const SECONDS_PER_LEG: f64 = 3.0;
const BOOKMARK: Vec3 = vec3(1.0, 0.8, 0.0);

/// Views that the user has marked. They outlast the show, so opening another loses none.
pub struct Bookmarks {
    cameras: Vec<Camera>,
    /// That of the show in which the last one was made.
    world: World,
    /// The pace of the flight, once the user or a file has chosen one.
    travel: Option<Travel>,
    /// Where on the rail a file has the flight start.
    start: f64,
    is_closed: bool,
    flight: Option<Rail>,
    shows_rail: bool,
    slot: FileSlot,
    /// The rail as it was last saved or loaded.
    saved: Option<Rail>,
    /// Loading would drop unsaved bookmarks, and has to be asked for again.
    must_confirm_load: bool,
    message: String,
}

impl Default for Bookmarks {
    fn default() -> Self {
        Self {
            cameras: Vec::new(),
            world: World::default(),
            travel: None,
            start: 0.0,
            is_closed: false,
            flight: None,
            shows_rail: true,
            slot: FileSlot::new("tour.toml"),
            saved: None,
            must_confirm_load: false,
            message: String::new(),
        }
    }
}

impl Bookmarks {
    fn travel(&self) -> Travel {
        let legs = self.cameras.len().saturating_sub(usize::from(!self.is_closed)).max(1);
        let seconds = SECONDS_PER_LEG * legs as f64;
        self.travel.unwrap_or(Travel::Timed { seconds, ease: Ease::InOut })
    }

    fn rail(&self) -> Rail {
        let mut rail = Rail::through_cameras(self.cameras.iter().copied());
        (rail.travel, rail.start) = (self.travel(), self.start);
        if self.is_closed { rail.closed() } else { rail }
    }

    /// Any message withdraws the questions before it.
    fn say(&mut self, message: impl Into<String>) {
        (self.message, self.must_confirm_load) = (message.into(), false);
        self.slot.cancel();
    }

    fn report(&mut self, error: impl std::fmt::Display) {
        console::remark("error", &error);
        self.say(error.to_string());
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
        (self.world, self.shows_rail) = (show.stage.world(), true);
        self.say(format!("Bookmark {}. T flies through them, F6 saves.", self.cameras.len()));
    }

    fn toggle_flight(&mut self) {
        let can_fly = self.cameras.len() > 1;
        self.flight = (self.flight.is_none() && can_fly).then(|| self.rail());
        self.say(if can_fly { "" } else { "A flight needs two bookmarks. B adds one." });
    }

    fn save(&mut self, context: &Context) {
        match self.slot.save(&self.slot.file_of(self.rail(), self.world), context) {
            Ok(true) => {
                self.saved = Some(self.rail());
                let path = self.slot.path().display().to_string();
                self.say(format!(
                    "Saved. To film them: camerawork render SOURCE --rig {path} --duration S"
                ));
            }
            Ok(false) => self.message = self.slot.question().unwrap_or_default(),
            Err(error) => self.report(error),
        }
    }

    fn load(&mut self) -> Result<()> {
        let path = self.slot.path();
        let (file, path) = (RigFile::load(&path)?, path.display());
        ensure!(
            rail_in(&file).is_some(),
            "{path}: it must hold one rail through cameras, and no more"
        );
        if self.must_confirm_load || self.unsaved().is_empty() {
            self.take(&file);
            (self.saved, self.slot.known) = (Some(self.rail()), Some(file));
            self.say(format!("Loaded {path}. T flies through its bookmarks."));
        } else {
            self.say("These bookmarks are not saved. Load again to drop them.");
            self.must_confirm_load = true;
        }
        Ok(())
    }

    /// Takes a file's bookmarks in place of its own, and returns whether there are any.
    fn take(&mut self, file: &RigFile) -> bool {
        let Some(rail) = rail_in(file) else { return false };
        let moved = |&camera: &Camera| Camera {
            pose: camera.pose.moved_to(camera.pose.position + rail.offset),
            ..camera
        };
        self.cameras = rail.course.cameras().iter().map(moved).collect();
        (self.world, self.is_closed) = (file.world, rail.course.path().is_closed());
        (self.start, self.travel, self.flight, self.shows_rail) = (rail.start, None, None, true);
        // The usual pace goes on growing with each bookmark.
        self.travel = Some(rail.travel).filter(|&travel| travel != self.travel());
        true
    }

    fn list(&mut self, ui: &mut Ui, show: &mut Show) {
        let mut removed = None;
        for (index, &camera) in self.cameras.iter().enumerate() {
            ui.horizontal(|ui| {
                let place = ui.button(format!("{}  {:.1}", index + 1, camera.pose.position));
                if place.on_hover_text("Go there").clicked() {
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

fn rail_in(file: &RigFile) -> Option<&Rail> {
    let [AnyRig::Rail(rail)] = file.rig.parts() else { return None };
    Some(rail).filter(|rail| !rail.course.cameras().is_empty())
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
            ui.checkbox(&mut self.shows_rail, "Show");
        });
        self.list(ui, show);
        ui.horizontal(|ui| {
            if let Travel::Timed { mut seconds, ease } = self.travel() {
                let field = DragValue::new(&mut seconds).range(0.1..=3600.0).speed(0.1);
                ui.label("Flight");
                if ui.add(field.clamp_existing_to_range(false).suffix(" s")).changed() {
                    self.travel = Some(Travel::Timed { seconds, ease });
                }
            }
            ui.checkbox(&mut self.is_closed, "Loop");
        });
        ui.horizontal(|ui| {
            if self.slot.row(ui, "Save (F6)", !self.cameras.is_empty()) {
                self.save(ui.ctx());
            }
            if !cfg!(target_arch = "wasm32") && ui.button("Load").clicked() {
                self.load().unwrap_or_else(|error| self.report(error));
            }
        });
    }

    fn controls(&self) -> &'static [Control] {
        &[("B  T  F6", "bookmark; fly through them; save")]
    }

    fn has_notice(&self) -> bool {
        !self.message.is_empty()
    }

    fn notice(&mut self, ui: &mut Ui) {
        ui.label(&self.message);
        if ui.button("Dismiss").clicked() {
            self.say("");
        }
    }

    fn update(&mut self, context: &Context, dt: f64, input: &Input, show: &mut Show) {
        if input.was_pressed(Button::KeyB) {
            self.add(show);
        }
        if input.was_pressed(Button::KeyT) {
            self.toggle_flight();
        }
        if input.was_pressed(Button::F6) && !self.cameras.is_empty() {
            self.save(context);
        }
        self.flight.take_if(|rail| {
            rail.is_finished() || moves_camera(input) || input.was_pressed(Button::Home)
        });
        if let Some(rail) = &mut self.flight {
            let frame = Frame::new(dt, show.viewport()).with_world(show.stage.world());
            show.explore_from(rail.update(&frame));
            context.request_repaint();
        }
    }

    /// Their markers mean nothing in another scene.
    fn opened(&mut self, _: &mut Show) {
        (self.flight, self.shows_rail) = (None, false);
    }

    fn unsaved(&self) -> Vec<Work> {
        let rail = (!self.cameras.is_empty()).then(|| self.rail());
        let rail = rail.filter(|rail| self.saved.as_ref() != Some(rail));
        Vec::from_iter(
            rail.map(|rail| Work { kind: KIND, file: self.slot.file_of(rail, self.world) }),
        )
    }

    fn restore(&mut self, kind: &str, file: &RigFile) -> bool {
        let is_taken = kind == KIND && self.take(file);
        if is_taken {
            self.say("The bookmarks that were not saved last time are back. F6 saves them.");
        }
        is_taken
    }

    fn lines(&self, lines: &mut Lines, show: &Show) {
        if self.flight.is_none() && self.shows_rail {
            let frame = Frame::new(0.0, show.viewport());
            let rail = self.rail();
            // As markers they are all one size, which suits the length of the rail.
            let size = rail.course.path().length() / (4 * self.cameras.len().max(1)) as f64;
            // From its own place, a marker would be a frame round the picture.
            let eye = show.camera().pose.position;
            for camera in self.cameras.iter().filter(|camera| camera.pose.position != eye) {
                let focus =
                    if size > 0.0 { size.min(camera.lens.focus) } else { camera.lens.focus / 4.0 };
                let marker = Camera { lens: camera.lens.with_focus(focus), ..*camera };
                lines.camera(&marker, &frame, BOOKMARK);
            }
            lines.rail(&rail);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loading_asks_before_it_drops_bookmarks_and_keeps_the_pace_of_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tour.toml");
        let at = |x| Camera {
            pose: camerawork::Pose::default().moved_to([x, 0.0, 0.0]),
            ..Camera::default()
        };
        let tour = Rail::through_cameras([at(1.0), at(2.0)]).speed(0.25).closed();
        RigFile::new(tour).save(&path).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();

        let mut panel = Bookmarks { cameras: vec![at(9.0)], ..Bookmarks::default() };
        assert!(panel.load().is_err());
        panel.slot.name = path.display().to_string();
        panel.load().unwrap();
        assert_eq!(panel.cameras, [at(9.0)]);
        panel.load().unwrap();
        assert!(panel.cameras.len() == 2 && panel.unsaved().is_empty());
        panel.save(&Context::default());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}
