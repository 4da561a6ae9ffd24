//! Which shot a director puts on air, and when.

use camerawork::glam::DVec3;
use camerawork::*;

use crate::blending::{tick, tripod};
use crate::frames::{SCREEN, disagreement};
use crate::near::near;

fn tick_with(rig: &mut impl Rig, dt: f64, target: [f64; 3]) -> Camera {
    rig.update(&Frame::new(dt, SCREEN).with_targets(&[Target::at(target)]))
}

/// One director of each kind of choice, for the runner in this world.
pub fn directors(world: World) -> Vec<Director> {
    let place = |offset: [f64; 3]| world.offset_axes() * DVec3::from(offset);
    let fixed = |eye, at| Pose::looking_at(place(eye), place(at), world);
    let chase = (Follow::behind(4.0).half_life(0.15), LookAt::new());

    let mut triggered = Director::new(Blend::ease(0.7));
    triggered.add(chase, 0);
    let volume = |a, b| DAabb::new(place(a), place(b));
    let crane = Shot::new((fixed([9.0, 9.0, 0.0], [0.0; 3]), LookAt::new()), 1);
    triggered.add_shot(crane.with_trigger(volume([-2.0, -2.0, -3.33], [4.21, 2.0, -20.0])));
    // This one is entered exactly at the end of a frame, with a cut.
    let side = Shot::new(Follow::offset([9.0, 1.0, 0.0]), 2);
    let side = triggered.add_shot(side.with_trigger(volume([5.0, -9.0, 0.0], [11.7, 9.0, -15.0])));
    triggered.blend_between(None, side, Blend::CUT);

    let mut sequence = Director::new(Blend::arc(0.9));
    let rail = Rail::through([[0.0, 3.0, 5.0], [9.0, 5.0, -4.0], [20.0, 9.0, 0.0]].map(place));
    let shots = [
        sequence.add(chase, 0),
        sequence.add((rail, LookAt::new()), 0),
        sequence.add((Lens::default().flattened(1.0), Follow::offset([0.0, 0.0, 20.0])), 0),
    ];
    sequence.blend_between(shots[2], None, Blend::CUT);
    let steps = [(shots[0], 0.777), (shots[1], 0.41), (shots[0], 0.313), (shots[2], 1.0)];
    sequence.choice = Choice::Sequence(Sequence::new(steps).looping());

    let mut sight = Director::new(Blend::ease(0.45));
    sight.choice = Choice::ClearestSight(ClearestSight::default());
    sight.add(fixed([0.0, 1.0, 5.0], [0.0, 0.0, -5.0]), 2);
    sight.add(fixed([17.0, 5.0, -3.0], [17.0, 5.0, -10.0]), 1);
    sight.add(Follow::offset([0.0, 9.0, 3.0]), 0);

    let mut nested = Director::new(Blend::ease(0.6));
    let steps = [(nested.add(triggered.clone(), 0), 2.123), (nested.add(sequence.clone(), 0), 3.0)];
    nested.choice = Choice::Sequence(Sequence::new(steps).looping());
    let mut cutscene = Director::new(Blend::ease(0.7));
    cutscene.add(chase, 0);
    let rail = Rail::through([[0.0, 3.0, 5.0], [9.0, 5.0, -4.0]].map(place));
    cutscene.add_shot(Shot::new((rail.clone().lasting(1.234), LookAt::new()), 2).once());
    cutscene.add_shot(Shot::new((rail.speed(7.7), LookAt::new()), 1).once());
    vec![triggered, sequence, sight, nested, cutscene]
}

#[test]
fn every_kind_of_choice_gives_the_same_cameras_at_any_frame_rate() {
    for world in [World::Y_UP, World::Z_UP_LEFT, World::Y_UP.wrapping(Wrap::new(70.0, 0.0, 70.0))] {
        for (index, director) in directors(world).iter().enumerate() {
            let apart = disagreement(director, world, &Input::IDLE);
            assert!(apart < 0.01, "director {index} strays by {apart}");
        }
    }
}

