//! What every rig that follows a target must do.

use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, seeded, spot, world};
use crate::frames::{RATE_5, SCREEN, cameras, disagreement, half_seconds, runner};
use crate::near::near;

fn plain() -> Vec<AnyRig> {
    let side_on = Follow::offset([1.0, 3.0, 8.0]);
    vec![
        side_on.half_life(0.15).into(),
        side_on.half_life([0.1, 0.4, 0.0]).into(),
        side_on.axes(FollowAxes::Target).into(),
        side_on.axes(FollowAxes::Lazy).into(),
        Follow::behind(4.0).into(),
        FirstPerson::new(1.6).step_half_life(0.05).into(),
        Follow2d::default().into(),
        Follow2d::default().dead_zone([0.1, 0.2]).half_life([0.2, 0.5]).hard_limit(0.3).into(),
        Rooms::new([7.0, 4.0]).into(),
    ]
}

fn elaborate() -> Vec<AnyRig> {
    let tripod = Pose::new([6.0, 3.0, 6.0], camerawork::glam::DQuat::IDENTITY);
    let loose = LookAt::new().dead_zone(0.1).spot([0.4, 0.6]).half_life([0.15, 0.3]);
    let mut tilted = Follow2d::default().dead_zone(0.1).look_ahead(0.4).magnification(1.5);
    tilted.roll = 0.5;
    vec![
        (tripod, LookAt::new()).into(),
        (tripod, loose).into(),
        (tripod, loose.look_ahead(0.3)).into(),
        (Follow::offset([0.0, 3.0, 8.0]), LookAt::new().look_ahead(0.3)).into(),
        (Follow::behind(4.0).half_life(0.15), LookAt::new().dead_zone(0.1)).into(),
        (Follow::behind(6.0).axes(FollowAxes::Lazy), LookAt::new()).into(),
        Follow::behind(6.0).half_life([0.05, 0.3, 0.2]).into(),
        ThirdPerson::new(4.0).shoulder([0.5, 0.3]).into(),
        tilted.into(),
    ]
}

fn all() -> Vec<AnyRig> {
    [plain(), elaborate()].concat()
}

fn pixel(camera: Camera, point: DVec3) -> DVec2 {
    camera.view(SCREEN, Clip::WGPU).unwrap().project(point).unwrap()
}

#[test]
fn damped_following_agrees_at_any_frame_rate_to_a_billionth() {
    for (index, rig) in plain().iter().enumerate() {
        let apart = disagreement(rig, World::Y_UP, &Input::IDLE);
        assert!(apart < 1e-9, "rig {index}: {apart}");
    }
}

#[test]
fn with_zones_look_ahead_and_aiming_rigs_agree_to_a_hundredth() {
    let apart: Vec<_> =
        elaborate().iter().map(|rig| disagreement(rig, World::Y_UP, &Input::IDLE)).collect();
    assert!(apart.iter().all(|&apart| apart < 0.01), "{apart:?}");
}

#[test]
fn a_rig_takes_the_same_pictures_in_every_world() {
    let lengths = &half_seconds()[4];
    let slanted = World::from([1.0, 2.0, -3.0]);
    for rig in all().into_iter().filter(|rig| !matches!(rig.parts()[0], AnyRig::Pose(_))) {
        let run = |world: World| {
            let cameras =
                cameras(rig.clone(), lengths, 7, world, &Input::IDLE, |time| runner(time, &world));
            let in_own_terms = move |Camera { pose, .. }| {
                [pose.position, pose.right(), pose.up(), pose.forward()]
                    .map(|vector| world.offset_axes().transpose() * vector)
            };
            cameras.into_iter().flat_map(in_own_terms)
        };
        for world in [World::Z_UP, World::Y_UP_LEFT, World::Z_UP_LEFT, World::Y_DOWN, slanted] {
            run(world)
                .zip(run(World::Y_UP))
                .for_each(|(actual, expected)| near(actual, expected, 1e-7));
        }
    }
}

