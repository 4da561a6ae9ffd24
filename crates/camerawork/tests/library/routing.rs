//! Which of a window's events reach the camera.

use camerawork::WindowInput::*;
use camerawork::glam::{DVec2, dvec2};
use camerawork::{Button, Grab, Input, Router, WheelEcho, WindowInput};

fn routed(router: &mut Router, events: &[WindowInput]) -> Input {
    let mut input = Input::IDLE;
    events.iter().for_each(|&event| router.route(event, &mut input));
    input
}

/// After a click, on a platform that has only these ways to hold the cursor.
fn clicked_on(platform: &[Grab]) -> Router {
    let mut router = Router::default();
    router.grab_on_click = true;
    routed(&mut router, &[Press(Button::MouseLeft)]);
    router.update_grab(|mode| platform.contains(&mode));
    router
}

#[test]
fn mouse_look_locks_or_else_confines_or_else_drags() {
    let gesture = [
        Cursor(DVec2::ZERO),
        Press(Button::MouseLeft),
        Mouse(dvec2(9.0, 0.0)),
        Cursor(dvec2(9.0, 0.0)),
    ];
    let platforms: [&[Grab]; 4] =
        [&[Grab::Locked, Grab::Confined], &[Grab::Locked], &[Grab::Confined], &[]];
    for platform in platforms {
        let mut router = clicked_on(platform);
        assert_eq!(router.grab(), platform.first().copied().unwrap_or(Grab::Free));
        let input = routed(&mut router, &gesture);
        let dragged = input.drag.map_or(DVec2::ZERO, |drag| drag.motion());
        assert_eq!(input.mouse_motion + dragged, dvec2(9.0, 0.0), "{platform:?}");
    }
}

#[test]
fn escape_and_losing_focus_let_the_cursor_go() {
    for event in [Press(Button::Escape), FocusLost] {
        let mut router = clicked_on(&[Grab::Locked]);
        routed(&mut router, &[event]);
        assert_eq!(router.update_grab(|_| true), Grab::Free);
        assert!(routed(&mut router, &[Mouse(DVec2::ONE)]).is_idle());
    }
}

#[test]
fn what_begins_on_a_panel_is_not_the_cameras_but_every_release_is() {
    let mut router = Router::default();
    let mut input = routed(&mut router, &[Press(Button::KeyW)]);
    (router.ui_has_pointer, router.ui_has_keyboard) = (true, true);
    let on_panel =
        [Press(Button::KeyS), Press(Button::MouseLeft), Lines(1.0), Touch(1, DVec2::ONE)];
    for event in on_panel.into_iter().chain([Release(Button::KeyW)]) {
        router.route(event, &mut input);
    }
    router.ui_has_pointer = false;
    router.route(Slide(1, DVec2::ZERO), &mut input);
    assert_eq!(input, Input { pressed: Button::KeyW.into(), ..Input::IDLE });
    assert!(routed(&mut router, &[Press(Button::PadSouth)]).is_held(Button::PadSouth));
}

#[test]
fn only_a_confined_cursor_on_x11_has_its_motion_doubled() {
    let counted = |mode| routed(&mut clicked_on(&[mode]), &[Mouse(DVec2::X); 4]).mouse_motion.x;
    assert_eq!(counted(Grab::Locked), 4.0);
    assert_eq!(counted(Grab::Confined), if cfg!(target_os = "linux") { 2.0 } else { 4.0 });
}

#[test]
fn only_the_release_of_a_wheel_button_is_an_echo() {
    let mut echo = WheelEcho::default();
    let mut after = |button, pressed| {
        echo.raw_button(button, pressed);
        [echo.is_echo(), echo.is_echo()]
    };
    assert_eq!([after(4, true), after(1, false)], [[false; 2]; 2]);
    assert_eq!(after(4, false), [cfg!(target_os = "linux"), false]);
}
