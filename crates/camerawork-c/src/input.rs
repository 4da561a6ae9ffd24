//! What the player is doing.

use std::ffi::c_char;

use camerawork::{Button, Gamepad, Input};

use crate::pointers::{required, text};
use crate::status::{Outcome, bad_value, guard};
use crate::{CwStatus, CwVec2, scancodes};

/// What the player is doing. Feed it events, put it in a `CwFrame`, then call `cw_input_end_frame`.
#[derive(Debug, Default)]
pub struct CwInput(pub(crate) Input);

fn change(input: Option<&mut CwInput>, how: impl FnOnce(&mut Input)) -> CwStatus {
    guard(|| required(input, "input").map(|input| how(&mut input.0)))
}

fn set(input: Option<&mut CwInput>, button: Option<Button>, down: bool) -> Outcome {
    let (input, button) = (&mut required(input, "input")?.0, button.ok_or(CwStatus::CwNothing)?);
    if down {
        input.press(button);
    } else {
        input.release(button);
    }
    Ok(())
}

/// A player who is doing nothing.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_new() -> Box<CwInput> {
    Box::default()
}

/// Frees an input.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_free(input: Option<Box<CwInput>>) {
    drop(input);
}

/// A button went down or came up. It is named as in rig files: "MouseLeft", "KeyW", "PadSouth".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_input_button(
    input: Option<&mut CwInput>,
    name: *const c_char,
    down: bool,
) -> CwStatus {
    guard(|| {
        // SAFETY: as the header asks.
        let name = unsafe { text(name, "name") }?;
        let button = Button::from_name(name).ok_or_else(|| {
            bad_value(format_args!("no button is named {name:?}: try \"KeyW\" or \"MouseLeft\""))
        })?;
        set(input, Some(button), down)
    })
}

/// Like `cw_input_button`, for a key's USB HID usage, which is also its `SDL_Scancode`.
///
/// `CW_NOTHING` for a key that no rig can bind.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_scancode(
    input: Option<&mut CwInput>,
    scancode: i32,
    down: bool,
) -> CwStatus {
    guard(|| set(input, scancodes::key(scancode), down))
}

/// The free cursor moved to this physical pixel of the window.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_move_cursor(input: Option<&mut CwInput>, x: f64, y: f64) -> CwStatus {
    change(input, |input| input.move_cursor([x, y]))
}

/// The grabbed mouse moved by these raw counts.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_move_mouse(
    input: Option<&mut CwInput>,
    right: f64,
    down: f64,
) -> CwStatus {
    change(input, |input| input.move_mouse([right, down]))
}

/// The wheel turned by notches; positive is away from the user.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_scroll_lines(input: Option<&mut CwInput>, notches: f64) -> CwStatus {
    change(input, |input| input.scroll_lines(notches))
}

/// A finger came down on this physical pixel, or moved to it.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_touch(
    input: Option<&mut CwInput>,
    finger: u64,
    x: f64,
    y: f64,
) -> CwStatus {
    change(input, |input| input.touch(finger, [x, y]))
}

/// A finger left the screen.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_lift(input: Option<&mut CwInput>, finger: u64) -> CwStatus {
    change(input, |input| input.lift(finger))
}

/// Where a gamepad's sticks are, from -1 to 1 right and up, and its triggers, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_gamepad(
    input: Option<&mut CwInput>,
    left_stick: CwVec2,
    right_stick: CwVec2,
    left_trigger: f64,
    right_trigger: f64,
) -> CwStatus {
    let (left_stick, right_stick) = (left_stick.into(), right_stick.into());
    change(input, |input| {
        input.gamepad =
            Gamepad { left_stick, right_stick, left_trigger, right_trigger, ..input.gamepad };
    })
}

/// The window lost focus, and will not hear of releases: lets go of everything.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_lose_focus(input: Option<&mut CwInput>) -> CwStatus {
    change(input, Input::lose_focus)
}

/// Forgets this frame's motion and presses, and keeps what is still held.
#[unsafe(no_mangle)]
pub extern "C" fn cw_input_end_frame(input: Option<&mut CwInput>) -> CwStatus {
    change(input, Input::end_frame)
}
