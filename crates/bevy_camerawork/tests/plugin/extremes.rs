//! Numbers that make no sense, wherever a game can put one.

use bevy_app::FixedUpdate;
use bevy_camera::{Camera, OrthographicProjection, PerspectiveProjection, Projection};
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::ButtonState::{Pressed, Released};
use bevy_input::gamepad::{Gamepad, GamepadAxis};
use bevy_input::gestures::PinchGesture;
use bevy_input::mouse::{MouseScrollUnit, MouseWheel};
use bevy_input::touch::{TouchInput, TouchPhase};
use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::prelude::*;
use bevy_window::Window;
use camerawork::glam::DVec3;

use crate::game::{Game, assert_near};

const EXTREMES: [f32; 8] = [0.0, -1.0, 1e-30, 1e15, f32::MAX, f32::MIN, f32::NAN, f32::INFINITY];

/// A player on a ship, and cameras of several kinds on a crane. The first follows rigidly.
struct Scene {
    game: Game,
    ship: Entity,
    player: Entity,
    crane: Entity,
    cameras: Vec<Entity>,
}

impl Scene {
    fn new() -> Self {
        let mut game = Game::new();
        let [ship, crane] = [(); 2].map(|()| game.spawn(Transform::IDENTITY));
        let player = game.spawn((Transform::IDENTITY, CameraTarget::default(), ChildOf(ship)));
        let rigs: [AnyRig; 6] = [
            Follow::offset([0.0, 0.0, 5.0]).half_life(0.0).into(),
            // Its eye is on its target.
            (LookAt::new(), Shake::new()).into(),
            (ThirdPerson::new(4.0), Avoid::new()).into(),
            Follow2d::default().into(),
            Orbit::around([0.0; 3], 10.0).into(),
            Fly::default().into(),
        ];
        let cameras = rigs.map(|rig| {
            let camera = game.camera(CameraRig::new(rig).following(player));
            game.app.world_mut().entity_mut(camera).insert(ChildOf(crane)).id()
        });
        game.step(0.02);
        Self { game, ship, player, crane, cameras: cameras.into() }
    }

    /// Frames of no time, a nanosecond, an hour and the usual length give only numbers.
    #[track_caller]
    fn runs(&mut self) {
        for seconds in [0.02, 0.0, 1e-9, 3600.0] {
            self.game.step(seconds);
            for &entity in &self.cameras {
                let camera = self.game.get::<CameraRig>(entity).camera().unwrap();
                let written = self.game.get::<Transform>(entity);
                let is_sound = camera.pose.is_usable() && !format!("{camera:?}").contains("NaN");
                assert!(is_sound && written.is_finite(), "{camera:?} and {written:?}");
            }
        }
    }

    #[track_caller]
    fn recovers(&mut self) {
        for entity in [self.ship, self.player, self.crane] {
            *self.game.edit::<Transform>(entity) = Transform::IDENTITY;
        }
        *self.game.edit::<CameraTarget>(self.player) = CameraTarget::default();
        self.runs();
        assert_near(self.game.place(self.cameras[0]), [0.0, 0.0, 5.0]);
        for &camera in &self.cameras {
            assert!(self.game.get::<Camera>(camera).clip_from_view().is_finite());
        }
    }
}

fn transforms(number: f32) -> [Transform; 3] {
    [
        Transform::from_translation(Vec3::splat(number)),
        Transform::from_rotation(Quat::from_array([number; 4])),
        Transform::from_scale(Vec3::splat(number)),
    ]
}

#[test]
fn in_targets_parents_and_teleports() {
    let mut scene = Scene::new();
    for number in EXTREMES {
        for entity in [scene.ship, scene.player, scene.crane] {
            for transform in transforms(number) {
                *scene.game.edit::<Transform>(entity) = transform;
                scene.runs();
                scene.recovers();
            }
        }
        let (all, plain) = (Vec3::splat(number), CameraTarget::default());
        let wide = f64::from(number);
        for target in [CameraTarget::at(all), plain.with_radius(wide), plain.with_weight(wide)] {
            *scene.game.edit::<CameraTarget>(scene.player) = target;
            scene.runs();
            scene.recovers();
        }
        for jump in [Teleported::World(all), Teleported::Entity(scene.ship, all)] {
            scene.game.app.world_mut().write_message(jump);
            scene.runs();
            scene.recovers();
        }
    }
}

