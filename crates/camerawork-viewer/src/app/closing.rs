//! Asks before the window closes on unsaved work.

use egui::{Context, Id, Modal, ViewportCommand};

use super::App;

/// How far a request to close has got.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Closing {
    #[default]
    No,
    Asking,
    Confirmed,
}

impl App {
    pub(super) fn guard_unsaved_work(&mut self, context: &Context) {
        let unsaved: Vec<&str> = self.panels.iter().filter_map(|panel| panel.unsaved()).collect();
        let is_requested = context.input(|input| input.viewport().close_requested());
        if is_requested && !unsaved.is_empty() && self.closing != Closing::Confirmed {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.closing = Closing::Asking;
        }
        if self.closing != Closing::Asking {
            return;
        }
        self.reader.router.wants_grab = false;
        Modal::new(Id::unique("closing")).show(context, |ui| {
            ui.label(format!("Not saved: {}.", unsaved.join(" and ")));
            ui.horizontal(|ui| {
                if ui.button("Go back").clicked() {
                    (self.closing, self.shows_panels) = (Closing::No, true);
                }
                if ui.button("Close anyway").clicked() {
                    self.closing = Closing::Confirmed;
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
            });
        });
    }
}
