//! Getting from one shot to the next.

use camerawork::glam::DVec3;
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{lens, pose, seeded, world};
use crate::frames::{SCREEN, runner};
use crate::near::near;

pub fn tick(rig: &mut (impl Rig + ?Sized), dt: f64) -> Camera {
    rig.update(&Frame::new(dt, SCREEN))
}

/// A camera that looks at the origin.
pub fn tripod(eye: [f64; 3]) -> Camera {
    let lens = Lens::default().with_focus(DVec3::from(eye).length());
    Camera::new(Pose::looking_at(eye, DVec3::ZERO, World::Y_UP), lens)
}

/// A director that is about to blend from the first rig to the second.
fn leaving(
    from: impl Into<AnyRig>,
    to: impl Into<AnyRig>,
    blend: Blend,
    frame: &Frame,
) -> Director {
    let mut director = Director::new(blend);
    director.add(from, 0);
    director.update(&frame.paused());
    director.add(to, 1);
    director
}

fn still() -> Frame<'static> {
    Frame::new(0.0, SCREEN)
}

#[test]
fn an_eased_blend_passes_through_the_worked_places_and_ends_on_the_shot() {
    let to = tripod([100.0, 0.0, 10.0]);
    let mut director = leaving(tripod([0.0, 0.0, 10.0]), to, Blend::ease(1.0), &still());
    for x in [15.625, 50.0, 84.375] {
        near(tick(&mut director, 0.25).pose.position, [x, 0.0, 10.0], 1e-9);
        assert!(director.is_blending() && !director.has_cut());
    }
    assert_eq!(tick(&mut director, 0.25), to);
    assert!(!director.is_blending());
}

#[test]
fn both_shots_stay_live_during_a_blend() {
    let rigid = |x| Follow::offset([x, 0.0, 5.0]).half_life(0.0);
    let start = [Target::default()];
    let mut director =
        leaving(rigid(0.0), rigid(8.0), Blend::ease(1.0), &still().with_targets(&start));
    let moved = [Target::at([0.0, 30.0, 0.0])];
    let camera = director.update(&Frame::new(0.5, SCREEN).with_targets(&moved));
    near(camera.pose.position, [4.0, 30.0, 5.0], 1e-9);
}

#[test]
fn a_third_shot_carries_on_position_and_velocity() {
    const DT: f64 = 1e-4;
    for ease in [Ease::InOut, Ease::Soft, Ease::In, Ease::Out, Ease::Linear] {
        for blend in [Blend::ease(1.0), Blend::arc(1.0)].map(|blend| blend.with_ease(ease)) {
            let mut director =
                leaving(tripod([0.0, 2.0, 10.0]), tripod([20.0, 9.0, 0.0]), blend, &still());
            let earlier = tick(&mut director, 0.4).pose;
            let before = tick(&mut director, DT).pose;
            director.add(tripod([-30.0, 1.0, -5.0]), 2);
            near(tick(&mut director, 0.0).pose.position, before.position, 1e-12);
            let after = tick(&mut director, DT).pose;
            let velocity = (before.position - earlier.position) / DT;
            assert!(velocity.length() > 10.0);
            near((after.position - before.position) / DT, velocity, 0.05);
            near(
                (after.forward() - before.forward()) / DT,
                (before.forward() - earlier.forward()) / DT,
                0.01,
            );
        }
    }
}

#[test]
fn removing_the_shot_on_air_blends_away_from_where_it_was_going() {
    let mut director = Director::new(Blend::ease(1.0));
    director.add(tripod([0.0, 5.0, 5.0]), 0);
    let rail = director.add(Rail::through([[0.0; 3], [100.0, 0.0, 0.0]]).speed(10.0), 1);
    tick(&mut director, 0.5);
    tick(&mut director, 0.5);
    assert!(director.remove(rail).is_some() && director.get(rail).is_none());
    near(tick(&mut director, 0.001).pose.position, [10.01, 0.0, 0.0], 1e-4);
    assert_eq!(tick(&mut director, 1.0), tripod([0.0, 5.0, 5.0]));
}

