//! Bevy's words for what a window reports, in the library's.

use bevy_ecs::entity::Entity;
use bevy_input::ButtonState;
use bevy_input::mouse::MouseScrollUnit;
use bevy_input::touch::TouchPhase;
use bevy_math::Vec2;
use bevy_window::{WindowEvent, WindowRef};
use camerawork::{Button, WindowInput};

use crate::ToCamerawork;
use crate::gather::Screens;

/// The event and its window, if it has one. `None` for an event that means nothing to a camera.
pub(super) fn translate(
    event: &WindowEvent,
    screens: &Screens,
) -> Option<(WindowInput, Option<Entity>)> {
    let screen = |window| screens.window(WindowRef::Entity(window));
    let pixel = |window, logical: Vec2| screen(window).physical(logical.to_camerawork());
    let (input, window) = match event {
        WindowEvent::KeyboardInput(key) if !key.repeat => {
            (change(&format!("{:?}", key.key_code), key.state)?, key.window)
        }
        WindowEvent::MouseButtonInput(click) => {
            (change(&format!("Mouse{:?}", click.button), click.state)?, click.window)
        }
        WindowEvent::CursorMoved(moved) => {
            (WindowInput::Cursor(pixel(moved.window, moved.position)), moved.window)
        }
        WindowEvent::CursorLeft(left) => (WindowInput::CursorLeft, left.window),
        WindowEvent::MouseWheel(wheel) => {
            let (turn, scale_factor) = (wheel.y.into(), screen(wheel.window).scale_factor);
            match wheel.unit {
                MouseScrollUnit::Line => (WindowInput::Lines(turn), wheel.window),
                MouseScrollUnit::Pixel => (WindowInput::Pixels(turn, scale_factor), wheel.window),
            }
        }
        WindowEvent::TouchInput(touch) => {
            let pixel = pixel(touch.window, touch.position);
            let input = match touch.phase {
                TouchPhase::Started => WindowInput::Touch(touch.id, pixel),
                TouchPhase::Moved => WindowInput::Slide(touch.id, pixel),
                TouchPhase::Ended | TouchPhase::Canceled => WindowInput::Lift(touch.id),
            };
            (input, touch.window)
        }
        WindowEvent::WindowFocused(focus) if !focus.focused => {
            (WindowInput::FocusLost, focus.window)
        }
        WindowEvent::MouseMotion(motion) => {
            return Some((WindowInput::Mouse(motion.delta.to_camerawork()), None));
        }
        WindowEvent::PinchGesture(pinch) => {
            return Some((WindowInput::Magnify(1.0 + f64::from(pinch.0)), None));
        }
        _ => return None,
    };
    Some((input, Some(window)))
}

fn change(name: &str, state: ButtonState) -> Option<WindowInput> {
    let change = if state.is_pressed() { WindowInput::Press } else { WindowInput::Release };
    Button::from_name(name).map(change)
}
