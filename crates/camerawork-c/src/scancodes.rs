//! Keys by their usage numbers in USB's HID keyboard page, which SDL takes as its scancodes.

use camerawork::Button::{self, *};

/// The first number of each run, and the keys that follow it.
#[rustfmt::skip]
const RUNS: [(i32, &[Button]); 7] = [
    (4, &[
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
        KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
        Enter, Escape, Backspace, Tab, Space, Minus, Equal, BracketLeft, BracketRight, Backslash,
    ]),
    (51, &[Semicolon, Quote, Backquote, Comma, Period, Slash, CapsLock]),
    (58, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]),
    (73, &[Insert, Home, PageUp, Delete, End, PageDown, ArrowRight, ArrowLeft, ArrowDown, ArrowUp]),
    (84, &[
        NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter, Numpad1, Numpad2,
        Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0, NumpadDecimal,
    ]),
    (224, &[ControlLeft, ShiftLeft, AltLeft]),
    (228, &[ControlRight, ShiftRight, AltRight]),
];

pub(crate) fn key(scancode: i32) -> Option<Button> {
    RUNS.iter().find_map(|(first, keys)| {
        keys.get(usize::try_from(scancode.checked_sub(*first)?).ok()?).copied()
    })
}
