//! Changes what the window shows.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::App;
use super::loading::Loading;
use crate::demos::DEMOS;
use crate::show::Show;

/// How often a progress bar moves.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// With no graphics card, a larger scene opens with its shadows off: they triple a frame's time.
const MOST_SOFTWARE_CASTERS: usize = 50_000;

impl App {
    /// Shows the demo with this index in [`DEMOS`].
    pub fn open_demo(&mut self, index: usize) {
        let (name, open) = DEMOS[index];
        self.loading = None;
        self.present(Show::new(open()), name, None);
    }

    /// Starts to load a file. The scene that is open stays until it is ready, or if it is broken.
    pub fn open_file(&mut self, path: PathBuf) {
        self.loading = Some(Loading::start(path));
    }

    /// Shows something that is ready, under a name, and with the path of its file if it has one.
    pub fn present(&mut self, show: Show, name: &str, path: Option<&Path>) {
        if let Err(error) = self.canvas.set_scene(show.stage.scenery.scene()) {
            return self.report(&error.context(name.to_owned()));
        }
        (self.show, self.name, self.error) = (show, name.to_owned(), None);
        let is_large = self.show.stage.scenery.scene().instances.len() > MOST_SOFTWARE_CASTERS;
        self.show.stage.has_shadows &= !(is_large && self.canvas.is_software());
        for panel in &mut self.panels {
            panel.opened(&mut self.show, path);
        }
    }

    /// Opens a dialog, on a thread of its own so that the window stays alive.
    #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
    pub(super) fn ask_for_file(&self, context: &egui::Context) {
        let dialog = rfd::AsyncFileDialog::new().set_title("Open a scene").pick_file();
        let (chosen, context) = (self.chosen.0.clone(), context.clone());
        std::thread::spawn(move || {
            if let Some(file) = pollster::block_on(dialog) {
                _ = chosen.send(file.path().to_owned());
                context.request_repaint();
            }
        });
    }

    /// Takes in files that were dropped, chosen or have finished loading.
    pub(super) fn receive_files(&mut self, context: &egui::Context) {
        let mut dropped = context.input(|input| input.raw.dropped_files.clone());
        // A model is often dragged along with its buffers and textures.
        dropped.sort_by_key(|file| {
            let extension = file.path().extension().unwrap_or_default();
            extension == "bin" || image::ImageFormat::from_extension(extension).is_some()
        });
        if let [model, beside @ ..] = &dropped[..] {
            self.loading = Some(Loading::of_dropped(model, beside));
        }
        if let Ok(path) = self.chosen.1.try_recv() {
            self.open_file(path);
        }
        let Some(loading) = self.loading.take() else { return };
        match loading.poll() {
            None => {
                self.loading = Some(loading);
                context.request_repaint_after(PROGRESS_INTERVAL);
            }
            Some(Err(error)) => self.report(&error),
            Some(Ok(scenery)) => {
                for warning in &scenery.scene().warnings {
                    eprintln!("warning: {}: {warning}", loading.path.display());
                }
                let name = loading.path.file_name().unwrap_or_default().to_string_lossy();
                self.present(Show::of_file(scenery), &name, Some(&loading.path));
            }
        }
    }
}
