//! Which camera gets the input.

use bevy_camera::{Camera, Camera3d};
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::ButtonState::{self, Pressed, Released};
use bevy_input::gamepad::{Gamepad, GamepadAxis};
use bevy_input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy_input::mouse::{MouseButton, MouseButtonInput, MouseMotion};
use bevy_input::touch::{TouchInput, TouchPhase};
use bevy_math::{UVec2, Vec2, Vec3};
use bevy_window::{CursorGrabMode, CursorMoved, CursorOptions, WindowEvent, WindowFocused};

use crate::game::{Game, assert_near};

/// One radian to the right, which is 200 counts or logical pixels.
const TURNED: [f32; 3] = [0.84147, 0.0, -0.54030];
const AHEAD: [f32; 3] = [0.0, 0.0, -1.0];

impl Game {
    pub fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.app.world_mut().write_message(event.into());
        self
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) -> &mut Self {
        let (window, logical_key) = (self.window, Key::Character("z".into()));
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window })
    }

    pub fn click(&mut self, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window })
    }

    /// In logical pixels, of which the window has 800 across.
    pub fn point(&mut self, x: f32) -> &mut Self {
        self.send(CursorMoved { window: self.window, position: Vec2::new(x, 100.0), delta: None })
    }

    pub fn move_mouse(&mut self, counts: f32) -> &mut Self {
        self.send(MouseMotion { delta: Vec2::X * counts })
    }

    fn withhold(&mut self, is_withheld: bool) -> &mut Self {
        let mut input = self.app.world_mut().resource_mut::<CameraInput>();
        (input.ui_has_pointer, input.ui_has_keyboard) = (is_withheld, is_withheld);
        self
    }

    /// Fly cameras on the left and right halves of the window.
    fn split_screen(&mut self) -> [Entity; 2] {
        let cameras = [0, 1].map(|order| {
            let viewport = Some(bevy_camera::Viewport {
                physical_position: UVec2::new(800 * order as u32, 0),
                physical_size: UVec2::new(800, 1200),
                ..Default::default()
            });
            self.spawn((
                Camera3d::default(),
                Camera { viewport, order, ..Camera::default() },
                fly(),
            ))
        });
        self.step(0.02);
        cameras
    }
}

fn fly() -> CameraRig {
    CameraRig::new(Fly::default().speed(5.0))
}

#[test]
fn a_key_moves_the_camera_by_its_position_until_focus_is_lost() {
    let mut game = Game::new();
    let camera = game.camera(fly());
    game.key(KeyCode::KeyW, Pressed);
    (0..5).for_each(|_| game.step(0.2));
    game.send(WindowFocused { window: game.window, focused: false });
    (0..10).for_each(|_| game.step(0.2));
    assert_near(game.place(camera), [0.0, 0.0, -5.0]);
}

#[test]
fn input_goes_to_the_camera_under_the_pointer_and_a_drag_stays_where_it_began() {
    let mut game = Game::new();
    let [left, right] = game.split_screen();
    game.point(300.0).click(Pressed).point(450.0).step(0.02);
    game.point(500.0).click(Released).step(0.02);
    assert_near(game.forward(left), TURNED);
    assert_near(game.forward(right), AHEAD);

    // The pointer is now over the other camera, without having moved again.
    game.key(KeyCode::KeyW, Pressed).step(0.2);
    assert_near(game.place(left), [0.0; 3]);
    assert_near(game.place(right), [0.0, 0.0, -1.0]);
}

#[test]
fn a_finger_turns_the_camera_that_it_lands_on() {
    let mut game = Game::new();
    let [left, right] = game.split_screen();
    for (phase, x) in [(TouchPhase::Started, 500.0), (TouchPhase::Moved, 700.0)] {
        game.send(TouchInput {
            phase,
            position: Vec2::new(x, 50.0),
            window: game.window,
            force: None,
            id: 3,
        });
    }
    game.step(0.02);
    assert_near(game.forward(left), AHEAD);
    assert_near(game.forward(right), TURNED);
}

