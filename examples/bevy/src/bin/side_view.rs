//! A 2D camera from a rig file. Edit `assets/side_view.toml` while this runs, and it changes.
//!
//! A and D run, Space jumps, and a click leaves a mark under the cursor.

use bevy::prelude::*;
use bevy_camerawork::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CameraworkPlugin))
        .insert_resource(ClearColor(Color::srgb(0.65, 0.78, 0.92)))
        .add_systems(Startup, (build_level, spawn_camera).chain())
        .add_systems(FixedUpdate, run)
        .add_systems(Update, mark)
        .run();
}

fn spawn_camera(
    mut commands: Commands,
    assets: Res<AssetServer>,
    player: Single<Entity, With<Player>>,
) {
    let rig = CameraRig::default().following(*player);
    commands.spawn((Camera2d, rig, RigHandle(assets.load("side_view.toml"))));
}

#[derive(Component, Default)]
struct Player {
    rising: f32,
}

const RUNNING_SPEED: f32 = 9.0;
const JUMP_SPEED: f32 = 14.0;
const GRAVITY: f32 = 35.0;
const STANDING_HEIGHT: f32 = 0.75;

fn run(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    player: Single<(&mut Player, &mut Transform, &mut CameraTarget)>,
) {
    let (mut player, mut place, mut target) = player.into_inner();
    let way = f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA));
    if target.grounded {
        player.rising = if keys.pressed(KeyCode::Space) { JUMP_SPEED } else { 0.0 };
    }
    player.rising -= GRAVITY * time.delta_secs();
    place.translation += Vec3::new(way * RUNNING_SPEED, player.rising, 0.0) * time.delta_secs();
    target.grounded = place.translation.y <= STANDING_HEIGHT;
    place.translation.y = place.translation.y.max(STANDING_HEIGHT);
}

/// Bevy's own picking works, because the rig drives Bevy's own camera.
fn mark(
    mut commands: Commands,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
) {
    if buttons.just_pressed(MouseButton::Left)
        && let Some(cursor) = window.cursor_position()
        && let Ok(point) = camera.0.viewport_to_world_2d(camera.1, cursor)
    {
        commands.spawn(block(Color::WHITE, Vec2::splat(0.4), point.extend(2.0)));
    }
}

fn block(color: Color, size: Vec2, center: Vec3) -> impl Bundle {
    (Sprite::from_color(color, size), Transform::from_translation(center))
}

fn build_level(mut commands: Commands) {
    commands.spawn(block(Color::srgb(0.3, 0.45, 0.25), Vec2::new(600.0, 40.0), Vec3::Y * -20.0));
    for plot in 0..150_u16 {
        let size = Vec2::new(3.0, f32::from(2 + plot * plot % 7));
        let center = Vec3::new(4.0 * f32::from(plot) - 300.0, size.y / 2.0, -1.0);
        commands.spawn(block(Color::hsl(f32::from(plot * 37 % 360), 0.3, 0.6), size, center));
    }
    let body = block(
        Color::srgb(0.9, 0.2, 0.1),
        Vec2::new(0.8, 1.5),
        Vec3::new(0.0, STANDING_HEIGHT, 1.0),
    );
    commands.spawn((Player::default(), CameraTarget::default(), body));
}
