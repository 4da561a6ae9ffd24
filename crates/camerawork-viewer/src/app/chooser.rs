//! Asks which scene to open.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use egui::{Button, Context, Key, TextEdit, Ui};

/// The system's dialog gives the same answer when it is missing as when it is cancelled.
const NO_ANSWER: &str = if cfg!(target_os = "linux") {
    "Nothing was chosen. If no dialog came up, type the path, or install zenity."
} else {
    "Nothing was chosen."
};

/// A field for a path, which works on any desktop and takes a folder too, and the system's dialog.
#[derive(Default)]
pub(super) struct Chooser {
    is_open: bool,
    wants_focus: bool,
    typed: String,
    dialog: Option<Receiver<Option<PathBuf>>>,
    had_no_answer: bool,
}

impl Chooser {
    pub fn button(&mut self, ui: &mut Ui) {
        let button = ui.add(Button::new("Open…").selected(self.is_open));
        if button.on_hover_text("Or drop a file on the window").clicked() {
            (self.is_open, self.wants_focus, self.had_no_answer) = (!self.is_open, true, false);
        }
    }

    /// Returns a path once one is chosen.
    pub fn ui(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut chosen = None;
        if let Some(answer) = self.dialog.as_ref().and_then(|dialog| dialog.try_recv().ok()) {
            (self.dialog, self.had_no_answer, chosen) = (None, answer.is_none(), answer);
        }
        if self.is_open {
            ui.horizontal(|ui| chosen = self.row(ui).or(chosen.take()));
            if self.had_no_answer {
                ui.label(NO_ANSWER);
            }
        }
        self.is_open &= chosen.is_none();
        chosen
    }

    fn row(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let field = TextEdit::singleline(&mut self.typed).hint_text("A path, then Enter");
        let field = ui.add(field.desired_width(150.0));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if ui.add_enabled(self.dialog.is_none(), Button::new("Browse…")).clicked() {
            (self.dialog, self.had_no_answer) = (Some(browse(ui.ctx().clone())), false);
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // File managers copy a path with quotes round it.
        let path = self.typed.trim().trim_matches(['"', '\'']);
        (is_entered && !path.is_empty()).then(|| path.into())
    }
}

/// The dialog is waited for on a thread of its own, so that the window stays alive.
fn browse(context: Context) -> Receiver<Option<PathBuf>> {
    let dialog = rfd::AsyncFileDialog::new().set_title("Open a scene").pick_file();
    let (sender, answer) = channel();
    std::thread::spawn(move || {
        _ = sender.send(pollster::block_on(dialog).map(PathBuf::from));
        context.request_repaint();
    });
    answer
}
