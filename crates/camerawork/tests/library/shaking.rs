//! Shake, kicks, roll and the dolly zoom.

use camerawork::glam::DVec3;
use camerawork::*;

use crate::blending::{tick, tripod};
use crate::frames::{SCREEN, disagreement};
use crate::near::near;

fn everything() -> Shake {
    let mut shake = Shake::new().hand_held(1.0);
    shake.recovery = 6.0;
    shake.rattle.travel = DVec3::splat(0.2);
    shake.add_trauma(1.0);
    shake.add_impulse(Impulse::at([3.0, 0.0, 0.0], 0.5).lasting(3.3));
    shake
}

#[test]
fn shake_depends_on_time_alone_and_another_seed_differs() {
    let rig = (Follow::offset([0.0, 2.0, 6.0]), everything(), FovKick::new(), Roll::banking(0.02));
    assert!(disagreement(&rig, World::Z_UP, &Input::IDLE) < 1e-9);
    let [first, second] = [1, 2].map(|seed| tick(&mut everything().seed(seed), 0.37));
    assert!(first.pose.forward().distance(second.pose.forward()) > 1e-3);
}

#[test]
fn shake_wears_off_and_leaves_nothing_behind() {
    let mut shaken = (Follow::behind(4.0), everything().hand_held(0.0));
    let mut calm = Follow::behind(4.0);
    let mut most = 0.0_f64;
    for step in 1..=400 {
        let targets = [Target::at([f64::from(step) * 0.1, 0.0, 0.0])];
        let frame = Frame::new(1.0 / 60.0, SCREEN).with_targets(&targets);
        let (shaken, calm) = (shaken.update(&frame), calm.update(&frame));
        most = most.max(shaken.pose.forward().angle_between(calm.pose.forward()));
        assert!(step <= 360 || shaken == calm);
    }
    assert!((1.0..=4.0 * 2_f64.sqrt()).contains(&most.to_degrees()), "{most}");
}

#[test]
fn an_impulse_throws_the_camera_its_way_and_fades_with_distance() {
    let thrown = |impulse: Impulse, camera: Camera, world: World| {
        let mut shake = Shake::new();
        shake.add_impulse(Impulse { frequency: 1.0, ..impulse.lasting(1.0) });
        shake.apply(camera, &Frame::new(0.25, SCREEN).with_world(world)).pose.position
            - camera.pose.position
    };
    let (eye, flat) = (Camera::default(), World::Y_UP);
    // A quarter of a swing in, (3/4)² of the strength is left.
    near(
        thrown(Impulse::at([0.0; 3], 2.0).along([0.0, -9.0, 0.0]), eye, flat),
        [0.0, -1.125, 0.0],
        1e-12,
    );
    near(thrown(Impulse::at([25.0, 0.0, 0.0], 2.0), eye, flat), [-0.5625, 0.0, 0.0], 1e-4);
    near(thrown(Impulse::at([0.0, 0.0, 50.0], 2.0), eye, flat), [0.0; 3], 0.0);
    // In 2D the distance is in the plane, here across a seam.
    let round = flat.wrapping(Wrap::new(200.0, 0.0, 0.0));
    let side_on = Camera::new_2d([0.0; 3], Fov::Vertical(20.0), round);
    near(thrown(Impulse::at([175.0, 0.0, 0.0], 2.0), side_on, round), [0.5625, 0.0, 0.0], 1e-4);
}

#[test]
fn a_2d_camera_slides_by_a_few_percent_of_its_picture_and_stays_square_on() {
    let mut rig = (Camera::new_2d([0.0; 3], Fov::Vertical(20.0), World::Y_UP), Shake::new());
    rig.1.add_trauma(1.0);
    let slide = |camera: Camera| {
        near(camera.pose.forward(), DVec3::NEG_Z, 1e-12);
        camera.subject(SCREEN).length()
    };
    let most = (0..60).map(|_| slide(tick(&mut rig, 0.01))).fold(0.0, f64::max);
    assert!((0.2..2.0).contains(&most), "{most}");
}

#[test]
fn comfort_scales_shake_roll_and_kicks_each_by_itself() {
    let run = |comfort: Comfort| {
        let mut rig = (everything(), Roll::by(0.3), FovKick::new());
        rig.2.kick(0.3);
        rig.update(&Frame::new(0.11, SCREEN).with_comfort(comfort))
    };
    let (full, still) = (run(Comfort::AS_DESIGNED), run(Comfort::STILL));
    assert_eq!(still, Camera::default());
    near(
        run(Comfort { shake: 0.5, ..Comfort::STILL }).pose.position,
        full.pose.position / 2.0,
        1e-12,
    );
    near(run(Comfort { shake: 1.0, ..Comfort::STILL }).pose.angles(World::Y_UP).roll, 0.0, 1e-12);
    near(run(Comfort { roll: 0.5, ..Comfort::STILL }).pose.angles(World::Y_UP).roll, 0.15, 1e-12);
    assert_eq!(
        run(Comfort { fov_kick: 1.0, ..Comfort::STILL }),
        Camera { lens: full.lens, ..still }
    );
    assert_ne!(full.lens, still.lens);
}