#[test]
fn between_equal_priorities_the_shot_on_air_stays() {
    let mut director = Director::new(Blend::CUT);
    let [first, second] = [1.0, 2.0].map(|x| director.add(tripod([x, 0.0, 0.0]), 0));
    for (priority, expected) in [(0, first), (1, second), (0, second), (-1, first)] {
        director[second].priority = priority;
        tick(&mut director, 0.1);
        assert_eq!(director.on_air(), Some(expected));
    }
}

#[test]
fn with_no_shot_wanted_it_passes_on_the_camera_that_it_is_given() {
    let mut director = Director::new(Blend::ease(1.0));
    let shot = director.add_shot(Shot::new(tripod([8.0, 0.0, 5.0]), 0).disabled().named("door"));
    let mut rig = (tripod([0.0, 0.0, 5.0]), director);
    assert_eq!(tick(&mut rig, 0.1), tripod([0.0, 0.0, 5.0]));
    assert_eq!(rig.1.find("door"), Some(shot));
    rig.1[shot].enabled = true;
    near(tick(&mut rig, 0.5).pose.position, [4.0, 0.0, 5.0], 1e-9);
}

fn with_trigger(volume: DAabb) -> (Director, ShotId) {
    let mut director = Director::new(Blend::ease(1.0).with_ease(Ease::Linear));
    director.add(tripod([0.0, 0.0, 5.0]), 0);
    let inside = director.add_shot(Shot::new(tripod([100.0, 0.0, 5.0]), 1).with_trigger(volume));
    (director, inside)
}

#[test]
fn a_trigger_starts_its_blend_at_the_moment_of_crossing() {
    let (mut director, _) = with_trigger(DAabb::new([7.0, -1.0, 0.0], [50.0, 1.0, 0.0]));
    tick_with(&mut director, 0.0, [0.0; 3]);
    near(tick_with(&mut director, 1.0, [10.0, 0.0, 0.0]).pose.position.x, 30.0, 1e-4);
}

#[test]
fn a_target_that_dithers_on_the_edge_of_a_trigger_causes_no_flicker() {
    let (mut director, inside) = with_trigger(DAabb::new([7.0, -1.0, -1.0], [50.0, 1.0, 1.0]));
    for step in 0..100 {
        tick_with(&mut director, 0.02, [7.0 + 0.4 * f64::from(step).cos(), 0.0, 0.0]);
        assert_eq!(director.on_air(), Some(inside));
    }
    tick_with(&mut director, 0.02, [6.4, 0.0, 0.0]);
    assert_ne!(director.on_air(), Some(inside));
}

#[test]
fn a_trigger_reaches_across_a_seam_and_moves_with_the_origin() {
    let world = World::Y_UP.wrapping(Wrap::new(100.0, 0.0, 0.0));
    let (mut director, inside) = with_trigger(DAabb::new([95.0, -1.0, 0.0], [105.0, 1.0, 0.0]));
    let is_inside = |director: &mut Director, x: f64, y: f64| {
        director.update(
            &Frame::new(0.1, SCREEN).with_world(world).with_targets(&[Target::at([x, y, 0.0])]),
        );
        director.on_air() == Some(inside)
    };
    assert_eq!(
        [90.0, 99.0, 3.0, 9.0, 4.0].map(|x| is_inside(&mut director, x, 0.0)),
        [false, true, true, false, true]
    );
    director.teleport(Teleport::World(DVec3::Y * 500.0));
    assert!(is_inside(&mut director, 4.0, 500.0));
}

#[test]
fn a_nested_sequence_plays_from_the_top_each_time_and_reports_only_its_own_cuts() {
    let mut cutscene = Director::new(Blend::CUT);
    let steps = [10.0, 20.0].map(|x| (cutscene.add(tripod([x, 0.0, 0.0]), 0), 1.0));
    cutscene.choice = Choice::Sequence(Sequence::new(steps));
    let mut director = Director::new(Blend::ease(0.25));
    director.add(tripod([1.0, 0.0, 0.0]), 0);
    let cutscene = director.add_shot(Shot::new(cutscene, 1).disabled());
    tick(&mut director, 7.0);
    for _ in 0..2 {
        director[cutscene].enabled = true;
        for expected in
            [(10.0, false, false), (20.0, true, false), (20.0, false, false), (20.0, false, true)]
        {
            let x = tick(&mut director, 0.6).pose.position.x;
            let AnyRig::Director(inner) = &director[cutscene].rig else { unreachable!() };
            assert_eq!((x, director.has_cut(), inner.is_finished()), expected);
        }
        director[cutscene].enabled = false;
        tick(&mut director, 1.0);
    }
}

