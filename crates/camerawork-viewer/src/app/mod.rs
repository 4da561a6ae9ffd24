//! The viewer's window.

mod canvas;
mod chrome;
mod closing;
mod gamepad;
mod keys;
mod loading;
mod opening;
mod pacing;
mod panels;
mod touch_pad;
mod watch;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;
use camerawork::Grab;
use camerawork_egui::InputReader;
use camerawork_files::Scene;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

use crate::render::Gpu;
use crate::show::Show;
use canvas::Canvas;
use closing::Closing;
use gamepad::Gamepads;
use loading::Loading;
use pacing::Pacing;
pub use panels::{Panel, RigPanel};
use touch_pad::TouchPad;

/// A longer frame, such as the first after the window was hidden, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;

/// The viewer, as an eframe application.
pub struct App {
    /// What it shows.
    pub show: Show,
    /// The sections of its panel.
    pub panels: Vec<Box<dyn Panel>>,
    name: String,
    canvas: Canvas,
    reader: InputReader,
    gamepads: Gamepads,
    touch_pad: TouchPad,
    pacing: Pacing,
    shows_panels: bool,
    loading: Option<Loading>,
    /// Carries a path from the dialog's thread.
    chosen: (Sender<PathBuf>, Receiver<PathBuf>),
    error: Option<String>,
    closing: Closing,
}

impl App {
    /// A viewer with nothing open.
    pub fn new(context: &eframe::CreationContext) -> Result<Self> {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        Ok(Self {
            show: Show::of_file(Scene::default()),
            panels: panels::standard(),
            name: String::new(),
            canvas: Canvas::new(context)?,
            reader: InputReader::default(),
            gamepads: Gamepads::listen(&context.egui_ctx),
            touch_pad: TouchPad::default(),
            pacing: Pacing::new(),
            shows_panels: true,
            loading: None,
            chosen: channel(),
            error: None,
            closing: Closing::No,
        })
    }

    /// How eframe is to open the graphics device.
    pub fn wgpu_setup() -> WgpuSetup {
        WgpuSetup::CreateNew(WgpuSetupCreateNew {
            device_descriptor: std::sync::Arc::new(Gpu::descriptor),
            ..WgpuSetupCreateNew::without_display_handle()
        })
    }

    /// Shows an error until it is dismissed, and prints it once.
    pub fn report(&mut self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        if self.error.as_ref() != Some(&message) {
            eprintln!("error: {message}");
            self.error = Some(message);
        }
    }

    /// Runs the show for one frame.
    fn step(&mut self, picture: &egui::Response) {
        let context = &picture.ctx;
        self.reader.read(picture);
        self.touch_pad.read(context, self.show.is_played(), &mut self.reader.input);
        let (dt, has_focus) = context.input(|input| (f64::from(input.stable_dt), input.focused));
        self.gamepads.read(has_focus, &mut self.reader.input);
        if let Some(cursor) =
            self.reader.input.cursor.filter(|_| picture.clicked() && !self.show.is_played())
        {
            if !picture.double_clicked() {
                self.show.click(cursor);
            } else if let Some(hit) = self.show.pick(cursor) {
                self.show.focus_on(hit.point);
            }
        }
        let Some(dt) = self.pacing.tick(dt.min(LONGEST_FRAME)) else {
            return context.request_repaint();
        };
        self.shortcuts();
        let input = &mut self.reader.input;
        for panel in &mut self.panels {
            panel.update(context, input, &mut self.show);
        }
        let before = self.show.camera();
        self.show.step(dt, camerawork_egui::viewport(picture), input);
        self.pacing.record(dt, &self.show);
        input.end_frame();
        // What has just moved may still be gliding.
        if self.show.stage.playing || !input.is_idle() || self.show.camera() != before {
            context.request_repaint();
        }
    }

    fn paint(&mut self, painter: &egui::Painter, rect: egui::Rect) {
        let mut lines = self.show.lines();
        self.panels.iter().for_each(|panel| panel.lines(&mut lines, &self.show));
        match self.canvas.draw(&mut self.show, lines) {
            Ok(true) => painter.ctx().request_repaint(),
            Ok(false) => {}
            Err(error) => self.report(&error),
        }
        let whole = egui::Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));
        painter.image(self.canvas.texture, rect, whole, egui::Color32::WHITE);
        self.show.demo.overlay(painter, &self.show.views().unwrap_or_default(), &self.show.stage);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let picture = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        // egui may lay a frame out twice.
        if ui.ctx().current_pass_index() == 0 {
            self.receive_files(ui.ctx());
            self.step(&picture);
        }
        self.paint(ui.painter(), picture.rect);
        self.chrome(ui.ctx());
        self.guard_unsaved_work(ui.ctx());
        if self.reader.router.update_grab(|mode| set_grab(frame, mode)) != Grab::Free {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn set_grab(frame: &eframe::Frame, mode: Grab) -> bool {
    use winit::window::CursorGrabMode;
    let mode = match mode {
        Grab::Free => CursorGrabMode::None,
        Grab::Locked => CursorGrabMode::Locked,
        Grab::Confined => CursorGrabMode::Confined,
    };
    frame.winit_window().is_some_and(|window| window.set_cursor_grab(mode).is_ok())
}

/// eframe passes on no raw motion in a browser, so there one looks around by dragging.
#[cfg(target_arch = "wasm32")]
fn set_grab(_: &eframe::Frame, _: Grab) -> bool {
    false
}
