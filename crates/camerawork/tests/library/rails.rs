//! Paths, and cameras that ride them.

use std::f64::consts::TAU;

use camerawork::glam::DVec3;
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, seeded, world};
use crate::blending::{tick, tripod};
use crate::frames::{SCREEN, disagreement};
use crate::near::near;

fn circle(count: u32, radius: f64) -> impl Iterator<Item = DVec3> {
    let angles = (0..count).map(move |index| TAU * f64::from(index) / f64::from(count));
    angles.map(move |angle| DVec3::new(angle.cos(), 0.0, angle.sin()) * radius)
}

/// One rail of each kind, around the runner in this world.
pub fn rails(world: World) -> Vec<Rail> {
    let points = [
        [-4.0, 3.0, 6.0],
        [-5.0, 3.0, -14.0],
        [8.0, 6.0, -19.0],
        [25.0, 9.0, -16.0],
        [24.0, 4.0, 0.0],
    ];
    let points = points.map(|point| world.offset_axes() * DVec3::from(point));
    let cameras =
        points.map(|eye| Camera::new(Pose::looking_at(eye, DVec3::ZERO, world), Lens::default()));
    vec![
        Rail::through(points),
        Rail::through(points).closed().speed(-13.0),
        Rail::through(points).tracking(0),
        Rail::through(points).closed().tracking(0),
        Rail::through_cameras(cameras).lasting(6.0),
        Rail::through_cameras(cameras).closed().lasting(3.0),
    ]
}

fn tracking(rail: &mut Rail, target: impl Into<DVec3>) -> DVec3 {
    rail.update(&Frame::new(0.1, SCREEN).with_targets(&[Target::at(target)])).pose.position
}

fn rigid(mut rail: Rail) -> Rail {
    rail.travel = Travel::Nearest { target: 0, half_life: 0.0 };
    rail
}

#[test]
fn a_closed_path_round_a_circle_has_its_length_and_goes_round_again() {
    let path = Path::through(circle(64, 10.0)).closed();
    near(path.length(), TAU * 10.0, 1e-3);
    near(path.point(2.25 * path.length()).unwrap(), [0.0, 0.0, 10.0], 1e-9);
}

#[test]
fn every_kind_of_rail_is_the_same_at_any_frame_rate() {
    for world in [World::Y_UP, World::Z_UP_LEFT] {
        for (index, rail) in rails(world).iter().enumerate() {
            let apart = disagreement(rail, world, &Input::IDLE);
            assert!(apart < 0.01, "rail {index} strays by {apart}");
        }
    }
}

#[test]
fn it_goes_at_one_speed_between_uneven_points_and_stops_at_the_end() {
    let points = [
        [0.0; 3],
        [1.0, 0.0, 0.0],
        [30.0, 4.0, -9.0],
        [31.0, 4.0, -12.0],
        [31.0, 4.0, -12.0],
        [5.0, 0.0, -20.0],
    ];
    let mut rail = Rail::through(points).speed(4.0);
    let mut last = tick(&mut rail, 0.0).pose;
    let mut uneven_steps = 0;
    while !rail.is_finished() {
        let pose = tick(&mut rail, 0.002).pose;
        uneven_steps +=
            u32::from((pose.position.distance(last.position) / 0.008 - 1.0).abs() > 1e-3);
        near(pose.angles(World::Y_UP).roll, 0.0, 1e-9);
        last = pose;
    }
    // The last step is short, and one cuts the corner that the doubled point makes.
    assert!(uneven_steps <= 2, "{uneven_steps}");
    near(tick(&mut rail, 9.0).pose.position, points[5], 1e-9);
}

#[test]
fn tracking_keeps_to_its_branch_until_the_target_teleports() {
    let hairpin = [
        [0.0; 3],
        [20.0, 0.0, 0.0],
        [40.0, 0.0, 0.0],
        [42.0, 0.0, 2.0],
        [40.0, 0.0, 4.0],
        [20.0, 0.0, 4.0],
        [0.0, 0.0, 4.0],
    ];
    let mut rail = rigid(Rail::through(hairpin));
    near(tracking(&mut rail, [5.0, 0.0, 1.0]), [5.0, 0.0, 0.0], 1e-6);
    near(tracking(&mut rail, [15.0, 0.0, 3.9]), [15.0, 0.0, 0.0], 1e-6);
    rail.teleport(Teleport::Target(0, DVec3::NEG_X));
    near(tracking(&mut rail, [14.0, 0.0, 3.9]), [14.0, 0.0, 4.0], 1e-6);
}

#[test]
fn tracking_goes_straight_over_the_crossing_of_a_figure_of_eight_and_past_its_join() {
    let eight = |angle: f64| DVec3::new(20.0 * angle.cos(), 0.0, 10.0 * (2.0 * angle).sin());
    let mut rail = Rail::through((0..200).map(|index| eight(TAU * f64::from(index) / 200.0)))
        .closed()
        .tracking(0);
    for step in 0..1500 {
        let on_path = eight(f64::from(step) * 0.01);
        near(tracking(&mut rail, on_path + DVec3::new(0.3, 2.0, 0.0)), on_path, 1.0);
    }
}