#[test]
fn clearest_sight_ignores_a_post_and_leaves_a_shot_that_a_wall_hides() {
    let solids = [
        DAabb::new([1.0, -5.0, 1.0], [1.3, 5.0, 1.3]),
        DAabb::new([8.0, -5.0, 1.0], [90.0, 5.0, 1.3]),
    ];
    let level = |cast: SphereCast| {
        let hit = solids
            .iter()
            .find_map(|&solid| cast.ray.hit_box(solid).filter(|&hit| hit < cast.length));
        hit.map_or(Contact::Clear, Contact::Hit)
    };
    let mut director = Director::new(Blend::CUT);
    director.choice = Choice::ClearestSight(ClearestSight::default());
    let beside = director.add(Follow::offset([0.0, 0.0, 6.0]).half_life(0.0), 1);
    let above = director.add(Follow::offset([0.0, 9.0, 0.0]), 0);
    let mut changes = Vec::new();
    for step in 0..240 {
        let targets = [Target::at([f64::from(step) / 12.0 - 5.0, 0.0, 0.0])];
        director
            .update(&Frame::new(1.0 / 60.0, SCREEN).with_targets(&targets).with_obstacles(&level));
        if director.has_cut() {
            changes.push((director.on_air().unwrap(), targets[0].position.x));
        }
    }
    let [(first, _), (second, x)] = changes[..] else { panic!("{changes:?}") };
    assert_eq!((first, second), (beside, above));
    assert!((9.0..10.0).contains(&x), "{x}");
}

#[test]
fn mouse_motion_counts_once_in_a_frame_that_is_split() {
    let mut director = Director::new(Blend::CUT);
    director.choice = Choice::ClearestSight(ClearestSight::default());
    director.add(Fly::default(), 0);
    let mut input = Input::IDLE;
    input.move_mouse([200.0, 0.0]);
    let camera = director.update(&Frame::new(0.55, SCREEN).with_input(&input));
    near(camera.pose.forward(), [0.84147, 0.0, -0.54030], 1e-4);
}

#[derive(Clone, Debug, PartialEq)]
struct Counter(u32);

impl Rig for Counter {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        self.0 += u32::from(frame.dt() > 0.0);
        camera
    }
}

#[test]
fn an_idle_shot_is_never_run_and_a_live_one_once_a_frame() {
    let mut director = Director::<Counter>::default();
    let shots = [(); 3].map(|()| director.add(Counter(0), 0));
    for (priority, shot) in (1..).zip([0, 1, 0, 1]) {
        director[shots[shot]].priority = priority;
        tick(&mut director, 0.01);
    }
    assert_eq!(shots.map(|shot| director[shot].rig.0), [4, 3, 0]);
}

#[test]
fn a_rig_of_your_own_stands_among_the_built_in_ones() {
    let mut director = Director::new(Blend::CUT);
    director.add((Lens::default(), AnyRig::custom(Counter(0))), 0);
    let mut rig = AnyRig::from((director, Shake::new()));
    let before = rig.clone();
    assert_eq!(rig, before);
    tick(&mut rig, 0.1);
    let mut counts = Vec::new();
    rig.visit_mut(&mut |part| {
        if let AnyRig::Custom(custom) = part {
            counts.push(custom.get::<Counter>().cloned());
        }
    });
    assert_eq!(counts, [Some(Counter(1))]);
    assert_ne!(rig, before);
}

