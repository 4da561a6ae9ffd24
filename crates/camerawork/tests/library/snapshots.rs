//! Rigs as plain data: saved in mid-motion, replayed, and fed bad numbers.

use camerawork::glam::DVec3;
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::seeded;
use crate::choosing::directors;
use crate::frames::{SCREEN, runner};
use crate::groups::groups;
use crate::near::near;
use crate::rails::rails;

const AWKWARD: [f64; 9] = [0.0, -1.0, 0.02, 1e-300, 1e9, 1e17, f64::MAX, f64::INFINITY, f64::NAN];

fn directed() -> Vec<AnyRig> {
    let world = World::Y_UP;
    let mut effects = (
        Follow::behind(5.0),
        DollyZoom::new(),
        Roll::banking(0.02),
        FovKick::new(),
        Shake::new().hand_held(1.0),
    );
    effects.3.kick(0.3);
    effects.4.add_trauma(1.0);
    effects.4.add_impulse(Impulse::at([0.0; 3], 1.0).lasting(4.0));
    let mut rigs = vec![effects.into()];
    rigs.extend(directors(world).into_iter().map(AnyRig::from));
    rigs.extend(rails(world).into_iter().map(AnyRig::from));
    rigs.extend(groups(world).map(AnyRig::from));
    rigs
}

/// Calls `each` with these of the frames of a game at 30 Hz, with input and the odd bad sample.
fn play(steps: std::ops::Range<u32>, mut each: impl FnMut(&Frame)) {
    for step in steps {
        let mut input = Input::IDLE;
        input.move_mouse([f64::from(step % 7), 1.0]);
        input.held.set(Button::KeyW, step % 20 < 9);
        let lost = Target::at(DVec3::NAN);
        let first =
            if step % 31 == 30 { lost } else { runner(f64::from(step) / 30.0, &World::Y_UP) };
        let targets = [first, Target::at([3.0, 1.0, -4.0]), lost];
        let dt = if step % 41 == 40 { f64::NAN } else { 1.0 / 30.0 };
        each(&Frame::new(dt, SCREEN).with_input(&input).with_targets(&targets));
    }
}

#[cfg(feature = "serde")]
fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, ..seeded() })]

    #[cfg(feature = "serde")]
    #[test]
    fn a_snapshot_at_any_frame_carries_on_bit_for_bit(frame in 0..200_u32) {
        let played = [ThirdPerson::new(4.0).into(), Fly::default().inertia(0.2).into(), Free::default().into()];
        for mut rig in directed().into_iter().chain(played) {
            play(0..frame, |frame| _ = rig.update(frame));
            let mut restored = through_json(&rig);
            prop_assert_eq!(&restored, &rig);
            play(frame..frame + 60, |frame| {
                assert_eq!((restored.update(frame), restored.has_cut()), (rig.update(frame), rig.has_cut()));
            });
        }
    }

    #[test]
    fn bad_frames_never_give_a_camera_that_is_not_finite(
        samples in prop::collection::vec(
            prop::array::uniform3(prop::sample::select(&AWKWARD[..])),
            1..12,
        ),
    ) {
        for mut rig in directed() {
            for &[dt, x, radius] in &samples {
                let targets = [Target::at([x, 0.0, 1.0]).with_radius(radius), Target::default().with_weight(x)];
                rig.teleport(Teleport::Target(1, DVec3::splat(x.min(1e17))));
                let viewport = if x == 0.0 { Viewport::new(0, 0) } else { SCREEN };
                let camera = rig.update(&Frame::new(dt, viewport).with_targets(&targets));
                prop_assert!(camera.pose.is_usable() && camera.lens.size_at(1.0, SCREEN).is_finite(), "{rig:?}");
            }
            rig.reset();
            play(0..2, |frame| _ = rig.update(frame).view(SCREEN, Clip::WGPU).unwrap());
        }
    }
}

