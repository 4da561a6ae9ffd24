//! The viewer in a real window, on an X server of its own, worked by `xdotool`.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use camerawork::glam::DVec3;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::program::program;

/// How long a busy machine may take over anything, before the test fails rather than hangs.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked to, rather than killed, Xvfb takes its socket away.
        if let Ok(None) = self.0.try_wait() {
            _ = Command::new("sh").args(["-c", "kill $0", &self.0.id().to_string()]).status();
        }
        _ = self.0.wait();
    }
}

/// Where the camera is, and the point that it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub eye: DVec3,
    pub target: DVec3,
}

impl Sighting {
    pub fn forward(self) -> DVec3 {
        (self.target - self.eye).normalize()
    }
}

pub struct Desktop {
    viewer: Running,
    _server: Running,
    display: String,
    pub window: String,
    output: Receiver<String>,
    errors: Receiver<String>,
}

impl Desktop {
    /// Starts the viewer in a focused window of 400 by 300, with the cursor in its middle.
    pub fn open(folder: &Path, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 800x600x24 -noreset -nolisten tcp".split(' '));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is needed, and scripts/test installs it"));
        let number = lines(server.0.stdout.take().unwrap()).recv_timeout(PATIENCE).unwrap();
        let display = format!(":{number}");

        let mut viewer = program(folder);
        viewer.args(arguments.split(' ')).args(["--size", "400x300"]).env("DISPLAY", &display);
        viewer.env("WINIT_X11_SCALE_FACTOR", "1").stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut viewer = Running(viewer.spawn().unwrap());
        let (output, errors) =
            (lines(viewer.0.stdout.take().unwrap()), lines(viewer.0.stderr.take().unwrap()));
        let window = String::new();
        let mut desktop = Self { viewer, _server: server, display, window, output, errors };
        desktop.find_window();
        desktop
    }

    /// Waits for a window that is not the last one, and gives it the focus and the cursor.
    pub fn find_window(&mut self) {
        let search = || self.xdotool("search --sync --onlyvisible --name camerawork");
        self.window = eventually(|| {
            Some(search()).filter(|found| !found.contains(&self.window) || self.window.is_empty())
        });
        self.xdotool(&format!("windowfocus --sync {} mousemove 200 150", self.window));
    }

    /// Asks the window to close, as a window manager would, having first minimised it or not.
    pub fn ask_to_close(&self, is_minimised: bool) {
        let (server, window) =
            (x11rb::connect(Some(&self.display)).unwrap().0, self.window.parse().unwrap());
        let atom =
            |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let state = Vec::from_iter(is_minimised.then(|| atom("_NET_WM_STATE_HIDDEN")));
        let name = atom("_NET_WM_STATE");
        server.change_property32(PropMode::REPLACE, window, name, AtomEnum::ATOM, &state).unwrap();
        let request = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let request = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), request);
        server.send_event(false, window, EventMask::NO_EVENT, request).unwrap().check().unwrap();
    }

    /// Ends the viewer with SIGKILL.
    pub fn kill(mut self) {
        self.viewer.0.kill().unwrap();
    }

    /// Waits for the viewer to end, and returns its status and the last of its errors.
    pub fn wait_for_exit(mut self) -> (Option<i32>, String) {
        let status = eventually(|| self.viewer.0.try_wait().unwrap());
        (status.code(), self.errors.iter().collect::<Vec<_>>().join("\n"))
    }

    /// Runs `xdotool` with arguments that are separated by spaces, and returns what it prints.
    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("timeout");
        command.args([&PATIENCE.as_secs().to_string(), "xdotool"]).args(arguments.split(' '));
        let output = command.env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {arguments}: {output:?} {}", self.errors());
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Does something, and returns the camera after a frame that has seen all of it.
    #[track_caller]
    pub fn act(&self, arguments: &str) -> Sighting {
        self.xdotool(arguments);
        self.camera();
        self.camera()
    }

    /// The camera, once it has come to rest.
    #[track_caller]
    pub fn settled(&self) -> Sighting {
        let mut last = self.camera();
        self.wait_for(|now| std::mem::replace(&mut last, now) == now)
    }

    /// The first camera that passes a test.
    #[track_caller]
    pub fn wait_for(&self, mut test: impl FnMut(Sighting) -> bool) -> Sighting {
        let start = Instant::now();
        loop {
            let camera = self.camera();
            if test(camera) {
                return camera;
            }
            assert!(start.elapsed() < PATIENCE, "the camera stayed at {camera:?}");
        }
    }

    /// Waits until the viewer prints an error with this in it.
    pub fn wait_for_error(&self, text: &str) {
        while !self.errors.recv_timeout(PATIENCE).unwrap().contains(text) {}
    }

    /// F2 prints the camera as it was before that frame.
    #[track_caller]
    fn camera(&self) -> Sighting {
        self.xdotool("key F2");
        let Ok(line) = self.output.recv_timeout(PATIENCE) else { panic!("{}", self.errors()) };
        let numbers: Vec<f64> = line.split([' ', ',']).flat_map(str::parse).collect();
        Sighting { eye: DVec3::from_slice(&numbers), target: DVec3::from_slice(&numbers[3..]) }
    }

    fn errors(&self) -> String {
        self.errors.try_iter().collect::<Vec<_>>().join("\n")
    }
}

/// The first thing that `look` finds.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = channel();
    let mut read = BufReader::new(pipe).lines().map_while(Result::ok);
    std::thread::spawn(move || read.try_for_each(|line| sender.send(line)));
    lines
}
