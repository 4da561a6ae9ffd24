//! Changes what the window shows.

use std::time::Duration;

use super::App;
use super::canvas::Canvas;
use super::loading::Loading;
use crate::console;
use crate::demos::DEMOS;
use crate::show::Show;

/// How often a progress bar moves.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// With no graphics card, a larger scene opens with its shadows off: they triple a frame's time.
const MOST_SOFTWARE_CASTERS: usize = 50_000;

impl App {
    /// Shows the demo with this index in [`DEMOS`].
    pub fn open_demo(&mut self, index: usize) {
        let (name, open) = DEMOS[index];
        self.loading = None;
        self.present(Show::new(open()), name);
    }

    /// Starts to load a file. The scene that is open stays until it is ready, or if it is broken.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open_file(&mut self, path: std::path::PathBuf) {
        self.loading = Some(Loading::start(path));
    }

    /// Shows something that is ready, unless it is too large for the graphics device.
    fn present(&mut self, show: Show, name: &str) {
        if let Some(canvas) = &mut self.canvas
            && let Err(error) = canvas.set_scene(show.stage.scenery.scene())
        {
            return self.report(&error.context(name.to_owned()));
        }
        (self.show, self.name, self.error) = (show, name.to_owned(), None);
        self.spare_software_renderer();
        self.panels.iter_mut().for_each(|panel| panel.opened(&mut self.show));
    }

    pub(super) fn spare_software_renderer(&mut self) {
        let is_large = self.show.stage.scenery.scene().instances.len() > MOST_SOFTWARE_CASTERS;
        let is_software = self.canvas.as_ref().is_some_and(Canvas::is_software);
        self.show.stage.has_shadows &= !(is_large && is_software);
    }

    /// Takes in files that were dropped, or have finished loading.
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
        let Some(loading) = self.loading.take() else { return };
        match loading.poll() {
            None => {
                self.loading = Some(loading);
                context.request_repaint_after(PROGRESS_INTERVAL);
            }
            Some(Err(error)) => self.report(&error),
            Some(Ok(scenery)) => {
                for warning in &scenery.scene().warnings {
                    console::remark("warning", format!("{}: {warning}", loading.path.display()));
                }
                let name = loading.path.file_name().unwrap_or_default().to_string_lossy();
                self.present(Show::of_file(scenery), &name);
            }
        }
    }
}