#[test]
fn the_pointer_passes_through_inactive_cameras_and_those_without_input() {
    let mut game = Game::new();
    let main = game.camera(fly());
    let on_top =
        |is_active| (Camera3d::default(), Camera { order: 1, is_active, ..Camera::default() });
    game.spawn((on_top(true), fly().with_input(InputSource::None)));
    let hidden = game.spawn((on_top(false), fly()));
    game.step(0.02);
    game.point(100.0).step(0.02);
    assert_eq!(game.app.world().resource::<CameraInput>().owner(), Some(main));

    game.app.world_mut().despawn(main);
    game.edit::<Camera>(hidden).is_active = true;
    game.step(0.02);
    assert_eq!(game.app.world().resource::<CameraInput>().owner(), Some(hidden));
}

#[test]
fn a_ui_keeps_what_begins_on_it_and_nothing_else() {
    let mut game = Game::new();
    let camera = game.camera(fly());
    game.withhold(true).point(100.0).click(Pressed).key(KeyCode::KeyW, Pressed).step(0.2);
    game.withhold(false).point(300.0).click(Released).step(0.2);
    assert_eq!((game.place(camera), game.forward(camera)), (Vec3::ZERO, Vec3::NEG_Z));

    game.click(Pressed).step(0.02);
    game.withhold(true).point(500.0).click(Released).step(0.02);
    assert_near(game.forward(camera), TURNED);
}

#[test]
fn a_click_grabs_the_cursor_and_escape_lets_it_go() {
    let mut game = Game::new();
    let camera = game.camera(fly().mouse_look());
    let cursor = |game: &Game| {
        let options = game.get::<CursorOptions>(game.window);
        (options.grab_mode, options.visible)
    };
    game.move_mouse(50.0).click(Pressed).click(Released).step(0.02);
    assert_eq!(cursor(&game), (CursorGrabMode::Locked, false));
    game.move_mouse(100.0).move_mouse(100.0).step(0.02);
    game.key(KeyCode::Escape, Pressed).move_mouse(50.0).step(0.02);
    assert_eq!(cursor(&game), (CursorGrabMode::None, true));
    assert_near(game.forward(camera), TURNED);

    // Bevy clears the mode when the platform refuses it.
    game.click(Pressed).click(Released).step(0.02);
    game.edit::<CursorOptions>(game.window).grab_mode = CursorGrabMode::None;
    game.step(0.02);
    assert_eq!(cursor(&game), (CursorGrabMode::None, true));

    game.click(Pressed).step(0.02);
    game.app.world_mut().despawn(camera);
    game.step(0.02);
    assert_eq!(cursor(&game), (CursorGrabMode::None, true));
}

#[test]
fn a_grab_of_the_games_own_gives_mouse_look_and_is_left_alone() {
    let mut game = Game::new();
    let camera = game.camera(fly());
    game.edit::<CursorOptions>(game.window).grab_mode = CursorGrabMode::Locked;
    game.key(KeyCode::Escape, Pressed).move_mouse(200.0).step(0.02);
    assert_near(game.forward(camera), TURNED);
    assert_eq!(game.get::<CursorOptions>(game.window).grab_mode, CursorGrabMode::Locked);
}

#[test]
fn a_gamepad_drives_the_rig_that_has_it_or_else_the_windows() {
    let mut game = Game::new();
    let [left, right] = game.split_screen();
    let mut gamepad = Gamepad::default();
    gamepad.analog_mut().set(GamepadAxis::LeftStickY, 1.0);
    let gamepad = game.spawn(gamepad);
    game.step(0.2);
    game.edit::<CameraRig>(right).input = InputSource::Gamepad(gamepad);
    game.step(0.1);
    assert_near(game.place(left), [0.0, 0.0, -1.0]);
    assert_near(game.place(right), [0.0, 0.0, -0.5]);
}
