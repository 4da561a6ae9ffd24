use std::time::Instant;

use camerawork::{Clip, Fly, Rig};
use camerawork_winit::InputReader;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct App {
    reader: InputReader,
    fly: Fly,
    last_frame: Instant,
    window: Option<Window>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.window = event_loop.create_window(Window::default_attributes()).ok();
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.reader.device_event(&event);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &self.window else { return };
        self.reader.window_event(window, &event);
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let began = std::mem::replace(&mut self.last_frame, Instant::now());
                let frame = self.reader.frame(window, (self.last_frame - began).as_secs_f64());
                if let Ok(view) = self.fly.update(&frame).view(frame.viewport(), Clip::WGPU) {
                    println!("{}", view.clip_from_world()); // Draw with it.
                }
                window.request_redraw();
            }
            _ => {}
        }
    }
}

pub fn main() -> Result<(), winit::error::EventLoopError> {
    let (reader, fly) = (InputReader::mouse_look(), Fly::at([0.0, 2.0, 5.0]));
    EventLoop::new()?.run_app(&mut App { reader, fly, last_frame: Instant::now(), window: None })
}
