//! What each rig that follows a target does in its own way.

use camerawork::glam::{DQuat, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{lens, point, seeded, spot, world};
use crate::frames::SCREEN;
use crate::near::near;

/// The cameras of `seconds` at 60 Hz, from time zero.
fn film(mut rig: impl Rig, seconds: f64, target_at: impl Fn(f64) -> Target) -> Vec<Camera> {
    let shoot = |frame: u32| {
        rig.update(
            &Frame::new(1.0 / 60.0, SCREEN).with_targets(&[target_at(f64::from(frame) / 60.0)]),
        )
    };
    (0..=(seconds * 60.0) as u32).map(shoot).collect()
}

fn position(cameras: &[Camera], seconds: f64) -> DVec3 {
    cameras[(seconds * 60.0) as usize].pose.position
}

#[test]
fn the_camera_holds_still_for_a_target_in_the_dead_zone() {
    let pacing = |time: f64| Target::at([(3.0 * time).sin(), 0.0, -20.0]);
    let rigs: [AnyRig; 2] =
        [Follow2d::default().dead_zone(0.2).into(), LookAt::new().dead_zone(0.2).into()];
    for cameras in rigs.map(|rig| film(rig, 3.0, pacing)) {
        for Camera { pose, .. } in &cameras {
            near(
                pose.position + pose.forward(),
                cameras[0].pose.position + cameras[0].pose.forward(),
                1e-12,
            );
        }
    }
}

#[test]
fn look_ahead_leads_and_does_not_jerk_on_a_turn() {
    let there_and_back = |time: f64| Target::at([10.0 * (5.0 - (time - 5.0).abs()), 0.0, 0.0]);
    let jolt = |cameras: &[Camera]| {
        let x = |camera: Camera| camera.pose.position.x;
        cameras
            .windows(3)
            .map(|three| (x(three[0]) - 2.0 * x(three[1]) + x(three[2])).abs())
            .fold(0.0, f64::max)
    };
    let [plain, leading] = [0.0, 0.5]
        .map(|seconds| film(Follow2d::default().look_ahead(seconds), 10.0, there_and_back));
    near(position(&leading, 5.0).x - position(&plain, 5.0).x, 5.0, 1e-4);
    near(position(&leading, 10.0).x - position(&plain, 10.0).x, -5.0, 1e-4);
    assert!(jolt(&leading) < 1.1 * jolt(&plain));
}

#[test]
fn a_platformer_camera_rises_on_landing_and_follows_a_fall() {
    let jumper = |time: f64| match time {
        ..1.0 => {
            Target::at([0.0, 14.0 * time - 12.0 * time * time, 0.0]).with_grounded(time == 0.0)
        }
        ..4.0 => Target::at([0.0, 2.0, 0.0]),
        _ => Target::at([0.0, 2.0 - 10.0 * (time - 4.0), 0.0]).with_grounded(false),
    };
    let cameras = film(Follow2d::default().rise_on_landing(), 6.0, jumper);
    cameras[..=60].iter().for_each(|camera| near(camera.pose.position.y, 0.0, 1e-12));
    near(position(&cameras, 3.9).y, 2.0, 1e-6);
    near(position(&cameras, 6.0).y, -18.0 + 1.0 / std::f64::consts::LN_2, 1e-4);
}

#[test]
fn rooms_scroll_one_at_a_time_and_do_not_flicker_in_a_doorway() {
    let walker =
        |time: f64| Target::at([(10.0 * time).min(16.0) + 0.05 * (20.0 * time).sin(), 3.0, 0.0]);
    let cameras = film(Rooms::new([16.0, 9.0]), 4.0, walker);
    cameras.iter().for_each(|camera| near(camera.pose.position.truncate(), [8.0, 4.5], 0.0));
    let cameras =
        film(Rooms::new([16.0, 9.0]), 4.0, |time| Target::at([5.0 + 6.0 * time, 3.0, 0.0]));
    near(position(&cameras, 4.0).truncate(), [24.0, 4.5], 1e-6);
    assert!(
        cameras
            .windows(2)
            .all(|pair| (0.0..1.5).contains(&(pair[1].pose.position.x - pair[0].pose.position.x)))
    );
}

#[test]
fn an_offset_turns_with_what_its_axes_say() {
    let banked =
        DQuat::from_rotation_y(90_f64.to_radians()) * DQuat::from_rotation_z(90_f64.to_radians());
    let settled = |axes| {
        let eastwards = |time: f64| {
            Target::at([20.0 * time, 0.0, time.min(1.0) - 1.0])
                .with_rotation(banked * DQuat::from_rotation_y(1e-3))
        };
        position(
            &film(Follow::offset([0.0, 1.0, 4.0]).half_life(0.0).axes(axes), 9.0, eastwards),
            9.0,
        ) - DVec3::X * 180.0
    };
    near(settled(FollowAxes::World), [0.0, 1.0, 4.0], 1e-9);
    near(settled(FollowAxes::Heading), [4.0, 1.0, 0.0], 1e-9);
    near(settled(FollowAxes::Target), [4.0, 0.0, 1.0], 0.01);
    near(settled(FollowAxes::Lazy), [-4.0, 1.0, 0.0], 0.01);
}

#[test]
fn a_player_who_wants_no_roll_gets_none() {
    let targets = [Target::default().with_rotation(DQuat::from_rotation_z(0.7))];
    let frame = Frame::new(0.1, SCREEN).with_targets(&targets).with_comfort(Comfort::STILL);
    near(Follow::behind(4.0).axes(FollowAxes::Target).update(&frame).pose.right().y, 0.0, 1e-12);
}

#[test]
fn a_target_that_passes_underneath_does_not_flip_the_picture() {
    for miss in [0.0, 1e-6, 0.3] {
        let rig = (Pose::new([0.0, 10.0, 0.0], DQuat::IDENTITY), LookAt::new());
        let cameras = film(rig, 8.0, |time| Target::at([miss, 0.0, 5.0 * time - 10.0]));
        cameras.windows(2).for_each(|pair| near(pair[0].pose.right(), pair[1].pose.right(), 0.07));
        near(cameras[480].pose.right().y, 0.0, 1e-12);
        assert!(cameras[480].pose.up().y > 0.9);
    }
}

#[test]
fn third_person_is_steered_and_drifts_back_behind_a_runner() {
    let mut rig = ThirdPerson::new(4.0).shoulder([0.5, 0.0]).half_life(0.0);
    let mut place = DVec3::ZERO;
    let mut run = |seconds: u32, speed: f64, input: Input| {
        for _ in 0..seconds * 50 {
            place.z -= speed / 50.0;
            let pose = rig
                .update(
                    &Frame::new(0.02, SCREEN).with_input(&input).with_targets(&[Target::at(place)]),
                )
                .pose;
            near(pose.axes().transpose() * (place - pose.position), [-0.5, 0.0, 4.0], 1e-9);
        }
        rig.steering.yaw
    };
    let steer = |counts: f64| Input { mouse_motion: [counts / 50.0, 0.0].into(), ..Input::IDLE };
    near(run(1, 5.0, steer(200.0)), -1.0, 1e-9);
    near(run(1, 5.0, Input::IDLE), -1.0, 1e-9);
    near(run(5, 0.0, Input::IDLE), -1.0, 1e-9);
    near(run(12, 5.0, Input::IDLE), 0.0, 1e-3);
    let facing_the_runner = run(1, 5.0, steer(600.0));
    near(run(5, 5.0, Input::IDLE), facing_the_runner, 1e-9);
    near(run(1, 0.0, Input { pressed: Button::MouseMiddle.into(), ..Input::IDLE }), 0.0, 1e-3);
}

#[test]
fn third_person_drifts_behind_the_travel_of_a_target_that_has_no_rotation() {
    let eastwards = |time: f64| Target::at([5.0 * time, 0.0, 0.0]);
    let way_of = |cameras: Vec<Camera>| {
        World::Y_UP.level(cameras.last().unwrap().pose.forward()).normalize()
    };
    near(way_of(film(ThirdPerson::new(4.0), 15.0, eastwards)), DVec3::X, 1e-3);

    // One that says which way it faces can strafe.
    let strafing = |time: f64| eastwards(time).with_rotation(World::Y_UP.yaw_rotation(0.5));
    let facing = World::Y_UP.yaw_rotation(0.5) * DVec3::NEG_Z;
    near(way_of(film(ThirdPerson::new(4.0), 15.0, strafing)), facing, 1e-9);
}

#[test]
fn third_person_keeps_the_players_direction_on_a_reset_unless_it_starts_behind() {
    let facing = |yaw: f64| move |_| Target::default().with_rotation(World::Y_UP.yaw_rotation(yaw));
    let mut rig = ThirdPerson::new(4.0);
    film(&mut rig, 0.1, facing(1.0));
    rig.reset();
    film(&mut rig, 0.1, facing(-2.0));
    near(rig.steering.yaw, 1.0, 1e-9);
    rig.start_behind();
    film(&mut rig, 0.1, facing(-2.0));
    near(rig.steering.yaw, -2.0, 1e-9);
}

#[test]
fn first_person_smooths_a_stair_and_nothing_else() {
    let stair = |time: f64| Target::at([time, if time > 0.5 { 0.2 } else { 0.0 }, 0.0]);
    let cameras = film(FirstPerson::new(1.6).step_half_life(0.05), 2.0, stair);
    assert!(
        cameras.windows(2).all(|pair| pair[1].pose.position.y - pair[0].pose.position.y < 0.05)
    );
    near(position(&cameras, 2.0), [2.0, 1.8, 0.0], 1e-6);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn look_at_puts_the_target_on_its_spot_with_a_level_horizon(
        yaw in -3.0..3.0, pitch in -0.3..0.3, eye in point(9.0), spot in spot(), lens in lens(), world in world(),
    ) {
        let target = eye + Angles::new(yaw, pitch, 0.0).direction(world) * 60.0;
        let mut rig = (lens, Pose::looking_along(eye, DVec3::X, world), LookAt::new().spot(spot * 0.6 + 0.2));
        let camera = rig.update(&Frame::new(0.1, SCREEN).with_world(world).with_targets(&[Target::at(target)]));
        near(camera.view(SCREEN, Clip::WGPU).unwrap().project(target).unwrap(), SCREEN.rect().at(spot * 0.6 + 0.2), 1e-6);
        near(camera.pose.right().dot(world.up()), 0.0, 1e-9);
    }

    #[test]
    fn crossing_the_dead_zone_in_one_frame_matches_tiny_steps(gap in -9.0..9.0, motion in -30.0..30.0, dead in 0.0..0.3, half_life in 0.02..0.5) {
        let mut rig = Follow2d::default().dead_zone(dead).half_life(half_life);
        rig.zones.hard_limit = None;
        let mut y = |y, dt| rig.update(&Frame::new(dt, SCREEN).with_targets(&[Target::at([0.0, y, 0.0])])).pose.position.y;
        y(0.0, 0.0);
        y(gap, 0.0);
        let mut expected: f64 = 0.0;
        for step in 0..20_000 {
            let gap: f64 = gap + motion * (f64::from(step) + 0.5) / 20_000.0 - expected;
            expected += (gap - gap.clamp(-10.0 * dead, 10.0 * dead)) * std::f64::consts::LN_2 / half_life / 40_000.0;
        }
        near(y(gap + motion, 0.5), expected, 2e-3);
    }
}
