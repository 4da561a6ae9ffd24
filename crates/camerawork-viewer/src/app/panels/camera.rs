//! The choice of camera, and its lens.

use egui::{ComboBox, DragValue, Slider, Ui};

use super::Panel;
use crate::show::Show;
use crate::stage::Handling;

pub struct CameraPanel;

impl Panel for CameraPanel {
    fn title(&self, _: &Show) -> Option<&'static str> {
        Some("Camera")
    }

    fn ui(&mut self, ui: &mut Ui, show: &mut Show) {
        ui.horizontal(|ui| {
            if ui.selectable_label(!show.is_exploring(), "Its own").clicked() {
                show.look_through(show.stage.camera);
            }
            for &handling in Handling::ALL {
                let is_on = show.is_exploring() && show.stage.handling == handling;
                if ui.selectable_label(is_on, format!("{handling:?}")).clicked() {
                    show.explore(handling);
                }
            }
        });
        choose_camera(ui, show);
        ui.horizontal(|ui| {
            let step = show.stage.speed * 0.01;
            ui.label("Speed");
            ui.add(DragValue::new(&mut show.stage.speed).speed(step).range(1e-9..=1e12));
            ui.checkbox(&mut show.stage.playing, "Play");
            if ui.checkbox(&mut show.frozen.is_some(), "Freeze").changed() {
                show.toggle_frozen();
            }
        });
        ui.checkbox(&mut show.stage.has_shadows, "Shadows");
    }
}

fn choose_camera(ui: &mut Ui, show: &mut Show) {
    let cameras = &show.stage.scenery.scene().cameras;
    if cameras.is_empty() {
        return;
    }
    let name = |index: Option<usize>| match index {
        Some(index) => format!("{index}  {}", cameras[index].name.as_deref().unwrap_or("camera")),
        None => "The whole scene".into(),
    };
    let mut chosen = None;
    ComboBox::from_id_salt("camera")
        .truncate()
        .width(200.0)
        .selected_text(name(show.stage.camera))
        .show_ui(ui, |ui| {
            for index in [None].into_iter().chain((0..cameras.len()).map(Some)) {
                if ui.selectable_label(index == show.stage.camera, name(index)).clicked() {
                    chosen = Some(index);
                }
            }
        });
    if let Some(index) = chosen {
        show.look_through(index);
    }
}

pub struct LensPanel;

impl Panel for LensPanel {
    fn title(&self, _: &Show) -> Option<&'static str> {
        Some("Lens")
    }

    fn ui(&mut self, ui: &mut Ui, show: &mut Show) {
        let mut before = show.camera().lens;
        if let Some(view) = show.views().unwrap_or_default().first()
            && !show.orthographic
        {
            // The planes in use, which may have been fitted to the scene.
            (before.near, before.far) = (view.camera().lens.near, view.camera().lens.far);
        }
        let mut lens = before;
        if camerawork_egui::lens_panel(ui, &mut lens, show.viewport()) {
            show.stage.fits_clip_planes &= (lens.near, lens.far) == (before.near, before.far);
            show.set_lens(lens);
        }
        ui.checkbox(&mut show.stage.fits_clip_planes, "Fit near and far to the scene");
        ui.checkbox(&mut show.orthographic, "Orthographic");
        ui.add(
            Slider::new(&mut show.keep_verticals, 0.0..=1.0)
                .show_value(false)
                .text("Keep verticals"),
        );
    }
}
