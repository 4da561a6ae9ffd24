//! The viewer's window.

mod canvas;
#[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
mod chooser;
mod chrome;
mod closing;
#[cfg(not(target_arch = "wasm32"))]
mod drafts;
mod gamepad;
mod keys;
mod loading;
mod opening;
mod pacing;
mod panels;
mod touch_pad;

use anyhow::Result;
use camerawork::Grab;
use camerawork_egui::InputReader;
use camerawork_files::Scene;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

use crate::console;
use crate::render::Gpu;
use crate::show::Show;
use canvas::Canvas;
use closing::Closing;
use gamepad::Gamepads;
use loading::Loading;
use pacing::Pacing;
use panels::Panel;
pub use panels::RigPanel;
use touch_pad::TouchPad;

/// A longer frame, such as the first after the window was hidden, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;

/// The viewer. It outlasts its window: a reference to it is an eframe application.
pub struct App {
    show: Show,
    name: String,
    panels: Vec<Box<dyn Panel>>,
    shows_panels: bool,
    /// There is one from the first window on.
    canvas: Option<Canvas>,
    reader: InputReader,
    gamepads: Option<Gamepads>,
    touch_pad: TouchPad,
    pacing: Pacing,
    #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
    chooser: chooser::Chooser,
    loading: Option<Loading>,
    error: Option<String>,
    closing: Closing,
    #[cfg(not(target_arch = "wasm32"))]
    drafts: drafts::Drafts,
}

impl App {
    /// A viewer with nothing open and no window, and perhaps with a rig file to follow.
    pub fn new(following: Option<RigPanel>) -> Self {
        Self {
            show: Show::of_file(Scene::default()),
            name: String::new(),
            panels: panels::standard(following),
            shows_panels: true,
            canvas: None,
            reader: InputReader::default(),
            gamepads: None,
            touch_pad: TouchPad::default(),
            pacing: Pacing::new(),
            #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
            chooser: Default::default(),
            loading: None,
            error: None,
            closing: Closing::No,
            #[cfg(not(target_arch = "wasm32"))]
            drafts: Default::default(),
        }
    }

    /// How eframe is to open the graphics device.
    pub fn wgpu_setup() -> WgpuSetup {
        WgpuSetup::CreateNew(WgpuSetupCreateNew {
            device_descriptor: std::sync::Arc::new(Gpu::descriptor),
            ..WgpuSetupCreateNew::without_display_handle()
        })
    }

    /// Carries on in a new window, and returns its graphics device.
    pub fn move_into(&mut self, window: &eframe::CreationContext) -> Result<Gpu> {
        window.egui_ctx.set_theme(egui::Theme::Dark);
        // egui's own red is hard to read on it.
        window
            .egui_ctx
            .all_styles_mut(|style| style.visuals.error_fg_color = egui::Color32::LIGHT_RED);
        let canvas = Canvas::new(window)?;
        let gpu = canvas.gpu.clone();
        if self.canvas.replace(canvas).is_none() {
            self.spare_software_renderer();
            #[cfg(not(target_arch = "wasm32"))]
            self.restore_drafts();
        }
        (self.reader, self.gamepads) =
            (Default::default(), Some(Gamepads::listen(&window.egui_ctx)));
        Ok(gpu)
    }

    /// The window's size in logical pixels, if it has any.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn size(&self) -> Option<[f32; 2]> {
        let viewport = Some(self.show.viewport()).filter(|viewport| !viewport.is_empty())?;
        Some((viewport.rect().size() / viewport.scale_factor).as_vec2().into())
    }

    /// Shows an error until it is dismissed, and prints it once.
    fn report(&mut self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        if self.error.as_ref() != Some(&message) {
            console::remark("error", &message);
            self.error = Some(message);
        }
    }

    /// Runs the show for one frame.
    fn step(&mut self, picture: &egui::Response) {
        let context = &picture.ctx;
        self.reader.read(picture);
        self.touch_pad.read(context, self.show.is_played(), &mut self.reader.input);
        let (dt, has_focus) = context.input(|input| (f64::from(input.stable_dt), input.focused));
        self.gamepads.iter().for_each(|pads| pads.read(has_focus, &mut self.reader.input));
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
            panel.update(context, dt, input, &mut self.show);
        }
        let before = self.show.camera();
        self.show.step(dt, camerawork_egui::viewport(picture), input);
        self.pacing.record(dt, &self.show);
        input.end_frame();
        // What has just moved may still be gliding.
        if self.show.stage.playing || !input.is_idle() || self.show.camera() != before {
            context.request_repaint();
        } else if self.show.demo.is_loading() {
            context.request_repaint_after(opening::PROGRESS_INTERVAL);
        }
    }

    fn paint(&mut self, painter: &egui::Painter, rect: egui::Rect) {
        let Some(canvas) = &mut self.canvas else { return };
        let mut lines = self.show.lines();
        self.panels.iter().for_each(|panel| panel.lines(&mut lines, &self.show));
        let outcome = canvas.draw(&mut self.show, lines);
        let whole = egui::Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));
        painter.image(canvas.texture, rect, whole, egui::Color32::WHITE);
        match outcome {
            Ok(true) => painter.ctx().request_repaint(),
            // A lost device is for the window to deal with.
            Err(error) if !canvas.is_lost() => self.report(&error),
            _ => {}
        }
        self.show.demo.overlay(painter, &self.show.views().unwrap_or_default(), &self.show.stage);
    }
}

impl eframe::App for &mut App {
    /// Unlike `ui`, this runs while the window is minimised, which it can be when it is closed.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.hold_back_closing(context);
        self.keep_unsaved_work(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let picture = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        // egui may lay a frame out twice.
        if ui.ctx().current_pass_index() == 0 {
            self.receive_files(ui.ctx());
            self.step(&picture);
        }
        self.paint(ui.painter(), picture.rect);
        self.chrome(ui.ctx());
        self.ask_before_closing(ui.ctx());
        self.keep_unsaved_work(ui.ctx());
        if self.reader.router.update_grab(|mode| set_grab(frame, mode)) != Grab::Free {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        }
    }

    /// egui's painter panics if it is given anything to draw with a lost device.
    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        if self.canvas.as_ref().is_some_and(Canvas::is_lost) {
            output.shapes.clear();
            output.textures_delta.clear();
        }
    }

    /// On macOS, Quit ends the program here, and cannot be held back.
    #[cfg(not(target_arch = "wasm32"))]
    fn on_exit(&mut self) {
        self.leave_drafts();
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
