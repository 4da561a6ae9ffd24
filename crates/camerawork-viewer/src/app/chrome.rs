//! What floats over the picture: the panel, the list of controls, and messages.

use egui::{Align2, CollapsingHeader, Context, Ui, Window};

use super::App;
use crate::demos::DEMOS;

/// In points.
const MARGIN: f32 = 8.0;
/// Text wraps at these. Left to itself, a window would keep the width that it last had.
const PANEL_WIDTH: f32 = 230.0;
const MESSAGE_WIDTH: f32 = 360.0;

impl App {
    pub(super) fn chrome(&mut self, context: &Context) {
        let (room, style) = (context.content_rect().size(), context.global_style());
        let frame = egui::Frame::window(&style).multiply_with_opacity(0.92);
        // A grabbed cursor is hidden, and must not press anything.
        let is_free = !self.reader.router.wants_grab;
        let window = |title: &str, corner: Align2| {
            let window = Window::new(title).anchor(corner, corner.to_sign() * -MARGIN);
            window.frame(frame).resizable(false).interactable(is_free)
        };
        if self.shows_panels {
            let is_roomy = room.x >= 720.0 && room.y >= 400.0;
            let panel = window("camerawork", Align2::LEFT_TOP).default_width(PANEL_WIDTH);
            panel.default_open(is_roomy).show(context, |ui| {
                let height = (room.y - 70.0).max(40.0);
                let area =
                    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                area.show(ui, |ui| self.panel(ui));
            });
            let controls = window("Controls", Align2::RIGHT_BOTTOM).default_open(is_roomy);
            controls.default_size([270.0, 0.0]).show(context, |ui| self.list_controls(ui));
        }
        let has_notice = self.panels.iter().any(|panel| panel.has_notice());
        if self.loading.is_some() || self.error.is_some() || has_notice {
            let messages = window("Messages", Align2::CENTER_TOP).title_bar(false);
            messages.show(context, |ui| self.messages(ui));
        }
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.set_max_width(PANEL_WIDTH);
        ui.horizontal(|ui| {
            #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
            self.chooser.button(ui);
            ui.menu_button("Demos", |ui| {
                for (index, (name, _)) in DEMOS.iter().enumerate() {
                    if ui.button(*name).clicked() {
                        self.open_demo(index);
                    }
                }
            });
            ui.add(egui::Label::new(&self.name).truncate());
        });
        #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
        if let Some(path) = self.chooser.ui(ui) {
            self.open_file(path);
        }
        let scene = self.show.stage.scenery.scene();
        let drawn = self.canvas.as_ref().map_or(0, |canvas| canvas.drawn);
        ui.label(format!("{drawn} drawn, {} culled", scene.instances.len().saturating_sub(drawn)));
        if let Some(hit) = self.show.picked
            && let Some(instance) = scene.instances.get(hit.instance)
        {
            let name = instance.name.as_deref().unwrap_or("object");
            ui.label(format!("Picked {name} ({}) at {:.2}", hit.instance, hit.point));
        }
        if !scene.warnings.is_empty() {
            ui.collapsing(format!("Warnings: {}", scene.warnings.len()), |ui| {
                for warning in &scene.warnings {
                    ui.colored_label(ui.visuals().warn_fg_color, warning);
                }
            });
        }
        self.show.demo.panel(ui, &mut self.show.stage);
        for (index, panel) in self.panels.iter_mut().enumerate() {
            if let Some(title) = panel.title(&self.show) {
                let section = CollapsingHeader::new(title).default_open(index == 0);
                section.show_unindented(ui, |ui| panel.ui(ui, &mut self.show));
            }
        }
        CollapsingHeader::new("Frame rate").show_unindented(ui, |ui| self.pacing.ui(ui));
    }

    fn messages(&mut self, ui: &mut Ui) {
        ui.set_max_width(
            MESSAGE_WIDTH.min(ui.ctx().content_rect().width() - 4.0 * MARGIN).max(1.0),
        );
        if let Some(loading) = &self.loading {
            let bar = egui::ProgressBar::new(loading.progress.fraction());
            ui.add(bar.text(loading.path.file_name().unwrap_or_default().to_string_lossy()));
            if ui.button("Cancel").clicked() {
                self.loading = None;
            }
        }
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
            if ui.button("Dismiss").clicked() {
                self.error = None;
            }
        }
        self.panels
            .iter_mut()
            .filter(|panel| panel.has_notice())
            .for_each(|panel| panel.notice(ui));
    }
}
