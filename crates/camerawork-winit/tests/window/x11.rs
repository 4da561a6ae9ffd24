//! A real window on an X server of its own, with real keys and mouse motion from `xdotool`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use camerawork::glam::{DVec2, DVec3};
use camerawork::{AnyRig, Button, Camera, Fly, Grab, Input, Orbit, PanZoom, Pointer, Rig};
use camerawork_winit::InputReader;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{
    DeviceEvent, DeviceId, ElementState, MouseButton, MouseScrollDelta, Touch, TouchPhase,
    WindowEvent,
};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::KeyCode;
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::{Window, WindowId};

/// Sent after each command. X11 keeps events in order, so once it arrives, all of them have.
const LAST_KEY: (&str, KeyCode) = ("Pause", KeyCode::Pause);

#[derive(Default)]
struct App {
    reader: InputReader,
    window: Option<Window>,
    has_caught_up: bool,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(600, 400));
        self.window = Some(event_loop.create_window(attributes).unwrap());
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.reader.device_event(&event);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.reader.window_event(self.window.as_ref().unwrap(), &event);
        self.has_caught_up |= match event {
            WindowEvent::KeyboardInput { event, .. } => {
                event.physical_key == LAST_KEY.1 && event.state == ElementState::Released
            }
            WindowEvent::Focused(_) => true,
            _ => false,
        };
    }
}

struct Player {
    event_loop: EventLoop<()>,
    app: App,
    fly: Fly,
}

impl Player {
    fn new() -> Self {
        let mut event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        let mut app = App::default();
        while app.window.as_ref().is_none_or(|window| window.is_visible() != Some(true)) {
            event_loop.pump_app_events(Some(Duration::from_millis(10)), &mut app);
        }
        let mut player = Self { event_loop, app, fly: Fly::default() };
        player.focus();
        player
    }

    fn focus(&mut self) {
        let id = u64::from(self.app.window.as_ref().unwrap().id());
        self.run(&format!("windowfocus --sync {id}"));
        self.does("mousemove 100 100");
    }

    fn run(&mut self, command: &str) {
        xdotool(command);
        let deadline = Instant::now() + Duration::from_secs(60);
        self.app.has_caught_up = false;
        while !self.app.has_caught_up {
            assert!(Instant::now() < deadline, "nothing came of `xdotool {command}`");
            self.event_loop.pump_app_events(Some(Duration::from_millis(10)), &mut self.app);
        }
    }

    /// Runs a command of `xdotool`, and then a frame of one second.
    fn does(&mut self, command: &str) -> (Input, Camera) {
        self.run(&format!("{command} key {}", LAST_KEY.0));
        self.frame()
    }

    /// For the events that an X server without a touch screen cannot make.
    fn sends(&mut self, events: &[WindowEvent]) -> Input {
        for event in events {
            self.app.reader.window_event(self.app.window.as_ref().unwrap(), event);
        }
        self.frame().0
    }

    fn frame(&mut self) -> (Input, Camera) {
        let frame = self.app.reader.frame(self.app.window.as_ref().unwrap(), 1.0);
        assert_eq!((frame.viewport().width, frame.viewport().scale_factor), (600, 2.0));
        (*frame.input(), self.fly.update(&frame))
    }
}

/// The variable that tells a copy of this program what it is there for.
const ROLE: &str = "CAMERAWORK_TEST_ROLE";

/// It runs copies of itself, because a process can have only one event loop.
pub fn run() {
    match std::env::var(ROLE).as_deref() {
        Ok("manual") => crate::manual::main().unwrap(),
        Ok(_) => {
            the_manuals_program_flies();
            a_real_window_drives_a_fly_camera();
            println!("the window tests passed");
        }
        Err(_) => {
            let status = Command::new("xvfb-run")
                // Without `-noreset`, the server refuses clients for a moment after the first has gone.
                .args(["--auto-servernum", "--server-args=-screen 0 1280x1024x24 -noreset"])
                .arg(std::env::current_exe().unwrap())
                .envs([(ROLE, "player"), ("WINIT_X11_SCALE_FACTOR", "2")])
                .status();
            assert!(status.expect("xvfb-run is needed: scripts/test installs it").success());
        }
    }
}