#[test]
fn the_rule_that_names_the_most_is_used() {
    let mut director = Director::new(Blend::ease(4.0));
    let shots = [0.0, 1.0, 2.0].map(|x| director.add(tripod([x, 0.0, 5.0]), 0));
    let [a, b, c] = shots;
    director.blend_between(a, b, Blend::ease(1.0));
    director.blend_between(None, b, Blend::ease(2.0));
    director.blend_between(a, None, Blend::ease(3.0));
    director.blend_between(c, a, Blend::CUT);
    tick(&mut director, 0.0);
    let changes = [(b, 1), (c, 4), (b, 2), (a, 4), (c, 3), (a, 0)];
    for (priority, (shot, expected)) in (1..).zip(changes) {
        director[shot].priority = priority;
        tick(&mut director, 0.0);
        assert_eq!(director.has_cut(), expected == 0);
        let mut seconds = 0;
        while director.is_blending() {
            tick(&mut director, 1.0);
            seconds += 1;
        }
        assert_eq!((director.on_air(), seconds), (Some(shot), expected));
    }
}

#[test]
fn comfort_turns_a_blend_into_a_cut_which_is_reported_once() {
    let to = tripod([9.0, 0.0, 0.0]);
    let mut rig = (leaving(tripod([0.0, 0.0, 9.0]), to, Blend::ease(1.0), &still()), Shake::new());
    let frame = Frame::new(0.01, SCREEN).with_comfort(Comfort::STILL);
    assert_eq!((rig.update(&frame), rig.has_cut()), (to, true));
    assert_eq!((rig.update(&frame), rig.has_cut()), (to, false));
}

#[test]
fn an_arc_keeps_its_side_and_its_subject_while_the_other_shot_sways_through_180_degrees() {
    let mut director =
        leaving(tripod([0.0, 3.0, 10.0]), tripod([0.3, 3.0, -10.0]), Blend::arc(1.0), &still());
    let (to, _) = director.shots().last().unwrap();
    for step in 1..90 {
        director[to].rig = tripod([0.3 * (f64::from(step) * 0.4).cos(), 3.0, -10.0]).into();
        let camera = tick(&mut director, 0.01);
        near(camera.subject(SCREEN), DVec3::ZERO, 1e-9);
        near(camera.pose.position.length(), 109_f64.sqrt(), 0.01);
        near(camera.pose.angles(World::Y_UP).roll, 0.0, 1e-9);
        assert!(camera.pose.position.x > 0.0, "it changed sides at step {step}");
    }
}

#[test]
fn perspective_blends_to_orthographic_with_the_subject_the_same_size() {
    let from = tripod([0.0, 0.0, 10.0]);
    let size = Fov::Horizontal(2.0 * 5.773_502_691_896_258 * 16.0 / 9.0);
    let to = Camera::new_2d(DVec3::ZERO, size, World::Y_UP);
    let mut director = leaving(from, to, Blend::ease(1.0), &still());
    let mut flatness = 0.0;
    for _ in 0..20 {
        let camera = tick(&mut director, 0.051);
        let view = camera.view(SCREEN, Clip::WGPU).unwrap();
        assert!(camera.lens.flatness() > flatness);
        flatness = camera.lens.flatness();
        near(view.project([0.0, 2.886_751_345_948_129, 0.0]).unwrap(), [800.0, 225.0], 1e-6);
    }
    assert_eq!(flatness, 1.0);
}

#[test]
fn a_blend_in_a_wrapping_world_takes_the_short_way() {
    let world = World::Y_UP.wrapping(Wrap::new(1000.0, 0.0, 0.0));
    let [from, to] =
        [990.0, 30.0].map(|x| Camera::new_2d([x, 0.0, 0.0], Fov::Vertical(20.0), world));
    let mut director = leaving(from, to, Blend::ease(1.0), &still().with_world(world));
    let camera = director.update(&Frame::new(0.5, SCREEN).with_world(world));
    near(world.wrap().canonical(camera.subject(SCREEN)), [10.0, 0.0, 0.0], 1e-9);
}

#[test]
fn a_2d_camera_rolls_the_short_way_through_upside_down() {
    let rolled = |degrees: f64| Pose::default().rolled(degrees.to_radians());
    let mut director = leaving(rolled(170.0), rolled(-170.0), Blend::ease(1.0), &still());
    near(tick(&mut director, 0.5).pose.up(), DVec3::NEG_Y, 1e-6);
}

#[test]
fn it_takes_over_from_any_camera_and_survives_a_moved_origin() {
    let (from, to) = (tripod([7.0, 7.0, 7.0]), tripod([0.0, 1.0, 4.0]));
    let mut director = Director::new(Blend::CUT);
    director.add(to, 0);
    director.take_over(&from, &still());
    near(tick(&mut director, 0.0).pose.position, from.pose.position, 1e-12);
    let before = tick(&mut director, 0.3).pose.position;
    let shift = DVec3::new(-500.0, 0.0, 20.0);
    director.teleport(Teleport::World(shift));
    near(tick(&mut director, 0.0).pose.position, before + shift, 1e-9);
    near(tick(&mut director, 1.0).pose.position, to.pose.position + shift, 1e-9);
}

