//! Asks before the window closes on unsaved work.

use egui::{Context, Id, Modal, ViewportCommand};

use super::App;
use super::panels::Work;

/// How far a request to close has got.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Closing {
    No,
    Asking,
    Confirmed,
}

impl App {
    /// What the user has made and has neither saved nor given up.
    pub(super) fn unsaved(&self) -> Vec<Work> {
        let panels = self.panels.iter().filter(|_| self.closing != Closing::Confirmed);
        panels.flat_map(|panel| panel.unsaved()).collect()
    }

    pub(super) fn hold_back_closing(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.unsaved().is_empty() {
            use ViewportCommand::{CancelClose, Focus, Minimized};
            for command in [CancelClose, Minimized(false), Focus] {
                context.send_viewport_cmd(command);
            }
            self.closing = Closing::Asking;
        }
    }

    pub(super) fn ask_before_closing(&mut self, context: &Context) {
        if self.closing != Closing::Asking {
            return;
        }
        let mut kinds: Vec<&str> = self.unsaved().iter().map(|work| work.kind).collect();
        kinds.dedup();
        self.reader.router.wants_grab = false;
        let modal = Modal::new(Id::unique("closing")).show(context, |ui| {
            ui.label(format!("Not saved: the {}.", kinds.join(" and the ")));
            let buttons =
                |ui: &mut egui::Ui| ["Go back", "Close anyway"].map(|text| ui.button(text));
            ui.horizontal(buttons).inner.map(|button| button.clicked())
        });
        let [goes_back, closes] = modal.inner;
        if closes || kinds.is_empty() {
            self.closing = Closing::Confirmed;
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if goes_back || modal.should_close() {
            (self.closing, self.shows_panels) = (Closing::No, true);
        }
    }

    /// A page cannot hold back its closing. It can have the browser ask: see `web/index.html`.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn keep_unsaved_work(&mut self, _: &Context) {
        if let Some(page) = web_sys::window().and_then(|it| it.document()?.document_element()) {
            _ = page.toggle_attribute_with_force("data-unsaved", !self.unsaved().is_empty());
        }
    }
}