#[test]
fn the_lag_at_ten_units_a_second_is_two() {
    let rigs: [AnyRig; 2] = [
        Follow::offset([0.0, 0.0, 5.0]).half_life(RATE_5).into(),
        Follow2d::default().half_life(RATE_5).into(),
    ];
    for (rig, lengths) in
        rigs.iter().flat_map(|rig| half_seconds().into_iter().map(move |lengths| (rig, lengths)))
    {
        let cameras = cameras(rig.clone(), &lengths, 6, World::Y_UP, &Input::IDLE, |time| {
            Target::at(DVec3::X * 10.0 * time)
        });
        near(cameras[12].pose.position.x, 58.0, 1e-9);
    }
}

#[test]
fn following_goes_the_short_way_round_a_world_that_wraps() {
    let world = World::Y_UP.wrapping(Wrap::new(1000.0, 0.0, 0.0));
    let rigs: [AnyRig; 2] = [
        Follow::default().half_life(RATE_5).into(),
        Follow2d::new(Fov::Horizontal(100.0)).half_life(RATE_5).into(),
    ];
    for mut rig in rigs {
        let mut x = |x, dt| {
            rig.update(
                &Frame::new(dt, SCREEN)
                    .with_world(world)
                    .with_targets(&[Target::at([x, 0.0, 0.0])]),
            )
            .pose
            .position
            .x
        };
        near(x(990.0, 0.0), 990.0, 0.0);
        near(x(10.0, 0.0), -10.0, 1e-12);
        near(x(10.0, RATE_5), 0.0, 1e-12);
    }
}

#[test]
fn a_seam_does_not_show_in_the_picture() {
    let wrap = Wrap::new(21.0, 12.0, 0.0);
    let lengths = &half_seconds()[3];
    for rig in all().into_iter().filter(|rig| !matches!(rig.parts()[0], AnyRig::Pose(_))) {
        let open = cameras(rig.clone(), lengths, 7, World::Y_UP, &Input::IDLE, |time| {
            runner(time, &World::Y_UP)
        });
        let wrapped = cameras(rig, lengths, 7, World::Y_UP.wrapping(wrap), &Input::IDLE, |time| {
            let target = runner(time, &World::Y_UP);
            Target { position: wrap.canonical(target.position), ..target }
        });
        for (open, wrapped) in open.iter().zip(wrapped) {
            near(wrap.distance(open.pose.position, wrapped.pose.position), 0.0, 1e-9);
            near(open.pose.forward(), wrapped.pose.forward(), 1e-9);
        }
    }
}

/// The rig in mid-run, and a way to run it on with the target displaced.
fn in_motion(mut rig: AnyRig) -> (AnyRig, impl Fn(&mut AnyRig, DVec3) -> Camera) {
    let step = |rig: &mut AnyRig, frame: u32, offset: DVec3| {
        let mut target = runner(f64::from(frame) / 60.0, &World::Y_UP);
        target.position += offset;
        rig.update(&Frame::new(1.0 / 60.0, SCREEN).with_targets(&[target]))
    };
    (0..100).for_each(|frame| _ = step(&mut rig, frame, DVec3::ZERO));
    (rig, move |rig: &mut AnyRig, offset| step(rig, 100, offset))
}

#[test]
fn a_teleport_or_a_new_origin_leaves_the_picture_as_it_was() {
    let offset = DVec3::new(-7000.0, 400.0, 0.0);
    for rig in all() {
        let stays_behind = matches!(rig.parts()[0], AnyRig::Pose(_) | AnyRig::Rooms(_));
        let (rig, next) = in_motion(rig);
        let expected = next(&mut rig.clone(), DVec3::ZERO).pose;
        for teleport in [Teleport::World(offset), Teleport::Target(0, offset)] {
            let mut rig = rig.clone();
            rig.teleport(teleport);
            let pose = next(&mut rig, offset).pose;
            if stays_behind && teleport != Teleport::World(offset) {
                let later = next(&mut rig, offset).pose;
                near(pose.position + pose.forward(), later.position + later.forward(), 1e-3);
            } else {
                near(pose.position, expected.position + offset, 1e-9);
                near(pose.forward(), expected.forward(), 1e-9);
            }
        }
    }
}

