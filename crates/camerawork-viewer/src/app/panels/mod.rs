//! The sections of the window's panel.

mod bookmarks;
mod camera;
mod file_slot;
mod rig;
mod walk;
mod watch;

use camerawork::Input;
use camerawork_files::RigFile;

use crate::demos::Control;
use crate::show::Show;
use crate::stage::Lines;
pub use rig::RigPanel;

/// The sections that every window has, from the top. The first starts unfolded.
pub(super) fn standard(following: Option<RigPanel>) -> Vec<Box<dyn Panel>> {
    let rig_first = usize::from(following.is_some());
    let mut panels: Vec<Box<dyn Panel>> = vec![
        Box::new(camera::CameraPanel),
        Box::new(camera::LensPanel),
        Box::new(bookmarks::Bookmarks::default()),
        Box::new(walk::WalkPanel::default()),
        Box::new(following.unwrap_or_default()),
    ];
    panels.rotate_right(rig_first);
    panels
}

/// Something that the user has made.
#[derive(PartialEq)]
pub struct Work {
    /// One word, such as `bookmarks`. It names a draft's file, so a later release must know it.
    pub kind: &'static str,
    pub file: RigFile,
}

/// A section of the panel, and a tool that works on whatever is shown.
#[allow(unused_variables)]
pub trait Panel {
    /// Its heading, or `None` to leave it out for this show.
    fn title(&self, show: &Show) -> Option<&'static str>;

    /// Its widgets, while it is open.
    fn ui(&mut self, ui: &mut egui::Ui, show: &mut Show);

    /// Its keys.
    fn controls(&self) -> &'static [Control] {
        &[]
    }

    /// Whether it has something to say that must be seen even while it is folded.
    fn has_notice(&self) -> bool {
        false
    }

    /// Says that, among the window's messages.
    fn notice(&mut self, ui: &mut egui::Ui) {}

    /// Runs before each frame of the show, of `dt` seconds, whether or not it is open.
    fn update(&mut self, context: &egui::Context, dt: f64, input: &Input, show: &mut Show) {}

    /// Says that another demo or file has been opened.
    fn opened(&mut self, show: &mut Show) {}

    /// What would be lost if the window closed now.
    fn unsaved(&self) -> Vec<Work> {
        Vec::new()
    }

    /// Takes back what was unsaved when an earlier run ended, or returns false if it is another's.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    fn restore(&mut self, kind: &str, file: &RigFile) -> bool {
        false
    }

    /// Adds lines to draw over the scene.
    fn lines(&self, lines: &mut Lines, show: &Show) {}
}
