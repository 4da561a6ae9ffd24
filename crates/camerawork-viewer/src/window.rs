//! Opens the viewer in a native window.

use std::cell::Cell;

use anyhow::{Result, anyhow, ensure};
use camerawork::WheelEcho;
use eframe::{EframeWinitApplication, UserEvent};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::app::App;
use crate::render::Gpu;

const NO_DISPLAY: &str = "cannot open a window. On Linux the viewer needs an X11 or XWayland \
    display, and libxkbcommon-x11-0, libxcursor1, libxi6 and libx11-xcb1. To draw without a \
    window, use `camerawork render SOURCE -o OUT.png`";

/// Runs the viewer in a window of `size` logical pixels until it is closed. `prepare` is given the
/// viewer before its first frame, to say what to open.
pub fn open_window(size: [f32; 2], prepare: impl FnOnce(&mut App)) -> Result<()> {
    let event_loop = EventLoop::<UserEvent>::with_user_event().build();
    // winit's own text for this is a path into its source code.
    let event_loop = event_loop.map_err(|_| anyhow!(NO_DISPLAY))?;
    run(event_loop, size, prepare)
}

/// Runs the viewer as an Android activity, on the built-in level.
///
/// The device and the scene outlive a suspend; eframe makes only the surface again.
#[cfg(target_os = "android")]
pub fn run_activity(activity: winit::platform::android::activity::AndroidApp) -> Result<()> {
    use winit::platform::android::EventLoopBuilderExtAndroid;
    let event_loop = EventLoop::with_user_event().with_android_app(activity).build()?;
    // Android chooses the size.
    run(event_loop, [1.0; 2], |app| app.open_demo(0))
}

fn run(
    event_loop: EventLoop<UserEvent>,
    size: [f32; 2],
    prepare: impl FnOnce(&mut App),
) -> Result<()> {
    pollster::block_on(Gpu::adapter())?;

    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size(size).with_app_id("camerawork"),
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = App::wgpu_setup();
    let opened = Cell::new(false);
    let create: eframe::AppCreator = Box::new(|context| {
        let mut app = App::new(context)?;
        prepare(&mut app);
        opened.set(true);
        Ok(Box::new(app))
    });
    let eframe = eframe::create_native("camerawork", options, create, &event_loop);
    event_loop.run_app(&mut WithoutEcho { eframe, wheel: WheelEcho::default() })?;
    ensure!(opened.get(), NO_DISPLAY);
    Ok(())
}

/// eframe, less the wheel clicks that X11 repeats. egui is not told enough to know them.
struct WithoutEcho<'a> {
    eframe: EframeWinitApplication<'a>,
    wheel: WheelEcho,
}

impl ApplicationHandler<UserEvent> for WithoutEcho<'_> {
    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if !(matches!(event, WindowEvent::MouseWheel { .. }) && self.wheel.is_echo()) {
            self.eframe.window_event(events, window, event);
        }
    }

    fn device_event(&mut self, events: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button { button, state } = event {
            self.wheel.raw_button(button, state.is_pressed());
        }
        self.eframe.device_event(events, device, event);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        self.eframe.new_events(events, cause);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, event: UserEvent) {
        self.eframe.user_event(events, event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.eframe.about_to_wait(events);
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.eframe.resumed(events);
    }

    fn suspended(&mut self, events: &ActiveEventLoop) {
        self.eframe.suspended(events);
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.eframe.exiting(events);
    }
}