fn the_manuals_program_flies() {
    let source = include_str!("manual.rs").replace("pub fn main", "fn main");
    let page = include_str!("../../../../docs/winit.md");
    assert!(page.contains(&format!("no_run\n{source}```")), "manual.rs must be as on the page");

    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut program = command.env(ROLE, "manual").stdout(Stdio::piped()).spawn().unwrap();
    let mut matrices = BufReader::new(program.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = matrices.next().unwrap();
    xdotool("search --sync --onlyvisible --name winit windowfocus --sync");
    xdotool("keydown w");
    let has_moved = matrices.by_ref().take(1_000_000).any(|matrix| matrix != first);
    xdotool("keyup w");
    program.kill().and_then(|()| program.wait()).unwrap();
    assert!(has_moved);
}

fn xdotool(command: &str) {
    assert!(Command::new("xdotool").args(command.split(' ')).status().unwrap().success());
}

fn a_real_window_drives_a_fly_camera() {
    let player = &mut Player::new();
    keys_move_until_released(player);
    a_wheel_click_is_one_notch(player);
    a_drag_is_in_physical_pixels_and_leaves_the_cursor_free(player);
    a_panel_keeps_its_clicks(player);
    grabbed_motion_counts_once(player);
    losing_focus_lets_go_of_everything(player);
    touchpads_and_fingers_arrive(player);
    extreme_numbers_do_no_lasting_harm(player);
}

fn keys_move_until_released(player: &mut Player) {
    player.fly = Fly::default().speed(5.0);
    let (_, camera) = player.does("keydown w");
    assert!(camera.pose.position.abs_diff_eq(DVec3::new(0.0, 0.0, -5.0), 1e-9), "{camera:?}");
    assert_eq!(player.does("keyup w").1, camera);
}

fn a_wheel_click_is_one_notch(player: &mut Player) {
    assert_eq!(player.does("click 4").0.wheel, 1.0);
    assert_eq!(player.does("click 5 click 5").0.wheel, -2.0);
}

fn a_drag_is_in_physical_pixels_and_leaves_the_cursor_free(player: &mut Player) {
    let (input, _) = player.does("mousedown 1 mousemove_relative 40 10 mouseup 1");
    let drag = input.drag.unwrap();
    assert_eq!((drag.start, drag.motion()), (DVec2::splat(100.0), DVec2::new(40.0, 10.0)));
    assert_eq!((input.mouse_motion, player.app.reader.router.grab()), (DVec2::ZERO, Grab::Free));
}

fn a_panel_keeps_its_clicks(player: &mut Player) {
    player.app.reader.router.grab_on_click = true;
    player.app.reader.router.ui_has_pointer = true;
    let (input, _) = player.does("click 1 click 4");
    assert_eq!((input.drag, input.wheel), (None, 0.0));
    assert_eq!(player.app.reader.router.grab(), Grab::Free);
    player.app.reader.router.ui_has_pointer = false;
}

fn grabbed_motion_counts_once(player: &mut Player) {
    player.does("click 1");
    assert_eq!(player.app.reader.router.grab(), Grab::Confined);
    player.fly = Fly::default();
    let (_, camera) = player.does("mousemove_relative 100 0 mousemove_relative 100 0");
    assert!(camera.pose.forward().abs_diff_eq(DVec3::new(0.84147, 0.0, -0.54030), 1e-4));
    assert_eq!(player.does("click 4").0.wheel, 1.0);

    player.does("key Escape");
    assert_eq!(player.app.reader.router.grab(), Grab::Free);
    assert_eq!(player.does("mousemove_relative 10 0").1.pose, camera.pose);
}

fn losing_focus_lets_go_of_everything(player: &mut Player) {
    assert!(player.does("click 1 keydown w").0.is_held(Button::KeyW));
    let root = Command::new("xdotool").args(["search", "--maxdepth", "0", ""]).output().unwrap();
    player.run(&format!("windowfocus {}", String::from_utf8(root.stdout).unwrap().trim()));
    assert!(!player.frame().0.is_held(Button::KeyW));
    assert_eq!(player.app.reader.router.grab(), Grab::Free);
}

fn touchpads_and_fingers_arrive(player: &mut Player) {
    let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
    let delta = MouseScrollDelta::PixelDelta((0.0, 200.0).into());
    let input = player.sends(&[
        WindowEvent::MouseWheel { device_id, delta, phase },
        WindowEvent::PinchGesture { device_id, delta: 0.25, phase },
    ]);
    assert_eq!((input.wheel, input.magnification), (1.0, 1.25));

    let finger = |id, phase, x| {
        WindowEvent::Touch(Touch { device_id, phase, location: (x, 50.0).into(), force: None, id })
    };
    player.sends(&[finger(7, TouchPhase::Started, 100.0), finger(8, TouchPhase::Started, 200.0)]);
    let drag = player.sends(&[finger(8, TouchPhase::Moved, 300.0)]).drag.unwrap();
    assert_eq!((drag.pointer, drag.spread), (Pointer::TwoFingers, 2.0));
    let ends = [finger(7, TouchPhase::Cancelled, 100.0), finger(8, TouchPhase::Ended, 300.0)];
    assert_eq!(player.sends(&ends).touches, [None; 2]);
}

fn extreme_numbers_do_no_lasting_harm(player: &mut Player) {
    let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
    let extremes = [0.0, -1.0, 1e-9, 3600.0, 1e300, f64::MAX, f64::NAN, f64::INFINITY];
    for (number, is_grabbed) in extremes.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let (reader, window) = (&mut player.app.reader, player.app.window.as_ref().unwrap());
        *reader = InputReader::new();
        reader.router.wants_grab = is_grabbed;
        let cursor = |x: f64| WindowEvent::CursorMoved { device_id, position: (x, x).into() };
        let wheel = |delta| WindowEvent::MouseWheel { device_id, delta, phase };
        let finger = |id, phase, x| {
            let location = (x, x).into();
            WindowEvent::Touch(Touch { device_id, phase, location, force: None, id })
        };
        let (state, button) = (ElementState::Pressed, MouseButton::Left);
        let mut rigs: [AnyRig; 3] =
            [Fly::default().into(), Orbit::default().into(), PanZoom::default().into()];
        for event in [
            cursor(10.0),
            WindowEvent::MouseInput { device_id, state, button },
            cursor(number),
            cursor(-number),
            wheel(MouseScrollDelta::LineDelta(0.0, number as f32)),
            wheel(MouseScrollDelta::PixelDelta((0.0, number).into())),
            WindowEvent::PinchGesture { device_id, delta: number, phase },
            finger(1, TouchPhase::Started, 10.0),
            finger(2, TouchPhase::Started, number),
            finger(2, TouchPhase::Moved, -number),
            WindowEvent::Focused(false),
        ] {
            reader.window_event(window, &event);
            reader.device_event(&DeviceEvent::MouseMotion { delta: (number, number) });
            for dt in [0.02, number] {
                let frame = reader.frame(window, dt);
                for rig in &mut rigs {
                    let camera = rig.update(&frame);
                    let is_sound = !format!("{camera:?}").contains("NaN");
                    assert!(is_sound, "{camera:?} after {event:?} and {dt} s");
                }
            }
        }
        reader.window_event(window, &wheel(MouseScrollDelta::LineDelta(0.0, 1.0)));
        assert_eq!(*reader.frame(window, 0.02).input(), Input { wheel: 1.0, ..Input::IDLE });
    }
}