#[test]
fn in_2d_it_carries_the_picture_and_tracks_across_a_seam() {
    let world = World::Y_UP.wrapping(Wrap::new(100.0, 0.0, 0.0));
    let rail = rigid(Rail::through([[80.0, 5.0, 0.0], [120.0, 5.0, 0.0]]));
    let mut rig = (Camera::new_2d(DVec3::ZERO, Fov::Vertical(9.0), world), rail);
    for (x, expected) in [(97.0, 97.0), (6.0, 106.0)] {
        let camera = rig.update(
            &Frame::new(0.1, SCREEN).with_world(world).with_targets(&[Target::at([x, 0.0, 0.0])]),
        );
        near(camera.pose.position, [expected, 5.0, Camera::DISTANCE_2D], 1e-6);
        near(camera.pose.forward(), DVec3::NEG_Z, 0.0);
    }
}

#[test]
fn a_loop_the_loop_has_no_sudden_roll_and_ends_level() {
    for (world, drift) in [(World::Y_UP, 0.0), (World::Y_UP, 0.02), (World::Z_UP_LEFT, 0.2)] {
        let lap = circle(24, 10.0)
            .zip(0..)
            .map(|(at, step)| [drift * f64::from(step), 10.0 - at.x, -at.z]);
        let points = lap.chain([[drift * 24.0, 0.0, 0.0], [drift * 24.0, 0.0, -90.0]]);
        let mut rail =
            Rail::through(points.map(|point| world.offset_axes() * DVec3::from(point))).speed(10.0);
        let frame = Frame::new(1.0 / 60.0, SCREEN).with_world(world);
        let poses: Vec<Pose> = (0..900).map(|_| rail.update(&frame).pose).collect();
        let fastest = poses
            .windows(2)
            .map(|pair| pair[0].up().angle_between(pair[1].up()))
            .fold(0.0, f64::max);
        assert!(fastest.to_degrees() < 3.0, "{fastest}");
        near(poses[899].angles(world).roll, 0.0, 0.01);
    }
}

#[test]
fn cameras_in_one_place_are_panned_between_smoothly() {
    let keys = [0.0, 2.0, 4.0].map(|yaw| Camera::new(Pose::default().yawed(yaw), Lens::default()));
    let mut rail = Rail::through_cameras(keys).lasting(2.0);
    let yaws = [0.0, 1.0, 1.0].map(|dt| tick(&mut rail, dt).pose.angles(World::Y_UP).yaw);
    near(DVec3::from(yaws), [0.0, 2.0, 4.0 - TAU], 1e-9);
    assert!(rail.is_finished());
}

#[test]
fn it_takes_over_at_the_nearest_point_without_a_jump() {
    let mut rail = Rail::through([[0.0; 3], [100.0, 0.0, 0.0]]).speed(1.0);
    let from = tripod([40.0, 3.0, 3.0]);
    rail.take_over(&from, &Frame::new(0.0, SCREEN));
    let first = tick(&mut rail, 0.0).pose;
    near(first.position + first.forward(), from.pose.position + from.pose.forward(), 1e-9);
    near(tick(&mut rail, 2.0).pose.position, [42.0, 0.0, 0.0], 1e-6);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn the_nearest_point_is_as_near_as_any_that_a_search_finds(
        points in prop::collection::vec(point(20.0), 1..8), target in point(30.0), is_closed: bool,
    ) {
        let path = Path::through(points); let path = if is_closed { path.closed() } else { path };
        let away = |distance: f64| path.point(distance).unwrap().distance(target);
        let searched = (0..=2000).map(|step| away(path.length() * f64::from(step) / 2000.0)).fold(f64::MAX, f64::min);
        prop_assert!(away(path.nearest(target)) <= searched + 0.01);
    }

    #[test]
    fn keyed_cameras_are_each_passed_through_with_a_level_horizon_and_no_jump(
        world in world(), keys in prop::collection::vec((point(20.0), point(20.0), 0.3..1.5), 2..6), is_closed: bool,
    ) {
        let key = |&(eye, at, fov)| Camera::new(Pose::looking_at(eye, at, world), Lens::perspective(Fov::Vertical(fov), ..));
        let keys: Vec<Camera> = keys.iter().map(key).collect();
        let mut rail = Rail::default().speed(1.0);
        let course = Course::through_cameras(keys.iter().copied());
        rail.course = if is_closed { course.closed() } else { course };
        let frame = Frame::new(rail.course.path().length() / 2000.0, SCREEN).with_world(world);
        let ride: Vec<Camera> = (0..2002).map(|_| rail.update(&frame)).collect();
        let apart = |a: &Camera, b: &Camera| {
            a.pose.position.distance(b.pose.position) / 5.0
                + a.pose.rotation.angle_between(b.pose.rotation)
                + (a.lens.angles(SCREEN).y - b.lens.angles(SCREEN).y).abs()
        };
        for pair in ride.windows(2) {
            prop_assert!(apart(&pair[0], &pair[1]) < 0.06);
            near(pair[0].pose.right().dot(world.up()), 0.0, 1e-6);
        }
        for key in &keys {
            prop_assert!(ride.iter().any(|camera| apart(camera, key) < 0.04));
        }
    }
}