#[test]
fn a_bad_sample_leaves_a_rig_as_it_was() {
    for rig in all() {
        let (rig, _) = in_motion(rig);
        for (dt, target) in [
            (0.0, Target::at(DVec3::NAN)),
            (-1.0, Target::default()),
            (f64::NAN, Target::default()),
        ] {
            let mut tried = rig.clone();
            let camera = tried.update(&Frame::new(dt, SCREEN).with_targets(&[target]));
            assert!(camera.view(SCREEN, Clip::WGPU).is_ok());
            assert_eq!(tried, rig);
        }
    }
}

#[test]
fn a_rig_takes_over_without_a_jump() {
    let targets = [runner(1.5, &World::Y_UP)];
    for mut rig in all().into_iter().filter(|rig| !matches!(rig.parts()[0], AnyRig::Pose(_))) {
        let is_2d = matches!(rig, AnyRig::Follow2d(_) | AnyRig::Rooms(_));
        let in_3d = Camera::new(
            Pose::looking_at([9.0, 4.0, 1.0], DVec3::ZERO, DVec3::Y).rolled(0.3),
            Lens::default(),
        );
        let camera = if is_2d {
            Camera::new_2d([9.0, 4.0, 0.0], Fov::Vertical(50.0), World::Y_UP)
        } else {
            in_3d
        };
        let frame = Frame::new(1e-4, SCREEN).with_targets(&targets);
        rig.take_over(&camera, &frame);
        near(pixel(rig.update(&frame), DVec3::X), pixel(camera, DVec3::X), 0.01);
    }
}

#[test]
fn updates_allocate_nothing() {
    let mut rigs = [all(), vec![Fly::default().into(), Free::default().into()]].concat();
    let input = Input { held: Buttons::of(&[Button::KeyW, Button::ArrowLeft]), ..Input::IDLE };
    let allocations = allocation_counter::measure(|| {
        for frame in 0..400 {
            let targets = [runner(f64::from(frame) / 60.0, &World::Y_UP)];
            rigs.update(&Frame::new(1.0 / 60.0, SCREEN).with_targets(&targets).with_input(&input));
        }
    });
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_target_never_passes_the_hard_limit(
        moves in prop::collection::vec((point(1.0), 0..3, 0.0..0.1), 60),
        spot in spot(), limit in 0.05..1.2, lead in 0.0..1.0, rotation in -3.0..3.0, world in world(), kind in 0..3,
    ) {
        let mut flat = Follow2d::default().spot(spot).hard_limit(limit).half_life(1.0).look_ahead(lead).rise_on_landing();
        flat.roll = rotation;
        let aimed = LookAt::new().spot(spot).hard_limit(limit).half_life(1.0);
        let mut rig: AnyRig = match kind {
            0 => flat.into(),
            1 => aimed.into(),
            _ => (Follow::behind(3.0), aimed.dead_zone(0.1).look_ahead(lead)).into(),
        };
        let allowed = aimed.zones.hard_limit_in(SCREEN.rect()).unwrap();
        let allowed = Rect::new(allowed.min - 1e-6, allowed.max + 1e-6);
        let mut position = DVec3::ONE;
        for (direction, magnitude, dt) in moves {
            position += direction * 0.1 * 10_f64.powi(magnitude);
            let target = Target::at(position).with_grounded(direction.x > 0.0);
            let camera = rig.update(&Frame::new(dt, SCREEN).with_world(world).with_targets(&[target]));
            prop_assert!(allowed.contains(pixel(camera, position)), "{:?} in {allowed:?}", pixel(camera, position));
        }
    }
}
