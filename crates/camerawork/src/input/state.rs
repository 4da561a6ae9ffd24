use glam::DVec2;

use super::{Button, Buttons, Drag, Gamepad, Pointer, Touch};

/// What the player is doing, as plain data that knows no window library.
///
/// Keep one, feed it events through its methods, hand it to a [`Frame`](crate::Frame), and then
/// call [`Input::end_frame`]. An event with a number that is not finite is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Input {
    /// The buttons that are down.
    pub held: Buttons,
    /// The buttons that went down in this frame, even if they are already up again.
    pub pressed: Buttons,
    /// Raw mouse counts in this frame, right and down, while the cursor is grabbed for looking.
    pub mouse_motion: DVec2,
    /// Where the cursor is, in physical pixels; `None` when it is grabbed or elsewhere.
    pub cursor: Option<DVec2>,
    /// Wheel notches in this frame, positive away from the user.
    pub wheel: f64,
    /// How much a pinch on a touchpad magnified in this frame: 1 for none.
    pub magnification: f64,
    /// The first two fingers on the screen.
    pub touches: [Option<Touch>; 2],
    /// The drag under way, by mouse or touch.
    pub drag: Option<Drag>,
    /// The sticks and triggers.
    pub gamepad: Gamepad,
}

/// What browsers report for one notch of a wheel.
const LOGICAL_PIXELS_PER_NOTCH: f64 = 100.0;
const DRAG_BUTTONS: Buttons =
    Buttons::of(&[Button::MouseLeft, Button::MouseRight, Button::MouseMiddle]);

impl Input {
    /// A player who is doing nothing.
    pub const IDLE: Self = Self {
        held: Buttons::NONE,
        pressed: Buttons::NONE,
        mouse_motion: DVec2::ZERO,
        cursor: None,
        wheel: 0.0,
        magnification: 1.0,
        touches: [None; 2],
        drag: None,
        gamepad: Gamepad::IDLE,
    };

    /// Whether any of these buttons is down.
    #[inline]
    pub fn is_held(&self, buttons: impl Into<Buttons>) -> bool {
        self.held.intersects(buttons.into())
    }

    /// Whether any of these buttons went down in this frame.
    #[inline]
    pub fn was_pressed(&self, buttons: impl Into<Buttons>) -> bool {
        self.pressed.intersects(buttons.into())
    }

    /// Whether the player is doing nothing in this frame. Moving a free cursor does not count.
    pub fn is_idle(&self) -> bool {
        use super::PadAxis::*;
        let rest = Self { cursor: self.cursor, gamepad: self.gamepad, ..Self::IDLE };
        let axes = [LeftX, LeftY, RightX, RightY, Triggers];
        *self == rest && axes.iter().all(|&axis| self.gamepad.axis(axis) == 0.0)
    }

    /// A button went down. A key's repeats change nothing.
    pub fn press(&mut self, button: Button) {
        if self.held.contains(button) {
            return;
        }
        self.held.set(button, true);
        self.pressed.set(button, true);
        if DRAG_BUTTONS.contains(button) && self.live_drag().is_none() {
            self.drag = self.cursor.map(|cursor| Drag::begin(Pointer::Mouse(button), cursor));
        }
    }

    /// A button came up.
    pub fn release(&mut self, button: Button) {
        self.held.set(button, false);
        if let Some(drag) = self.live_drag() {
            drag.ended = drag.pointer == Pointer::Mouse(button);
        }
    }

    /// The free cursor moved to this physical pixel of the window.
    pub fn move_cursor(&mut self, pixel: impl Into<DVec2>) {
        let pixel = pixel.into();
        if is_pixel(pixel) {
            self.cursor = Some(pixel);
            if let Some(drag @ Drag { pointer: Pointer::Mouse(_), .. }) = self.live_drag() {
                drag.position = pixel;
            }
        }
    }

    /// The mouse moved by these raw counts, right and down. Send it only while the cursor is grabbed.
    pub fn move_mouse(&mut self, counts: impl Into<DVec2>) {
        let total = self.mouse_motion + counts.into();
        if total.is_finite() {
            self.mouse_motion = total;
        }
    }

