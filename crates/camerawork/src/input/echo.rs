//! Events that arrive twice on X11.

use glam::DVec2;

/// Whether windows here may be X11's. Wayland, which the same builds run on, locks the cursor
/// rather than confining it and reports no raw buttons, so nothing is taken for an echo there.
const MAY_BE_X11: bool = cfg!(all(unix, not(any(target_vendor = "apple", target_os = "android"))));

/// Knows the second copy of raw motion.
///
/// winit confines the cursor with a pointer grab on its own window. The X server then sends each
/// raw event twice in a row: once through the grab, and once as to any listener on the root window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct MotionEcho {
    awaited: Option<DVec2>,
}

impl MotionEcho {
    pub fn is_echo(&mut self, counts: DVec2) -> bool {
        let is_echo = MAY_BE_X11 && self.awaited == Some(counts);
        self.awaited = (!is_echo).then_some(counts);
        is_echo
    }
}

/// Knows the second copy of a wheel click.
///
/// On X11 a wheel with no smooth scrolling (over VNC, or from `xdotool`) is buttons 4 to 7, and
/// winit 0.30 reports a notch for the release as well as for the press. The raw button event that
/// comes just before tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WheelEcho {
    is_next: bool,
}

impl WheelEcho {
    /// Call it for each of winit's `DeviceEvent::Button`.
    pub fn raw_button(&mut self, button: u32, pressed: bool) {
        self.is_next = MAY_BE_X11 && (4..=7).contains(&button) && !pressed;
    }

    /// Call it once for each wheel event, and drop the event if it says so.
    pub fn is_echo(&mut self) -> bool {
        std::mem::take(&mut self.is_next)
    }
}
