//! winit's words for what a window reports, in the library's.

use camerawork::glam::DVec2;
use camerawork::{Button, WindowInput};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

/// `None` for an event that means nothing to a camera.
pub(crate) fn translate(event: &WindowEvent, scale_factor: f64) -> Option<WindowInput> {
    Some(match *event {
        WindowEvent::KeyboardInput { ref event, .. } if !event.repeat => {
            let PhysicalKey::Code(code) = event.physical_key else { return None };
            change(Button::from_name(&format!("{code:?}"))?, event.state)
        }
        WindowEvent::MouseInput { state, button, .. } => change(mouse_button(button)?, state),
        WindowEvent::CursorMoved { position, .. } => WindowInput::Cursor(pixel(position)),
        WindowEvent::CursorLeft { .. } => WindowInput::CursorLeft,
        WindowEvent::MouseWheel { delta, .. } => match delta {
            MouseScrollDelta::LineDelta(_, lines) => WindowInput::Lines(lines.into()),
            MouseScrollDelta::PixelDelta(pixels) => WindowInput::Pixels(pixels.y, scale_factor),
        },
        WindowEvent::PinchGesture { delta, .. } => WindowInput::Magnify(1.0 + delta),
        WindowEvent::Touch(touch) => match touch.phase {
            TouchPhase::Started => WindowInput::Touch(touch.id, pixel(touch.location)),
            TouchPhase::Moved => WindowInput::Slide(touch.id, pixel(touch.location)),
            TouchPhase::Ended | TouchPhase::Cancelled => WindowInput::Lift(touch.id),
        },
        WindowEvent::Focused(false) => WindowInput::FocusLost,
        _ => return None,
    })
}

fn change(button: Button, state: ElementState) -> WindowInput {
    if state.is_pressed() { WindowInput::Press(button) } else { WindowInput::Release(button) }
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    Some(match button {
        MouseButton::Left => Button::MouseLeft,
        MouseButton::Right => Button::MouseRight,
        MouseButton::Middle => Button::MouseMiddle,
        MouseButton::Back => Button::MouseBack,
        MouseButton::Forward => Button::MouseForward,
        MouseButton::Other(_) => return None,
    })
}

fn pixel(position: PhysicalPosition<f64>) -> DVec2 {
    DVec2::new(position.x, position.y)
}