    /// The wheel turned by notches, which toolkits call lines; positive is away from the user.
    pub fn scroll_lines(&mut self, lines: f64) {
        if (self.wheel + lines).is_finite() {
            self.wheel += lines;
        }
    }

    /// The wheel or a touchpad scrolled by physical pixels; positive is away from the user.
    pub fn scroll_pixels(&mut self, pixels: f64, scale_factor: f64) {
        self.scroll_lines(pixels / scale_factor / LOGICAL_PIXELS_PER_NOTCH);
    }

    /// A pinch on a touchpad magnified by this factor.
    pub fn magnify(&mut self, factor: f64) {
        if factor > 0.0 && (self.magnification * factor).is_normal() {
            self.magnification *= factor;
        }
    }

    /// A finger came down on this physical pixel, or moved to it. A third finger is ignored.
    pub fn touch(&mut self, id: u64, pixel: impl Into<DVec2>) {
        let touch = Touch { id, position: pixel.into() };
        if !is_pixel(touch.position) {
            return;
        }
        let before = self.fingers();
        if let Some(known) = self.touches.iter_mut().flatten().find(|known| known.id == id) {
            *known = touch;
            if let (Some((_, _, was)), Some((pointer, middle, span))) = (before, self.fingers())
                && let Some(drag) = self.live_drag().filter(|drag| drag.pointer == pointer)
            {
                drag.position = middle;
                // Fingers closer than a pixel give no scale or direction.
                if was.length_squared() >= 1.0 && span.length_squared() >= 1.0 {
                    drag.spread *= span.length() / was.length();
                    drag.twist += was.perp_dot(span).atan2(was.dot(span));
                }
            }
        } else if let Some(free) = self.touches.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(touch);
            self.drag = self.fingers().map(|(pointer, middle, _)| Drag::begin(pointer, middle));
        }
    }

    /// A finger left the screen, or its touch was cancelled.
    pub fn lift(&mut self, id: u64) {
        if self.touches.iter_mut().any(|slot| slot.take_if(|touch| touch.id == id).is_some())
            && let Some(drag) = self.live_drag()
        {
            drag.ended = true;
        }
    }

    /// The window lost focus, and will not hear of releases: lets go of everything.
    pub fn lose_focus(&mut self) {
        *self = Self {
            gamepad: Gamepad { dead_zone: self.gamepad.dead_zone, ..Gamepad::IDLE },
            ..Self::IDLE
        };
    }

    /// Forgets this frame's motion and presses, and keeps what is still held.
    pub fn end_frame(&mut self) {
        // The finger that is left after a pinch starts a drag of its own.
        let left_over = self.fingers().map(|(pointer, middle, _)| Drag::begin(pointer, middle));
        let drag = self.drag.and_then(Drag::into_next_frame).or(left_over);
        *self = Self {
            held: self.held,
            cursor: self.cursor,
            touches: self.touches,
            drag,
            gamepad: self.gamepad,
            ..Self::IDLE
        };
    }

    fn live_drag(&mut self) -> Option<&mut Drag> {
        self.drag.as_mut().filter(|drag| !drag.ended)
    }

    /// How many fingers are down, their midpoint, and the way from the first to the second.
    fn fingers(&self) -> Option<(Pointer, DVec2, DVec2)> {
        match self.touches.map(|slot| slot.map(|touch| touch.position)) {
            [Some(a), Some(b)] => Some((Pointer::TwoFingers, a.midpoint(b), b - a)),
            [a, b] => a.or(b).map(|only| (Pointer::Finger, only, DVec2::ZERO)),
        }
    }
}

/// No screen is this large, and a drag that long would throw a camera out of the world.
fn is_pixel(pixel: DVec2) -> bool {
    pixel.abs().cmple(DVec2::splat(1e9)).all()
}

impl Default for Input {
    fn default() -> Self {
        Self::IDLE
    }
}
