//! Opens the viewer in a native window.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use camerawork::WheelEcho;
use eframe::{EframeWinitApplication, UserEvent};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

use crate::app::App;
use crate::console;
use crate::render::Gpu;

const NO_DISPLAY: &str = "cannot open a window. On Linux the viewer needs an X11 or XWayland \
    display, and libxkbcommon-x11-0, libxcursor1, libxi6 and libx11-xcb1. To draw without a \
    window, use `camerawork render SOURCE -o OUT.png`";
/// A device that is lost this often in so short a time is not coming back.
const MOST_LOSSES: usize = 3;
const LOSS_PERIOD: Duration = Duration::from_secs(120);

/// Runs the viewer in a window of `size` logical pixels until it is closed.
pub fn open_window(size: [f32; 2], app: App) -> Result<()> {
    let event_loop = EventLoop::<UserEvent>::with_user_event().build();
    // winit's own text for this is a path into its source code.
    run(event_loop.map_err(|_| anyhow!(NO_DISPLAY))?, size, app)
}

/// Runs the viewer as an Android activity, on the built-in level.
///
/// The device and the scene outlive a suspend; eframe makes only the surface again.
#[cfg(target_os = "android")]
pub fn run_activity(activity: winit::platform::android::activity::AndroidApp) -> Result<()> {
    use winit::platform::android::EventLoopBuilderExtAndroid;
    let event_loop = EventLoop::with_user_event().with_android_app(activity).build()?;
    let mut app = App::new(None);
    app.open_demo(0);
    // Android chooses the size.
    run(event_loop, [1.0; 2], app)
}

fn run(mut event_loop: EventLoop<UserEvent>, size: [f32; 2], mut app: App) -> Result<()> {
    let outcome = outlast_devices(&mut event_loop, size, &mut app);
    if let Some(folder) = app.leave_drafts() {
        let folder = folder.display();
        console::remark(
            "note",
            format!("unsaved work is in {folder}, and opens at the next start"),
        );
    }
    outcome
}

/// eframe cannot change a window's graphics device, so a lost one takes a new window.
fn outlast_devices(
    event_loop: &mut EventLoop<UserEvent>,
    mut size: [f32; 2],
    app: &mut App,
) -> Result<()> {
    let mut losses = Vec::new();
    while let Err(loss) = run_window(event_loop, size, app)?.check_device() {
        losses.retain(|at: &Instant| at.elapsed() < LOSS_PERIOD);
        losses.push(Instant::now());
        if losses.len() == MOST_LOSSES {
            bail!("{loss}, {MOST_LOSSES} times in a row");
        }
        console::remark("warning", format!("{loss}; opening the window again"));
        size = app.size().unwrap_or(size);
    }
    Ok(())
}

/// Runs one window until it is closed or its device is lost, and returns that device.
fn run_window(event_loop: &mut EventLoop<UserEvent>, size: [f32; 2], app: &mut App) -> Result<Gpu> {
    pollster::block_on(Gpu::adapter())?;

    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size(size).with_app_id("camerawork"),
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = App::wgpu_setup();
    let gpu = OnceCell::new();
    let create: eframe::AppCreator = Box::new(|context| {
        _ = gpu.set(app.move_into(context)?);
        Ok(Box::new(app))
    });
    let eframe = eframe::create_native("camerawork", options, create, event_loop);
    let wheel = WheelEcho::default();
    let mut window = Guarded { eframe, gpu: &gpu, wheel, id: None, has_failed: false };
    event_loop.run_app_on_demand(&mut window)?;

    let gpu = gpu.get().context(NO_DISPLAY)?;
    if window.has_failed && gpu.check_device().is_ok() {
        bail!("the window has failed, or has been destroyed");
    }
    Ok(gpu.clone())
}

/// eframe, stopped when it cannot go on, and less the wheel clicks that X11 repeats.
struct Guarded<'a> {
    eframe: EframeWinitApplication<'a>,
    gpu: &'a OnceCell<Gpu>,
    wheel: WheelEcho,
    /// The window that is being drawn. Events of an earlier one may still be in the queue.
    id: Option<WindowId>,
    has_failed: bool,
}

impl Guarded<'_> {
    /// eframe and winit panic when a device or a window goes away in the middle of a frame.
    fn pass_on(
        &mut self,
        events: &ActiveEventLoop,
        call: impl FnOnce(&mut EframeWinitApplication),
    ) {
        self.has_failed = self.has_failed
            || catch_unwind(AssertUnwindSafe(|| call(&mut self.eframe))).is_err()
            || self.gpu.get().is_some_and(|gpu| gpu.check_device().is_err());
        if self.has_failed {
            events.exit();
        }
    }
}

impl ApplicationHandler<UserEvent> for Guarded<'_> {
    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::MouseWheel { .. } if self.wheel.is_echo() => return,
            WindowEvent::RedrawRequested => self.id = Some(window),
            // eframe would wait for ever on a window that something else has destroyed.
            WindowEvent::Destroyed if self.id == Some(window) => return events.exit(),
            _ => {}
        }
        self.pass_on(events, |eframe| eframe.window_event(events, window, event));
    }

    fn device_event(&mut self, events: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button { button, state } = event {
            self.wheel.raw_button(button, state.is_pressed());
        }
        self.pass_on(events, |eframe| eframe.device_event(events, device, event));
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        self.pass_on(events, |eframe| eframe.new_events(events, cause));
    }

    fn user_event(&mut self, events: &ActiveEventLoop, event: UserEvent) {
        self.pass_on(events, |eframe| eframe.user_event(events, event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.pass_on(events, |eframe| eframe.about_to_wait(events));
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.pass_on(events, |eframe| eframe.resumed(events));
    }

    fn suspended(&mut self, events: &ActiveEventLoop) {
        self.pass_on(events, |eframe| eframe.suspended(events));
    }

    /// Even after a failure, as the window has to go while the loop still runs.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.has_failed |= catch_unwind(AssertUnwindSafe(|| self.eframe.exiting(events))).is_err();
    }
}
