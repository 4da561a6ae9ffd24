//! The sections of the window's panel.

mod bookmarks;
mod camera;
mod rig;
mod walk;

use camerawork::Input;

use crate::show::Show;
use crate::stage::Lines;
pub use rig::RigPanel;

/// The sections that every window has, from the top.
pub(super) fn standard() -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(camera::CameraPanel),
        Box::new(camera::LensPanel),
        Box::new(bookmarks::Bookmarks::default()),
        Box::new(walk::WalkPanel::default()),
        Box::new(RigPanel::default()),
    ]
}

/// A section of the panel, and a tool that works on whatever is shown.
pub trait Panel {
    /// Its heading, or `None` to leave it out for this show.
    fn title(&self, show: &Show) -> Option<&'static str>;

    /// Its widgets, while it is open.
    fn ui(&mut self, ui: &mut egui::Ui, show: &mut Show);

    /// Runs before each frame of the show, whether or not it is open.
    fn update(&mut self, context: &egui::Context, input: &Input, show: &mut Show) {
        let _ = (context, input, show);
    }

    /// Says that another demo or file has been opened, with the file's path.
    fn opened(&mut self, show: &mut Show, path: Option<&std::path::Path>) {
        let _ = (show, path);
    }

    /// What would be lost if the window closed now, such as `the bookmarks`.
    fn unsaved(&self) -> Option<&'static str> {
        None
    }

    /// Adds lines to draw over the scene.
    fn lines(&self, lines: &mut Lines, show: &Show) {
        let _ = (lines, show);
    }
}