#[test]
fn a_shot_that_plays_once_hands_back_at_its_end_and_can_be_played_again() {
    let mut director = Director::new(Blend::ease(0.5));
    let gameplay = director.add(Pose::default(), 0);
    let rail = Rail::through([[10.0, 0.0, 0.0], [20.0, 0.0, 0.0]]).lasting(2.0);
    let cutscene = director.add_shot(Shot::new((Lens::default(), rail), 1).once());
    (0..119).for_each(|_| _ = tick(&mut director, 1.0 / 60.0));
    assert_eq!(director.on_air(), Some(cutscene));
    near(director[cutscene].rig.seconds_left().unwrap(), 1.0 / 60.0, 1e-9);
    tick(&mut director, 1.0 / 60.0);
    assert!(director.on_air() == Some(gameplay) && !director[cutscene].enabled);

    // Asked for again while it is still fading out, it starts from the top, with no jump.
    let fading = tick(&mut director, 0.1).pose.position;
    director[cutscene].enabled = true;
    near(tick(&mut director, 0.0).pose.position, fading, 1e-9);
    near(tick(&mut director, 1.0).pose.position, [15.0, 0.0, 0.0], 1e-5);
    near(tick(&mut director, 1.25).pose.position, [10.0, 0.0, 0.0], 1e-4);
    assert_eq!(director.on_air(), Some(gameplay));
}

#[test]
fn a_cutscene_plays_whole_once_its_trigger_is_crossed_and_never_again() {
    let mut director = Director::new(Blend::CUT);
    let gameplay = director.add(Pose::default(), 0);
    let door = DAabb::centered([0.0; 3], [0.5; 3]);
    let rail = Rail::through([[0.0, 0.0, 9.0], [0.0, 0.0, 1.0]]).speed(4.0);
    let cutscene = director.add_shot(Shot::new(rail, 1).once().taking_over().with_trigger(door));
    let on_air = [-3.0, 3.0, 6.0, 9.0, 0.0, -3.0].map(|x| {
        tick_with(&mut director, 1.0, [x, 0.0, 0.0]);
        director.on_air().unwrap()
    });
    assert_eq!(on_air, [gameplay, cutscene, cutscene, gameplay, gameplay, gameplay]);
}

#[test]
fn a_cutscene_that_was_skipped_starts_again_from_the_top() {
    let mut director = Director::new(Blend::ease(0.8));
    director.add(Pose::default(), 0);
    let still = Rail::through_cameras([Camera::default()]).lasting(3.0);
    let cutscene = director.add_shot(Shot::new(still, 1).once());
    for (enabled, dt) in [(true, 2.5), (false, 0.2), (true, 1.0)] {
        director[cutscene].enabled = enabled;
        tick(&mut director, dt);
    }
    near(director[cutscene].rig.seconds_left().unwrap(), 2.0, 1e-9);
}

#[test]
fn a_list_of_rigs_ends_with_the_last_of_its_parts_that_has_an_end() {
    let line = Rail::through([[0.0; 3], [10.0, 0.0, 0.0]]);
    assert_eq!((Lens::default(), line.clone().closed(), LookAt::new()).seconds_left(), None);
    let rig = (line.clone().speed(2.0), LookAt::new(), line.lasting(3.0));
    near(rig.seconds_left().unwrap(), 5.0, 1e-9);
    near(AnyRig::from(rig).seconds_left().unwrap(), 5.0, 1e-9);
}

#[test]
fn rooms_that_do_not_scroll_say_when_they_cut() {
    for half_life in [0.0, 0.1] {
        let mut rooms = Rooms::new([16.0, 9.0]).half_life(half_life);
        let cuts = [15.0, 15.9, 17.0, 18.0].map(|x| {
            tick_with(&mut rooms, 0.1, [x, 1.0, 0.0]);
            rooms.has_cut()
        });
        assert_eq!(cuts, [false, false, half_life == 0.0, false]);
    }
}

#[test]
fn a_trigger_can_be_open_on_any_side() {
    let deep = DAabb::new([f64::NEG_INFINITY; 3], [f64::INFINITY, -5.0, f64::INFINITY]);
    let mut director = Director::new(Blend::CUT);
    let above = director.add(Pose::default(), 0);
    let below = director.add_shot(Shot::new(Pose::default(), 1).with_trigger(deep));
    for (y, shot) in [(0.0, above), (-4.999, above), (-5.001, below), (-1e6, below), (0.0, above)] {
        tick_with(&mut director, 0.1, [1e5, y, -3.0]);
        assert_eq!(director.on_air(), Some(shot), "at {y}");
    }
}