#[test]
fn in_lenses_projections_and_windows() {
    let mut scene = Scene::new();
    let camera = scene.game.camera(CameraRig::default());
    for number in EXTREMES {
        let (wide, flat) = (f64::from(number), Lens::orthographic(Fov::Vertical(1.0), 0.0..1.0));
        for lens in [
            Lens::perspective(Fov::Vertical(wide), ..),
            Lens::orthographic(Fov::Vertical(wide), 0.0..1.0),
            Lens { near: wide, ..Lens::default() },
            Lens { near: wide, far: Some(wide * (1.0 + 1e-9)), ..flat },
            Lens { pixel_aspect: wide, ..flat },
            Lens::default().with_aspect(wide),
            Lens::default().with_shift([wide; 2]),
            Lens::default().flattened(0.5).with_focus(wide),
        ] {
            scene.game.edit::<CameraRig>(camera).switch_to(lens);
            scene.runs();
            assert!(scene.game.get::<Camera>(camera).clip_from_view().is_finite(), "{lens:?}");
        }

        let ortho =
            OrthographicProjection { scale: number, ..OrthographicProjection::default_2d() };
        let perspective = PerspectiveProjection { fov: number, near: number, ..Default::default() };
        for projection in [ortho.into(), perspective.into(), Projection::default()] {
            for &camera in &scene.cameras {
                *scene.game.edit::<Projection>(camera) = projection.clone();
            }
            scene.runs();
        }
        scene.recovers();
    }
    for (width, height) in [(0, 0), (1, 1), (1, 1 << 30), (1 << 30, 0), (800, 600)] {
        let mut window = scene.game.edit::<Window>(scene.game.window);
        window.resolution.set_physical_resolution(width, height);
        scene.runs();
    }
    scene.recovers();
}

#[test]
fn in_input_settings_and_obstacles() {
    for number in EXTREMES {
        let mut scene = Scene::new();
        let (window, position, wide) = (scene.game.window, Vec2::splat(number), f64::from(number));
        let mut gamepad = Gamepad::default();
        gamepad.analog_mut().set(GamepadAxis::LeftStickY, number);
        gamepad.analog_mut().set(GamepadAxis::RightStickX, number);
        scene.game.spawn(gamepad);
        scene.game.app.add_systems(
            bevy_app::PostUpdate,
            (move |mut rigs: Query<&mut CameraRig>| {
                for mut rig in &mut rigs {
                    rig.update_among(&|_| Contact::Hit(wide));
                }
            })
            .in_set(CameraworkSystems::Obstacles),
        );
        for (order, camera) in (1..).zip(scene.cameras.clone()) {
            let game = &mut scene.game;
            game.edit::<Camera>(camera).order = order;
            game.point(100.0).click(Pressed).point(number).move_mouse(number);
            scene.runs();
            let game = scene.game.click(Released).send(PinchGesture(number));
            for unit in [MouseScrollUnit::Line, MouseScrollUnit::Pixel] {
                game.send(MouseWheel { unit, x: 0.0, y: number, window, phase: TouchPhase::Moved });
            }
            for phase in [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended] {
                game.send(TouchInput { phase, position, window, force: None, id: 1 });
            }
            scene.runs();
        }
        let mut settings = scene.game.app.world_mut().resource_mut::<CameraworkSettings>();
        settings.world = DVec3::splat(wide).into();
        (settings.comfort.shake, settings.comfort.roll) = (wide, wide);
        scene.runs();
        scene.game.app.insert_resource(CameraworkSettings::default());
        scene.recovers();
    }
}

#[test]
fn smoothing_from_a_bad_transform_leaves_the_games_good_one() {
    for number in EXTREMES {
        let mut game = Game::new();
        let ball = game.spawn((transforms(number)[0], Smoothed::default()));
        let good = Transform::from_xyz(1.0, 2.0, 3.0).with_rotation(Quat::from_array([0.0; 4]));
        game.app.add_systems(FixedUpdate, move |mut places: Query<&mut Transform>| {
            *places.get_mut(ball).unwrap() = good;
        });
        game.step(0.02);
        assert_eq!(*game.get::<Transform>(ball), good);
    }
}

#[test]
fn a_rig_with_no_targets_no_camera_and_no_window_runs() {
    let mut game = Game::new();
    game.app.world_mut().despawn(game.window);
    let rig = game.spawn(CameraRig::new((Follow::behind(4.0), Group::default(), LookAt::new())));
    assert_eq!(game.get::<CameraRig>(rig).view().unwrap_err().name, "viewport width");
    game.step(0.02);
    assert!(game.get::<CameraRig>(rig).camera().unwrap().pose.is_usable());
}
