//! A third-person camera that stays out of the walls.
//!
//! WASD walks, a click grabs the mouse and Escape lets it go. The player moves at 20 Hz, and still
//! glides.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_camerawork::camerawork::DAabb;
use bevy_camerawork::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CameraworkPlugin))
        .insert_resource(Time::<Fixed>::from_hz(20.0))
        .insert_resource(ClearColor(Color::srgb(0.65, 0.78, 0.92)))
        .add_systems(Startup, (build_level, spawn_camera).chain())
        .add_systems(FixedUpdate, walk)
        .add_systems(PostUpdate, stay_out_of_walls.in_set(CameraworkSystems::Obstacles))
        .run();
}

fn spawn_camera(mut commands: Commands, player: Single<Entity, With<Player>>) {
    let rig = (ThirdPerson::new(5.0).shoulder([0.5, 0.3]), Avoid::new());
    let rig = CameraRig::new(rig).following(*player).mouse_look();
    // Bevy's default tonemapping needs features that this package leaves out.
    commands.spawn((Camera3d::default(), Tonemapping::None, rig));
}

/// With a physics crate, the closure is one call of its shape cast.
fn stay_out_of_walls(mut rigs: Query<&mut CameraRig>, walls: Query<&Transform, With<Wall>>) {
    for mut rig in &mut rigs {
        rig.update_among(&|cast: SphereCast| {
            let hits = walls.iter().filter_map(|wall| {
                let half_size = wall.scale.to_camerawork() / 2.0 + cast.radius;
                cast.ray.hit_box(DAabb::centered(wall.translation.to_camerawork(), half_size))
            });
            let first = hits.filter(|&hit| hit <= cast.length).reduce(f64::min);
            first.map_or(Contact::Clear, Contact::Hit)
        });
    }
}

#[derive(Component)]
struct Player;

/// A unit cube, scaled.
#[derive(Component)]
struct Wall;

const PLAYER_RADIUS: f32 = 0.4;
const WALKING_SPEED: f32 = 5.0;

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    camera: Single<&GlobalTransform, With<CameraRig>>,
    walls: Query<&Transform, (With<Wall>, Without<Player>)>,
    mut player: Single<&mut Transform, With<Player>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = camera.right() * axis(KeyCode::KeyA, KeyCode::KeyD)
        + Vec3::Y.cross(*camera.right()) * axis(KeyCode::KeyS, KeyCode::KeyW);
    let Ok(way) = Dir3::new(way) else { return };
    player.look_to(way, Vec3::Y);
    let next = player.translation + way * WALKING_SPEED * time.delta_secs();
    let blocks = |wall: &Transform| {
        (next - wall.translation).abs().cmplt(wall.scale / 2.0 + PLAYER_RADIUS).all()
    };
    if !walls.iter().any(blocks) {
        player.translation = next;
    }
}

fn build_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let cube = Mesh3d(meshes.add(Cuboid::default()));
    let mut paint = |color| MeshMaterial3d(materials.add(StandardMaterial::from_color(color)));
    let floor = Transform::from_xyz(0.0, -0.5, 0.0).with_scale(Vec3::new(70.0, 1.0, 70.0));
    commands.spawn((Wall, cube.clone(), paint(Color::srgb(0.35, 0.5, 0.3)), floor));
    for plot in 0..36_u8 {
        let [x, z] = [plot % 6, plot / 6].map(|index| 10.0 * f32::from(index) - 25.0);
        let size = Vec3::new(4.0, 3.0 + f32::from(plot * 7 % 5), 4.0);
        let place = Transform::from_xyz(x, size.y / 2.0, z).with_scale(size);
        let color = Color::hsl(37.0 * f32::from(plot) % 360.0, 0.35, 0.65);
        commands.spawn((Wall, cube.clone(), paint(color), place));
    }
    commands.spawn((
        Player,
        CameraTarget::at(Vec3::Y * 0.5),
        Mesh3d(meshes.add(Capsule3d::new(PLAYER_RADIUS, 1.0))),
        paint(Color::srgb(0.9, 0.3, 0.1)),
        Transform::from_xyz(0.0, 0.9, 0.0),
    ));
    commands.spawn((
        DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(Vec3::new(-0.5, -1.0, -0.7), Vec3::Y),
    ));
}
