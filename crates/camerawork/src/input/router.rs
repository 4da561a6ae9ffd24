use glam::DVec2;

use super::echo::MotionEcho;
use super::{Button, Buttons, Input};

/// How a window holds the cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grab {
    /// Not at all. The player looks around by dragging.
    #[default]
    Free,
    /// In one place.
    Locked,
    /// Within the window.
    Confined,
}

/// Something that a window reports, in any toolkit's words. Pixels are physical.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowInput {
    /// A key or button went down. Leave out a key's repeats.
    Press(Button),
    /// A key or button came up.
    Release(Button),
    /// The cursor moved to this pixel.
    Cursor(DVec2),
    /// The cursor left the window.
    CursorLeft,
    /// The mouse moved by these raw counts, right and down.
    Mouse(DVec2),
    /// The wheel turned by these notches, positive away from the user.
    Lines(f64),
    /// The wheel or a touchpad scrolled by these pixels, on a screen with this scale factor.
    Pixels(f64, f64),
    /// A pinch on a touchpad magnified by this factor.
    Magnify(f64),
    /// The finger with this number came down on a pixel.
    Touch(u64, DVec2),
    /// The finger with this number moved to a pixel.
    Slide(u64, DVec2),
    /// The finger with this number was lifted, or its touch was cancelled.
    Lift(u64),
    /// The window lost focus.
    FocusLost,
}

/// Decides which of a window's events are the camera's: the part that every adapter shares.
///
/// A drag belongs to where it began, a key typed into a text field moves nothing, raw motion counts
/// only while the cursor is grabbed, and nothing stays held after focus is lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Router {
    /// The pointer is over a panel, so presses, touches and the wheel are not the camera's.
    pub ui_has_pointer: bool,
    /// A text field has the keyboard, so presses of keys are not the camera's.
    pub ui_has_keyboard: bool,
    /// The cursor should be grabbed for mouse look. Escape and losing focus turn this off.
    pub wants_grab: bool,
    /// A click on the picture turns `wants_grab` on.
    pub grab_on_click: bool,
    grab: Grab,
    echo: MotionEcho,
}

const MOUSE_BUTTONS: Buttons = {
    use Button::*;
    Buttons::of(&[MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward])
};

impl Router {
    /// How the cursor is held. Hide it unless it is free.
    pub fn grab(&self) -> Grab {
        self.grab
    }

    /// Grabs the cursor or lets it go, as `wants_grab` says, and returns how it is now held.
    ///
    /// Call it each frame. `set` asks the platform for one mode, and says whether it was given. X11
    /// cannot lock and macOS cannot confine, so each is tried; with neither, the cursor stays free
    /// for dragging.
    pub fn update_grab(&mut self, mut set: impl FnMut(Grab) -> bool) -> Grab {
        if self.wants_grab == (self.grab == Grab::Free) {
            let modes: &[_] =
                if self.wants_grab { &[Grab::Locked, Grab::Confined] } else { &[Grab::Free] };
            self.grab = modes.iter().copied().find(|&mode| set(mode)).unwrap_or_default();
            self.wants_grab = self.grab != Grab::Free;
            self.echo = MotionEcho::default();
        }
        self.grab
    }

    /// Passes an event on to `input`, if it is the camera's.
    pub fn route(&mut self, event: WindowInput, input: &mut Input) {
        use WindowInput::*;
        let is_grabbed = self.grab != Grab::Free;
        let has_pointer = is_grabbed || !self.ui_has_pointer;
        if is_grabbed {
            input.cursor = None;
            input.drag.take_if(|drag| matches!(drag.pointer, super::Pointer::Mouse(_)));
        }
        match event {
            Press(Button::Escape) | FocusLost => self.wants_grab = false,
            Press(Button::MouseLeft) => self.wants_grab |= self.grab_on_click && has_pointer,
            _ => {}
        }
        match event {
            Press(button) if MOUSE_BUTTONS.contains(button) && !has_pointer => {}
            Press(button) if button.is_key() && self.ui_has_keyboard => {}
            Press(button) => input.press(button),
            Release(button) => input.release(button),
            Cursor(pixel) if !is_grabbed => input.move_cursor(pixel),
            CursorLeft => input.cursor = None,
            Mouse(counts) if self.grab == Grab::Confined && self.echo.is_echo(counts) => {}
            Mouse(counts) if is_grabbed => input.move_mouse(counts),
            Lines(lines) if has_pointer => input.scroll_lines(lines),
            Pixels(pixels, scale) if has_pointer => input.scroll_pixels(pixels, scale),
            Magnify(factor) if has_pointer => input.magnify(factor),
            Touch(id, pixel) if has_pointer => input.touch(id, pixel),
            Slide(id, pixel) if input.touches.iter().flatten().any(|touch| touch.id == id) => {
                input.touch(id, pixel);
            }
            Lift(id) => input.lift(id),
            FocusLost => input.lose_focus(),
            Cursor(_) | Mouse(_) | Lines(_) | Pixels(..) | Magnify(_) | Touch(..) | Slide(..) => {}
        }
    }
}
