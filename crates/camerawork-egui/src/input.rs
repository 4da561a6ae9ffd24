//! egui's events as camerawork's `Input`.

use camerawork::glam::{DVec2, dvec2};
use camerawork::{Button, Input, Router, Viewport, WindowInput};
use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Response, TouchPhase};

/// Reads what the player does over one widget: the one that shows the camera's picture.
///
/// Pixels count from that widget's top-left corner, as in the [`viewport`] of it.
///
/// ```
/// # use camerawork::{Fly, Frame, Rig};
/// # let (mut fly, mut reader) = (Fly::default(), camerawork_egui::InputReader::default());
/// # egui::__run_test_ui(|ui| {
/// let picture = ui.allocate_response(ui.available_size(), egui::Sense::click_and_drag());
/// reader.read(&picture);
/// let dt = ui.input(|input| input.stable_dt).into();
/// let frame = Frame::new(dt, camerawork_egui::viewport(&picture));
/// let camera = fly.update(&frame.with_input(&reader.input));
/// reader.input.end_frame();
/// # });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputReader {
    /// What the player has done. Call [`Input::end_frame`] once a rig has seen it.
    pub input: Input,
    /// Holds the cursor grab. egui cannot tell if a grab was given, so ask the window itself.
    pub router: Router,
}

/// The physical pixels of a widget, as if it were a whole window.
pub fn viewport(picture: &Response) -> Viewport {
    let scale = picture.ctx.pixels_per_point();
    let size = (picture.rect.size() * scale).round();
    Viewport::new(size.x as u32, size.y as u32).with_scale_factor(scale.into())
}

impl InputReader {
    /// Adds this frame's events to [`InputReader::input`].
    pub fn read(&mut self, picture: &Response) {
        let context = &picture.ctx;
        let (events, hover) =
            context.input(|input| (input.events.clone(), input.pointer.hover_pos()));
        let is_ours = |at: Pos2| {
            let layer = context.layer_id_at(at).unwrap_or(picture.layer_id);
            picture.rect.contains(at) && layer == picture.layer_id
        };
        self.router.ui_has_keyboard = context.text_edit_focused();
        for event in &events {
            let at = match *event {
                Event::PointerButton { pos, .. } | Event::Touch { pos, .. } => Some(pos),
                _ => hover,
            };
            self.router.ui_has_pointer = !at.is_some_and(is_ours);
            // egui repeats the first finger as a mouse.
            let is_touching = self.input.touches.iter().any(Option::is_some);
            if is_touching && matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. })
            {
                continue;
            }
            if let Event::PointerButton { pos, .. } = *event {
                self.router.route(WindowInput::Cursor(pixel(pos, picture)), &mut self.input);
            }
            if let Some(event) = translate(event, picture) {
                self.router.route(event, &mut self.input);
            }
        }
    }
}

fn pixel(at: Pos2, picture: &Response) -> DVec2 {
    let offset = at - picture.rect.min;
    viewport(picture).physical([offset.x.into(), offset.y.into()])
}

fn translate(event: &Event, picture: &Response) -> Option<WindowInput> {
    use WindowInput::*;
    let change = |button, pressed| if pressed { Press(button) } else { Release(button) };
    Some(match *event {
        Event::Key { key, physical_key, pressed, repeat: false, .. } => {
            change(key_button(physical_key.unwrap_or(key))?, pressed)
        }
        Event::PointerButton { button, pressed, .. } => change(mouse_button(button), pressed),
        Event::PointerMoved(at) => Cursor(pixel(at, picture)),
        Event::PointerGone => CursorLeft,
        Event::MouseMoved(counts) => Mouse(dvec2(counts.x.into(), counts.y.into())),
        // Points are logical pixels.
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => Pixels(delta.y.into(), 1.0),
        Event::MouseWheel { delta, .. } => Lines(delta.y.into()),
        Event::Zoom(factor) => Magnify(factor.into()),
        Event::Touch { id, phase, pos, .. } => match phase {
            TouchPhase::Start => Touch(id.0, pixel(pos, picture)),
            TouchPhase::Move => Slide(id.0, pixel(pos, picture)),
            TouchPhase::End | TouchPhase::Cancel => Lift(id.0),
        },
        Event::WindowFocused(false) => FocusLost,
        _ => return None,
    })
}

fn mouse_button(button: PointerButton) -> Button {
    match button {
        PointerButton::Primary => Button::MouseLeft,
        PointerButton::Secondary => Button::MouseRight,
        PointerButton::Middle => Button::MouseMiddle,
        PointerButton::Extra1 => Button::MouseBack,
        PointerButton::Extra2 => Button::MouseForward,
    }
}

fn key_button(key: Key) -> Option<Button> {
    match key {
        Key::OpenBracket => Some(Button::BracketLeft),
        Key::CloseBracket => Some(Button::BracketRight),
        Key::Backtick => Some(Button::Backquote),
        Key::Equals => Some(Button::Equal),
        Key::Plus => Some(Button::NumpadAdd),
        _ => {
            let name = format!("{key:?}").replace("Num", "Digit");
            Button::from_name(&name).or_else(|| Button::from_name(&format!("Key{name}")))
        }
    }
}