#[test]
fn a_shot_that_inherits_starts_from_the_picture_on_air() {
    let mut director = Director::new(Blend::CUT);
    director.add(tripod([7.0, 7.0, 7.0]), 0);
    tick(&mut director, 0.0);
    director.add_shot(Shot::new(Fly::default(), 1).taking_over());
    near(tick(&mut director, 1.0).pose.position, [7.0; 3], 1e-9);
}

#[test]
fn an_interruption_in_every_frame_allocates_nothing_and_stays_among_the_shots() {
    let mut director = Director::new(Blend::ease(1.0));
    let shots = [-10.0, 0.0, 10.0, 4.0, -7.0].map(|x| director.add(tripod([x, 0.0, 5.0]), 0));
    let allocations = allocation_counter::measure(|| {
        for step in 0..5000 {
            director[shots[step * step % 7 % 5]].priority = step as i32;
            let targets = [runner(step as f64 / 240.0, &World::Y_UP)];
            let camera = director.update(&Frame::new(1.0 / 240.0, SCREEN).with_targets(&targets));
            assert!(camera.pose.position.x.abs() <= 10.0 + 1e-9);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    /// Shots are at most 35 apart, so a blend of half a second accelerates at 840 units/s², and
    /// several run at once. A jump of 0.004 units, or of 4 units/s, would be over the limit.
    #[test]
    fn random_priority_changes_never_jump_outside_a_cut(
        world in world(),
        is_arc: bool,
        changes in prop::collection::vec((0..5_usize, prop_oneof![1..20, 1..400]), 1..40),
    ) {
        const DT: f64 = 1e-3;
        let mut director = Director::new(if is_arc { Blend::arc(0.9) } else { Blend::ease(0.5) });
        let offsets = [[0.0, 2.0, 6.0], [0.0, 2.0, -6.0], [15.0, 8.0, 0.0], [0.0, 20.0, 0.0], [-9.0, 0.0, 1.0]];
        let shots = offsets.map(|offset| director.add(Follow::offset(offset).half_life(0.0), 0));
        director.blend_between(shots[3], shots[4], Blend::CUT);
        let (mut time, mut poses) = (0.0, Vec::<Pose>::new());
        for (priority, (shot, frames)) in (1..).zip(changes) {
            director[shots[shot]].priority = priority;
            for _ in 0..frames {
                time += DT;
                let targets = [Target::at(world.right() * 10.0 * time)];
                let pose = director.update(&Frame::new(DT, SCREEN).with_world(world).with_targets(&targets)).pose;
                if director.has_cut() {
                    poses.clear();
                }
                if let [.., earlier, last] = poses[..] {
                    let jolt = |of: fn(&Pose) -> DVec3| (of(&pose) - 2.0 * of(&last) + of(&earlier)).length();
                    prop_assert!(jolt(|pose| pose.position) < 0.004 || poses.len() < 3, "{}", jolt(|pose| pose.position));
                    prop_assert!(jolt(Pose::forward).max(jolt(Pose::up)) < 0.001);
                }
                poses.push(pose);
            }
        }
    }

    #[test]
    fn any_two_cameras_blend_through_cameras_that_can_be_drawn(
        poses in [pose(), pose()], lenses in [lens(), lens()], is_arc: bool,
    ) {
        let from = Camera::new(Pose { handedness: poses[1].handedness, ..poses[0] }, lenses[0]);
        let to = Camera::new(poses[1], lenses[1]);
        let blend = if is_arc { Blend::arc(1.0) } else { Blend::ease(1.0) };
        let mut director = leaving(from, to, blend, &still());
        for (dt, end) in [(1e-6, Some(from)), (0.3, None), (0.4, None), (0.3 - 2e-6, Some(to))] {
            let view = tick(&mut director, dt).view(SCREEN, Clip::WGPU);
            prop_assert!(view.is_ok(), "{view:?}");
            if let Some(end) = end {
                let (pixel, end_view) = ([900.0, 400.0], end.view(SCREEN, Clip::WGPU).unwrap());
                near(view.unwrap().point_at(pixel, 3.0), end_view.point_at(pixel, 3.0), 1e-4);
            }
        }
    }
}
