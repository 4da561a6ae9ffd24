use camerawork::glam::dvec2;
use camerawork::{Button, Input, Pointer};
use camerawork_egui::InputReader;
use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase, pos2, vec2,
};

/// A window at scale factor 2, with a panel on its left 100 points and the picture on the rest.
struct Window(egui::Context, InputReader);

impl Window {
    fn new() -> Self {
        let mut window = Self(egui::Context::default(), InputReader::default());
        window.0.set_pixels_per_point(2.0);
        window.frame([]);
        window
    }

    fn frame(&mut self, events: impl Into<Vec<Event>>) -> Input {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(400.0, 300.0)));
        self.1.input.end_frame();
        let raw = egui::RawInput { events: events.into(), screen_rect, ..Default::default() };
        let mut output = self.0.run_ui(raw, |ui| {
            let rect = Rect::from_min_max(pos2(100.0, 0.0), pos2(400.0, 300.0));
            self.1.read(&ui.allocate_rect(rect, egui::Sense::drag()));
        });
        output.textures_delta.clear();
        self.1.input
    }
}

fn key(key: Key, physical: Key) -> Event {
    let (physical_key, modifiers) = (Some(physical), Modifiers::NONE);
    Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
}

fn click(x: f32, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    Event::PointerButton { pos: pos2(x, 50.0), button, pressed, modifiers }
}

fn move_to(x: f32) -> Event {
    Event::PointerMoved(pos2(x, 50.0))
}

#[test]
fn keys_are_known_by_their_position() {
    let mut window = Window::new();
    let azerty = [key(Key::Z, Key::W), key(Key::Q, Key::A), key(Key::Quote, Key::Num4)];
    let held: Vec<_> = window.frame(azerty).held.iter().collect();
    assert_eq!(held, [Button::KeyA, Button::KeyW, Button::Digit4]);
    assert!(window.frame([Event::WindowFocused(false)]).is_idle());
}

#[test]
fn every_key_of_ours_that_egui_has_is_reached() {
    let held =
        Window::new().frame(Key::ALL.iter().map(|&each| key(each, each)).collect::<Vec<_>>()).held;
    let is_in_egui =
        |name: &str| !["Mouse", "Pad", "Numpad", "Caps"].iter().any(|kind| name.starts_with(kind));
    for &button in Button::ALL.iter().filter(|button| is_in_egui(button.name())) {
        assert!(held.contains(button), "{button:?}");
    }
}

#[test]
fn a_drag_belongs_to_where_it_began_and_is_in_the_pictures_physical_pixels() {
    let mut window = Window::new();
    assert!(window.frame([move_to(50.0), click(50.0, true), move_to(150.0)]).is_idle());
    let drag = window.frame([click(150.0, false), click(150.0, true), move_to(50.0)]).drag.unwrap();
    assert_eq!((drag.start, drag.position), (dvec2(100.0, 100.0), dvec2(-100.0, 100.0)));
    assert!(window.frame([click(50.0, false)]).drag.unwrap().ended);
}

#[test]
fn a_notch_is_a_line_or_100_points_and_only_over_the_picture() {
    let wheel = |unit, y| Event::MouseWheel {
        unit,
        delta: vec2(0.0, y),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    let mut window = Window::new();
    assert_eq!(window.frame([move_to(150.0), wheel(MouseWheelUnit::Line, 1.0)]).wheel, 1.0);
    assert_eq!(window.frame([wheel(MouseWheelUnit::Point, 100.0)]).wheel, 1.0);
    assert_eq!(window.frame([move_to(50.0), wheel(MouseWheelUnit::Line, 1.0)]).wheel, 0.0);
}

#[test]
fn two_fingers_pinch_and_are_not_also_a_mouse() {
    let touch = |id, phase, x| Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(id),
        phase,
        pos: pos2(x, 50.0),
        force: None,
    };
    let mut window = Window::new();
    let first = [touch(1, TouchPhase::Start, 150.0), move_to(150.0), click(150.0, true)];
    assert!(!window.frame(first).is_held(Button::MouseLeft));
    window.frame([touch(2, TouchPhase::Start, 200.0)]);
    let drag = window.frame([touch(2, TouchPhase::Move, 250.0)]).drag.unwrap();
    assert_eq!((drag.pointer, drag.spread), (Pointer::TwoFingers, 2.0));
}