#[test]
fn a_kick_peaks_at_its_amount_and_falls_back_to_what_is_held() {
    let widening = |camera: Camera| {
        (camera.lens.size_at(1.0, SCREEN).y / Lens::default().size_at(1.0, SCREEN).y).ln()
    };
    let mut kick = FovKick::new();
    kick.kick(0.2);
    near((0..1000).map(|_| widening(tick(&mut kick, 0.001))).fold(0.0, f64::max), 0.2, 1e-4);
    kick.widen = 0.1;
    near(widening(tick(&mut kick, 5.0)), 0.1, 1e-9);
}

#[test]
fn it_banks_into_a_sideways_move_in_either_handedness() {
    for world in [World::Y_UP, World::Z_UP_LEFT] {
        let mut roll = Roll::banking(0.01);
        let [_, camera] = [0.0, 50.0].map(|right| {
            let targets = [Target::at(world.right() * right)];
            roll.update(&Frame::new(5.0, SCREEN).with_world(world).with_targets(&targets))
        });
        near(camera.pose.up().dot(world.right()), 0.1_f64.sin(), 1e-9);
    }
}

#[test]
fn a_dolly_zoom_keeps_the_target_the_same_size_while_the_background_grows() {
    let mut rig =
        (Rail::through([[0.0, 0.0, 4.0], [0.0, 0.0, 40.0]]), LookAt::new(), DollyZoom::new());
    let targets = [Target::default()];
    let heights = [0.0, 1.0, 2.0, 9.0].map(|dt| {
        let view = rig
            .update(&Frame::new(dt, SCREEN).with_targets(&targets))
            .view(SCREEN, Clip::WGPU)
            .unwrap();
        [0.0, -20.0].map(|z| 450.0 - view.project([0.0, 1.0, z]).unwrap().y)
    });
    for pair in heights.windows(2) {
        near(pair[1][0], 450.0 / (4.0 * 30_f64.to_radians().tan()), 1e-6);
        assert!(pair[1][1] > pair[0][1]);
    }
}

#[test]
fn a_cut_does_not_stop_a_shake() {
    let mut director = Director::new(Blend::CUT);
    director.add(tripod([0.0, 0.0, 5.0]), 0);
    let mut rig = (director, everything().hand_held(0.0));
    assert_ne!(tick(&mut rig, 0.1), tripod([0.0, 0.0, 5.0]));
    assert!(rig.has_cut());
}

/// A director that swings round the origin from one side to the other, under heavy shake.
fn swinging_and_shaking(shots: [Camera; 2]) -> (Director, Shake) {
    let mut director = Director::new(Blend::arc(1.0));
    let steps = shots.map(|shot| (director.add(shot, 0), 1.2));
    director.choice = Choice::Sequence(Sequence::new(steps).looping());
    let mut shake = everything();
    shake.add_impulse(Impulse::at([0.0; 3], 3.0).along(DVec3::X).lasting(5.0));
    (director, shake)
}

#[test]
fn shake_and_a_blend_beside_a_wall_leave_the_whole_near_plane_on_the_right_side() {
    const WALL: f64 = 2.0;
    let wall = |cast: SphereCast| {
        let room = WALL - cast.radius - cast.ray.origin.x;
        match room / cast.ray.direction.x {
            _ if room < 0.0 => Contact::Inside(DVec3::X * room),
            distance if (0.0..=cast.length).contains(&distance) => Contact::Hit(distance),
            _ => Contact::Clear,
        }
    };
    let furthest = |rig: &mut dyn Rig| {
        let targets = [Target::default()];
        let frame = Frame::new(1.0 / 60.0, SCREEN).with_targets(&targets).with_obstacles(&wall);
        let corners =
            |_| rig.update(&frame).view(SCREEN, Clip::WGPU).unwrap().frustum().corners(0.1);
        (0..300).flat_map(corners).map(|corner| corner.x).fold(f64::MIN, f64::max)
    };
    let mut rig = swinging_and_shaking([tripod([1.0, 1.0, 6.0]), tripod([1.0, 1.0, -6.0])]);
    assert!(furthest(&mut (rig.clone(), Avoid::new())) <= WALL);
    assert!(furthest(&mut rig) > WALL + 3.0);
}

#[test]
fn shake_and_a_blend_beside_a_bound_leave_the_whole_picture_inside() {
    let level = Rect::new([0.0, 0.0], [100.0, 40.0]);
    let leaves = |rig: &mut dyn Rig| {
        let corners =
            |_| tick(rig, 1.0 / 60.0).view(SCREEN, Clip::WGPU).unwrap().frustum().corners(1.0);
        let outside =
            |at: DVec3| (level.min - at.truncate()).max(at.truncate() - level.max).max_element();
        (0..300).flat_map(corners).map(outside).fold(f64::MIN, f64::max)
    };
    let shots = [(16.0, 32.0), (76.0, 48.0)];
    let mut rig = swinging_and_shaking(
        shots.map(|(x, width)| Camera::new_2d([x, 14.0, 0.0], Fov::Horizontal(width), World::Y_UP)),
    );
    assert!(leaves(&mut (rig.clone(), Bounds::rect(level))) < 1e-6);
    assert!(leaves(&mut rig) > 1.0);
}
