use camerawork::glam::DVec2;
use camerawork::{Frame, Grab, Input, Router, Viewport, WheelEcho, WindowInput};
use winit::event::{DeviceEvent, WindowEvent};
use winit::window::{CursorGrabMode, Window};

use crate::translate::translate;

/// Gathers one window's events into a [`Frame`] for a rig.
///
/// Give it every event, and call [`InputReader::frame`] once for each picture.
#[derive(Clone, Debug, Default)]
pub struct InputReader {
    /// What has happened since the last frame. winit knows no gamepads, so write those here.
    pub input: Input,
    /// Where to ask for the cursor to be grabbed, and to say that a UI has the pointer or the keys.
    pub router: Router,
    wheel_echo: WheelEcho,
    last_frame: Input,
}

impl InputReader {
    /// For a camera that is dragged, such as an orbit or a map: the cursor stays free.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a camera that looks where the mouse moves: a click grabs the cursor, Escape lets it go.
    pub fn mouse_look() -> Self {
        let mut reader = Self::default();
        reader.router.grab_on_click = true;
        reader
    }

    /// Takes an event of the window.
    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        if matches!(event, WindowEvent::MouseWheel { .. }) && self.wheel_echo.is_echo() {
            return;
        }
        if let Some(event) = translate(event, window.scale_factor()) {
            self.router.route(event, &mut self.input);
        }
        self.update_grab(window);
    }

    /// Takes an event of a device, which is where raw mouse motion comes from.
    pub fn device_event(&mut self, event: &DeviceEvent) {
        match *event {
            DeviceEvent::MouseMotion { delta } => {
                self.router.route(WindowInput::Mouse(DVec2::from(delta)), &mut self.input);
            }
            DeviceEvent::Button { button, state } => {
                self.wheel_echo.raw_button(button, state.is_pressed());
            }
            _ => {}
        }
    }

    /// Ends a frame of `dt` seconds: the window's viewport, and the input since the last call.
    pub fn frame(&mut self, window: &Window, dt: f64) -> Frame<'_> {
        self.last_frame = self.input;
        self.input.end_frame();
        let size = window.inner_size();
        let viewport = Viewport::new(size.width, size.height);
        Frame::new(dt, viewport.with_scale_factor(window.scale_factor()))
            .with_input(&self.last_frame)
    }

    fn update_grab(&mut self, window: &Window) {
        self.router.update_grab(|grab| {
            let mode = match grab {
                Grab::Free => CursorGrabMode::None,
                Grab::Locked => CursorGrabMode::Locked,
                Grab::Confined => CursorGrabMode::Confined,
            };
            let is_given = window.set_cursor_grab(mode).is_ok();
            window.set_cursor_visible(grab == Grab::Free || !is_given);
            is_given
        });
    }
}
