//! Targets in, transforms out.

use bevy_app::{PostUpdate, Update};
use bevy_camera::Camera3d;
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Time, Virtual};
use bevy_transform::prelude::*;

use crate::game::{Game, assert_near};

fn rigid_follow(target: Entity) -> CameraRig {
    CameraRig::new(Follow::offset([0.0, 0.0, 5.0]).half_life(0.0)).following(target)
}

#[test]
fn a_target_moved_in_update_is_followed_in_the_same_frame() {
    let mut game = Game::new();
    let player = game.spawn(Transform::IDENTITY);
    let camera = game.camera(rigid_follow(player));
    game.app.add_systems(Update, move |mut places: Query<&mut Transform>| {
        places.get_mut(player).unwrap().translation.x += 1.0;
    });
    for x in [1.0, 2.0, 3.0] {
        game.step(0.02);
        assert_near(game.place(camera), [x, 0.0, 5.0]);
    }
}

#[test]
fn a_target_deep_in_a_hierarchy_is_not_a_frame_late_either() {
    let mut game = Game::new();
    let ship = game.spawn(Transform::from_scale(Vec3::splat(2.0)));
    let deck = game.spawn((Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(ship)));
    let sailor = game.spawn((Transform::IDENTITY, CameraTarget::at(Vec3::Y), ChildOf(deck)));
    let camera = game.camera(rigid_follow(sailor));
    game.step(0.02);
    game.edit::<Transform>(ship).rotation = Quat::from_rotation_y(90_f32.to_radians());
    game.step(0.02);
    assert_near(game.place(camera), [0.0, 2.0, 3.0]);
}

#[test]
fn a_camera_with_a_parent_is_placed_in_the_world() {
    let mut game = Game::new();
    let player = game.spawn(Transform::from_xyz(1.0, 2.0, 3.0));
    let crane = game.spawn(Transform::from_xyz(9.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y));
    let camera = game.spawn((Camera3d::default(), rigid_follow(player), ChildOf(crane)));
    game.step(0.02);
    assert_near(game.place(camera), [1.0, 2.0, 8.0]);
}

#[test]
fn a_despawned_target_leaves_the_camera_where_it_was() {
    let mut game = Game::new();
    let player = game.spawn(Transform::from_xyz(3.0, 0.0, 0.0));
    let camera =
        game.camera(CameraRig::new((Follow::behind(4.0), LookAt::new())).following(player));
    game.step(0.02);
    let before = *game.get::<Transform>(camera);
    game.app.world_mut().despawn(player);
    game.step(0.02);
    assert_eq!(*game.get::<Transform>(camera), before);

    let next = game.spawn(Transform::from_xyz(50.0, 0.0, 0.0));
    game.edit::<CameraRig>(camera).targets[0] = next;
    (0..40).for_each(|_| game.step(0.2));
    assert!((game.place(camera).x - 50.0).abs() < 0.01);
}

#[test]
fn a_rig_starts_from_the_transform_that_the_user_last_gave() {
    let mut game = Game::new();
    let player = game.spawn(Transform::IDENTITY);
    let rig = CameraRig::new(LookAt::new().half_life(0.0).dead_zone(0.0)).following(player);
    let camera = game.spawn((Camera3d::default(), Transform::from_xyz(3.0, 0.0, 4.0), rig));
    game.step(0.02);
    assert_near(game.forward(camera), [-0.6, 0.0, -0.8]);
    game.edit::<Transform>(camera).translation.x = -3.0;
    game.step(0.02);
    assert_near(game.place(camera), [-3.0, 0.0, 4.0]);
    assert_near(game.forward(camera), [0.6, 0.0, -0.8]);
}

#[test]
fn shake_is_not_fed_back_into_the_transform() {
    let mut game = Game::new();
    let mut shake = Shake::new();
    shake.add_trauma(1.0);
    let camera = game.spawn((
        Camera3d::default(),
        Transform::from_xyz(1.0, 2.0, 3.0),
        CameraRig::new(shake),
    ));
    game.step(0.1);
    assert!(game.forward(camera).distance(Vec3::NEG_Z) > 1e-3);
    (0..50).for_each(|_| game.step(0.1));
    assert_near(game.place(camera), [1.0, 2.0, 3.0]);
    assert_near(game.forward(camera), [0.0, 0.0, -1.0]);
}

#[test]
fn rigs_take_over_without_a_jump() {
    let mut game = Game::new();
    let start = Transform::from_xyz(-3.0, 0.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y);
    let camera =
        game.spawn((Camera3d::default(), start, CameraRig::new(Fly::default()).taking_over()));
    for _ in 0..2 {
        game.step(0.02);
        assert_near(game.place(camera), [-3.0, 0.0, 4.0]);
        assert_near(game.forward(camera), [0.6, 0.0, -0.8]);
        game.edit::<CameraRig>(camera).switch_to(Free::default());
    }
}

#[test]
fn a_teleport_of_a_targets_parent_shows_no_swoop() {
    let mut game = Game::new();
    let ship = game.spawn(Transform::IDENTITY);
    let sailor = game.spawn((Transform::IDENTITY, ChildOf(ship)));
    let camera = game.camera(CameraRig::new(Follow::offset([0.0, 0.0, 5.0])).following(sailor));
    game.step(0.02);
    let jump = Vec3::X * 100.0;
    for (message, x) in [(Teleported::Entity(ship, jump), 100.0), (Teleported::World(jump), 200.0)]
    {
        game.edit::<Transform>(ship).translation += jump;
        game.app.world_mut().write_message(message);
        game.step(0.02);
        assert_near(game.place(camera), [x, 0.0, 5.0]);
    }
}

#[test]
fn only_a_rig_on_real_time_moves_while_the_game_is_paused() {
    let mut game = Game::new();
    let player = game.spawn(Transform::IDENTITY);
    let [paused, live] = [false, true].map(|real_time| {
        let mut rig = CameraRig::new(Follow::offset([0.0; 3]).half_life(0.1)).following(player);
        rig.real_time = real_time;
        game.camera(rig)
    });
    game.step(0.1);
    game.edit::<Transform>(player).translation.x = 10.0;
    game.step(0.1);
    let lag = 10.0 - game.place(paused).x;
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.step(0.1);
    assert_near(game.place(paused), [10.0 - lag, 0.0, 0.0]);
    assert_near(game.place(live), [10.0 - lag / 2.0, 0.0, 0.0]);
}

#[test]
fn obstacles_come_from_a_system_that_can_read_transforms() {
    #[derive(Component)]
    struct Boulder;

    fn among_boulders(mut rigs: Query<&mut CameraRig>, boulder: Single<&Transform, With<Boulder>>) {
        for mut rig in &mut rigs {
            rig.update_among(&|cast: SphereCast| {
                let hit =
                    cast.ray.hit_sphere(boulder.translation.to_camerawork(), 3.0 + cast.radius);
                hit.filter(|&hit| hit <= cast.length).map_or(Contact::Clear, Contact::Hit)
            });
        }
    }

    let mut game = Game::new();
    game.app.add_systems(PostUpdate, among_boulders.in_set(CameraworkSystems::Obstacles));
    game.spawn((Boulder, Transform::from_xyz(0.0, 0.0, 6.0)));
    let player = game.spawn(Transform::IDENTITY);
    let camera = game
        .camera(CameraRig::new((Follow::offset([0.0, 0.0, 5.0]), Avoid::new())).following(player));
    game.step(0.02);
    assert!((2.0..3.0).contains(&game.place(camera).z), "{}", game.place(camera));
}