#[test]
fn bad_settings_never_give_a_camera_that_cannot_be_drawn() {
    for bad in [0.0, -1.0, 1e-300, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        let line = || Rail::through([[0.0; 3], [bad; 3], [9.0, 0.0, 0.0]]);
        let mut director = Director::new(Blend::arc(bad));
        let trigger = Trigger { volume: DAabb::new([bad; 3], [1.0; 3]), target: 0, margin: bad };
        let steps = [
            director.add(line(), 0),
            director.add_shot(Shot::new(Follow::default(), 0).with_trigger(trigger)),
        ];
        director.choice = Choice::Sequence(Sequence::new(steps.map(|shot| (shot, bad))).looping());
        let (mut shake, mut kick, mut group, mut rail) =
            (Shake::new().hand_held(bad), FovKick::new(), Group::new(), line());
        (shake.trauma, shake.recovery, shake.sway.frequency, kick.widen, kick.half_life) =
            (bad, bad, bad, bad, bad);
        shake.add_impulse(Impulse::at([0.0; 3], 1.0).reach(bad));
        kick.kick(bad);
        (group.margin, group.half_life, group.max_height) = (bad, bad, Some(bad.max(1.0)));
        (rail.start, rail.travel) = (bad, Travel::Nearest { target: 0, half_life: bad });
        let rigs: [AnyRig; 11] = [
            director.into(),
            shake.into(),
            kick.into(),
            group.into(),
            rail.into(),
            line().speed(bad).into(),
            line().closed().lasting(bad).into(),
            Rail::through([[1.0; 3]]).closed().tracking(0).into(),
            Rail::default().tracking(0).into(),
            (Roll::by(bad), Roll::banking(bad)).into(),
            DollyZoom::height(bad).into(),
        ];
        for mut rig in rigs {
            play(0..5, |frame| {
                let view = rig.update(frame).view(SCREEN, Clip::WGPU);
                assert!(view.is_ok(), "{bad} gives {view:?} in {rig:?}");
            });
        }
    }
}

#[test]
fn no_update_allocates() {
    for mut rig in directed() {
        let allocations =
            allocation_counter::measure(|| play(0..200, |frame| _ = rig.update(frame)));
        assert_eq!(allocations.count_total, 0, "{rig:?}");
    }
}

#[test]
fn a_moved_origin_leaves_the_picture_as_it_would_have_been() {
    let shift = DVec3::new(-300.0, 40.0, 7.0);
    for mut rig in directed() {
        play(0..25, |frame| _ = rig.update(frame));
        let mut moved = rig.clone();
        moved.teleport(Teleport::World(shift));
        play(25..40, |frame| {
            let targets: Vec<Target> = frame
                .targets()
                .iter()
                .map(|&it| Target { position: it.position + shift, ..it })
                .collect();
            let (camera, expected) =
                (moved.update(&frame.with_targets(&targets)), rig.update(frame));
            near(camera.pose.position - shift, expected.pose.position, 1e-5);
            near(camera.pose.forward(), expected.pose.forward(), 1e-6);
        });
    }
}

#[test]
fn a_recording_replays_to_the_same_cameras() {
    for mut rig in directed().into_iter().chain([ThirdPerson::new(4.0).into()]) {
        let (mut snapshot, mut recording, mut cameras) =
            (rig.clone(), Recording::default(), Vec::new());
        play(0..100, |frame| {
            if cameras.len() == 50 {
                rig.teleport(Teleport::Target(0, DVec3::X));
                recording.teleport(Teleport::Target(0, DVec3::X));
            }
            recording.push(frame);
            cameras.push(rig.update(frame));
        });
        #[cfg(feature = "serde")]
        let recording = through_json(&recording);
        assert!(recording.replay(&mut snapshot, None).eq(cameras), "{rig:?}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_recording_of_another_version_is_refused_by_name() {
    let error =
        serde_json::from_str::<Recording>(r#"{"version": 2, "frames": [], "teleports": []}"#)
            .unwrap_err();
    assert!(error.to_string().contains("has version 2, and this camerawork reads version 1"));
}
