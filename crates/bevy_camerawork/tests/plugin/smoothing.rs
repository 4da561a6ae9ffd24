//! Targets that move in `FixedUpdate`.

use bevy_app::{FixedUpdate, Update};
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;

use crate::game::{Game, assert_near};

/// A cart that moves at 6 units a second in steps of 60 Hz, and a camera fixed to its rider.
fn cart_and_camera() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    let cart = game.spawn(Transform::IDENTITY);
    let rider = game.spawn((Transform::IDENTITY, ChildOf(cart)));
    let camera =
        game.camera(CameraRig::new(Follow::offset([0.0; 3]).half_life(0.0)).following(rider));
    game.app.insert_resource(Time::<Fixed>::from_hz(60.0));
    game.app.add_systems(FixedUpdate, move |mut places: Query<&mut Transform>| {
        places.get_mut(cart).unwrap().translation.x += 0.1;
    });
    (game, cart, camera)
}

/// How far the camera moves in each of 50 frames at 144 Hz.
fn strides(game: &mut Game, cart: Entity, camera: Entity) -> Vec<f32> {
    (0..10).for_each(|_| game.step(1.0 / 144.0));
    let stride = |_| {
        let before = game.place(camera).x;
        game.step(1.0 / 144.0);
        assert_near(game.place(cart), game.place(camera).into());
        game.place(camera).x - before
    };
    (0..50).map(stride).collect()
}

#[test]
fn the_camera_and_the_drawn_target_move_equally_in_every_frame() {
    let (mut game, cart, camera) = cart_and_camera();
    for stride in strides(&mut game, cart, camera) {
        assert!((stride - 0.0416667).abs() < 1e-5, "{stride}");
    }
    let steps = game.get::<Transform>(cart).translation.x / 0.1;
    assert!((steps - steps.round()).abs() < 1e-3, "the game sees the true transform: {steps}");
}

#[test]
fn smoothing_can_be_turned_off() {
    let (mut game, cart, camera) = cart_and_camera();
    game.app.world_mut().resource_mut::<CameraworkSettings>().smooths_targets = false;
    assert!(strides(&mut game, cart, camera).contains(&0.0));
}

#[test]
fn a_turn_made_in_update_is_drawn_at_once_and_the_rest_still_glides() {
    let (mut game, cart, camera) = cart_and_camera();
    game.app.add_systems(Update, move |mut places: Query<&mut Transform>| {
        places.get_mut(cart).unwrap().rotate_y(0.01);
    });
    assert!(
        strides(&mut game, cart, camera).iter().all(|stride| (stride - 0.0416667).abs() < 1e-5)
    );
    assert_near(game.forward(cart), (Quat::from_rotation_y(0.6) * Vec3::NEG_Z).into());
}

#[test]
fn a_teleport_within_a_step_is_not_drawn_as_a_dash() {
    let (mut game, cart, camera) = cart_and_camera();
    game.app.add_systems(
        FixedUpdate,
        move |mut places: Query<&mut Transform>, mut jumps: MessageWriter<Teleported>| {
            let mut place = places.get_mut(cart).unwrap();
            if (1.0..2.0).contains(&place.translation.x) {
                place.translation.x += 100.0;
                jumps.write(Teleported::Entity(cart, Vec3::X * 100.0));
            }
        },
    );
    for _ in 0..50 {
        game.step(1.0 / 144.0);
        assert!(!(2.0..100.0).contains(&game.place(camera).x), "{}", game.place(camera));
    }
    assert!(game.place(camera).x > 100.0);
}
