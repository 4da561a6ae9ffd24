//! Gamepads, read on threads that wake the window only when something happens.

// gilrs needs libudev's headers to build on Linux, where the kernel's own interface needs nothing.
#[cfg(any(windows, target_os = "macos"))]
mod gilrs;
#[cfg(target_os = "linux")]
mod linux;

use std::sync::mpsc::{Receiver, Sender, channel};

use camerawork::{Button, Gamepad, Input};

/// Picks out one of a gamepad's axes.
type AxisOf = fn(&mut Gamepad) -> &mut f64;

#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "some platforms have no gamepads")]
enum PadEvent {
    Button(Button, bool),
    Axis(AxisOf, f64),
    Unplugged,
}

#[derive(Clone)]
#[allow(dead_code, reason = "some platforms have no gamepads")]
struct Outbox(Sender<PadEvent>, egui::Context);

impl Outbox {
    #[allow(dead_code, reason = "some platforms have no gamepads")]
    fn send(&self, event: PadEvent) {
        _ = self.0.send(event);
        self.1.request_repaint();
    }
}

/// Every gamepad that is or will be plugged in, as one.
pub(super) struct Gamepads(Receiver<PadEvent>);

impl Gamepads {
    pub fn listen(context: &egui::Context) -> Self {
        let (sender, events) = channel();
        let _outbox = Outbox(sender, context.clone());
        #[cfg(target_os = "linux")]
        std::thread::spawn(move || linux::watch(&_outbox));
        #[cfg(any(windows, target_os = "macos"))]
        std::thread::spawn(move || gilrs::watch(&_outbox));
        Self(events)
    }

    /// Passes on what has happened. A pad is heard whichever window has focus, so say if ours does.
    pub fn read(&self, has_focus: bool, input: &mut Input) {
        self.0.try_iter().filter(|_| has_focus).for_each(|event| event.apply(input));
    }
}

impl PadEvent {
    fn apply(self, input: &mut Input) {
        match self {
            Self::Button(button, true) => input.press(button),
            Self::Button(button, false) => input.release(button),
            Self::Axis(axis, value) => *axis(&mut input.gamepad) = value,
            Self::Unplugged => input.lose_focus(),
        }
    }
}
