//! What every built-in rig must survive. The list comes from the settings, so it is never out of date.

use camerawork::glam::{DQuat, DVec2, DVec3};
use camerawork::settings::{Form, List, Settings, Value};
use camerawork::*;

use crate::bad_numbers::BAD_NUMBERS;
use crate::frames::{SCREEN, runner};

/// Hands every setting to a closure.
struct Visit<F>(F);

impl<F: FnMut(&'static str, Value)> Form for Visit<F> {
    fn world(&self) -> World {
        World::Y_UP
    }

    fn value(&mut self, name: &'static str, value: Value<'_>) {
        (self.0)(name, value);
    }

    fn presence(&mut self, _: &'static str, _: &mut bool) {}

    fn group(&mut self, _: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        fill(self);
    }

    fn list(&mut self, _: &'static str, list: &mut dyn List) {
        (0..list.count()).for_each(|index| list.fill(index, self));
    }

    fn fault(&mut self, _: &'static str, _: &str) {}
}

/// Each type with its defaults, and then with the features that those leave off.
fn rigs() -> Vec<AnyRig> {
    let mut count = 0;
    let mut of_type = |chosen: usize| {
        let mut rig = AnyRig::from(Fly::default());
        rig.fill(&mut Visit(|_, value: Value| {
            if let Value::Required(index, options) = value {
                (*index, count) = (chosen, options.len());
            }
        }));
        (chosen < count).then_some(rig)
    };
    let mut rigs: Vec<AnyRig> = (0..).map_while(&mut of_type).collect();
    assert!(rigs.len() > 25);
    // These hand back just what they hold, and it is for `Camera::view` to say what is wrong with it.
    rigs.retain(|rig| !matches!(rig, AnyRig::Lens(_) | AnyRig::Pose(_) | AnyRig::Camera(_)));

    let corners = [[0.0, 1.0, 9.0], [9.0, 2.0, 0.0], [0.0, 3.0, -9.0]];
    let ell = [[-90.0, -90.0], [90.0, -90.0], [90.0, 5.0], [5.0, 5.0], [5.0, 90.0], [-90.0, 90.0]];
    let mut director = Director::new(Blend::arc(0.1));
    let shots = [director.add(Follow::behind(4.0), 0), director.add(Follow2d::default(), 0)];
    director.add_shot(
        Shot::new(Group::new(), 1).with_trigger(DAabb { min: DVec3::NEG_ONE, max: DVec3::ONE }),
    );
    let mut sighted = director.clone();
    sighted.choice = Choice::ClearestSight(ClearestSight::default());
    director.choice = Choice::Sequence(Sequence::new(shots.map(|shot| (shot, 0.15))).looping());
    rigs.extend([
        director.into(),
        sighted.into(),
        Follow::behind(4.0).half_life([0.1, 0.2, 0.3]).into(),
        Follow::behind(4.0).axes(FollowAxes::Lazy).into(),
        Follow::behind(4.0).axes(FollowAxes::Target).into(),
        LookAt::new().dead_zone(0.1).spot([0.4, 0.6]).look_ahead(0.3).into(),
        Follow2d::default().dead_zone(0.1).look_ahead(0.3).rise_on_landing().into(),
        (
            Follow2d::default(),
            Bounds::polygon(ell),
            PixelExact::new(16.0),
            Shake::new().hand_held(1.0),
        )
            .into(),
        (ThirdPerson::default(), Roll::banking(0.1), Shake::new().hand_held(1.0), Avoid::new())
            .into(),
        (Rail::through(corners).closed(), LookAt::new(), DollyZoom::height(3.0)).into(),
        Rail::through(corners).tracking(0).into(),
        Rail::through(corners).lasting(2.0).into(),
        Group::new().zooming().into(),
        Orbit::framing(DAabb { min: DVec3::NEG_ONE, max: DVec3::ONE }).trackball().into(),
        PanZoom::default().within(Bounds::polygon(ell)).into(),
        Fly::default().inertia(0.2).into(),
        (
            Follow2d::default(),
            Bounds::polygon([
                [-30.0, -2.0],
                [30.0, -2.0],
                [30.0, 40.0],
                [3.0, 40.0],
                [3.0, 2.0],
                [-30.0, 2.0],
            ]),
        )
            .into(),
    ]);
    rigs
}

/// A player who holds keys, turns the wheel and drags.
fn busy_hands(frame: u32) -> Input {
    let mut input = Input { held: Buttons::of(&[Button::KeyW, Button::ArrowLeft]), ..Input::IDLE };
    input.move_cursor([300.0, 200.0]);
    input.press(Button::MouseLeft);
    input.move_cursor([310.0, 195.0]);
    input.scroll_lines(if frame.is_multiple_of(2) { 1.0 } else { -1.0 });
    input
}

fn floor(cast: SphereCast) -> Contact {
    let height = cast.ray.origin.y + 2.0 - cast.radius;
    match -height / cast.ray.direction.y {
        _ if height < 0.0 => Contact::Inside(DVec3::Y * -height),
        distance if (0.0..=cast.length).contains(&distance) => Contact::Hit(distance),
        _ => Contact::Clear,
    }
}

fn good_frame(rig: &mut AnyRig, frame: u32) -> Camera {
    let time = f64::from(frame % 420) / 60.0;
    let (targets, input) =
        ([runner(time, &World::Y_UP), Target::at([3.0, 1.0, -9.0])], busy_hands(frame));
    rig.update(
        &Frame::new(1.0 / 60.0, SCREEN)
            .with_targets(&targets)
            .with_input(&input)
            .with_obstacles(&floor),
    )
}

fn name(rig: &AnyRig) -> String {
    let name = |part| format!("{part:?}").split('(').next().unwrap().to_owned();
    rig.parts().iter().map(name).collect::<Vec<_>>().join("+")
}

fn has_nan(camera: &Camera) -> bool {
    !camera.pose.is_usable() || format!("{:?}", camera.lens).contains("NaN")
}

/// Why the next good frame is not a picture, if it is not.
fn fault_after(rig: &mut AnyRig) -> Option<String> {
    good_frame(rig, 9).view(SCREEN, Clip::WGPU).err().map(|error| error.to_string())
}

#[test]
fn a_bad_setting_gives_no_nan_and_is_forgotten_once_it_is_put_right() {
    /// Swaps one of the rig's numbers, counting through all of its settings, and gives its name.
    fn swap(rig: &mut AnyRig, mut index: usize, number: &mut f64) -> Option<&'static str> {
        let mut found = None;
        rig.fill(&mut Visit(|name, value: Value| {
            if let Value::Numbers(numbers, _) | Value::PerAxis(numbers, _) = value {
                if let Some(chosen) = numbers.get_mut(index) {
                    std::mem::swap(chosen, number);
                    found = Some(name);
                }
                index = index.wrapping_sub(numbers.len());
            }
        }));
        found
    }
    let mut faults = Vec::new();
    for mut rig in rigs() {
        (0..3).for_each(|frame| _ = good_frame(&mut rig, frame));
        for (index, bad) in (0..100).flat_map(|index| BAD_NUMBERS.map(|bad| (index, bad))) {
            let (mut rig, mut number) = (rig.clone(), bad);
            let Some(setting) = swap(&mut rig, index, &mut number) else { break };
            // A size goes straight into the lens, and `Camera::view` names it.
            let is_nan =
                (3..6).any(|frame| has_nan(&good_frame(&mut rig, frame))) && setting != "size";
            swap(&mut rig, index, &mut number);
            if let Some(fault) = fault_after(&mut rig).or(is_nan.then(|| "NaN".into())) {
                faults.push(format!("{}: {setting} = {bad:e}: {fault}", name(&rig)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_bad_frame_gives_no_nan_and_the_next_good_one_works() {
    let mut faults = Vec::new();
    for (fresh, frames_before) in rigs().iter().flat_map(|rig| [(rig, 0), (rig, 3)]) {
        let mut warm = fresh.clone();
        let eye = (0..frames_before)
            .map(|frame| good_frame(&mut warm, frame).pose.position)
            .last()
            .unwrap_or_default();
        let mut attempt = |what: String, act: &dyn Fn(&mut AnyRig) -> Camera| {
            let mut rig = warm.clone();
            let is_nan = (0..2).any(|_| has_nan(&act(&mut rig)));
            if let Some(fault) = fault_after(&mut rig).or(is_nan.then(|| "NaN".into())) {
                faults.push(format!("{} after {frames_before}: {what}: {fault}", name(&rig)));
            }
        };
        let (hands, one) = (busy_hands(0), [Target::at(DVec3::ONE)]);
        let usual = |dt| {
            Frame::new(dt, SCREEN).with_targets(&one).with_input(&hands).with_obstacles(&floor)
        };
        attempt("no targets".into(), &|rig| rig.update(&usual(0.01).with_targets(&[])));
        attempt("a target on the eye".into(), &|rig| {
            rig.update(&usual(0.01).with_targets(&[Target::at(eye)]))
        });
        attempt("no pixels".into(), &|rig| {
            rig.update(&usual(0.01).with_viewport(Viewport::new(0, 0)))
        });
        for bad in BAD_NUMBERS.into_iter().chain([3600.0, 1e-9]) {
            let mut attempt = |what: &str, act: &dyn Fn(&mut AnyRig) -> Camera| {
                attempt(format!("{what} = {bad:e}"), act)
            };
            let vector = DVec3::splat(bad);
            attempt("dt", &|rig| rig.update(&usual(bad)));
            let rotation = DQuat::from_xyzw(bad, 0.0, 0.0, bad);
            for target in [
                Target::at(vector),
                one[0].with_rotation(rotation),
                one[0].with_radius(bad),
                one[0].with_weight(bad),
            ] {
                attempt("a target", &|rig| rig.update(&usual(0.01).with_targets(&[target])));
            }
            let gamepad = Gamepad {
                left_stick: DVec2::splat(bad),
                right_stick: DVec2::splat(bad),
                left_trigger: bad,
                ..Gamepad::IDLE
            };
            let input = Input {
                mouse_motion: DVec2::splat(bad),
                cursor: Some(DVec2::splat(bad)),
                wheel: bad,
                magnification: bad,
                gamepad,
                ..hands
            };
            attempt("input", &|rig| rig.update(&usual(0.01).with_input(&input)));
            attempt("scale factor", &|rig| {
                rig.update(&usual(0.01).with_viewport(SCREEN.with_scale_factor(bad)))
            });
            attempt("wrap", &|rig| {
                rig.update(&usual(0.01).with_world(World::Y_UP.wrapping(Wrap::new(bad, bad, bad))))
            });
            attempt("comfort", &|rig| {
                rig.update(&usual(0.01).with_comfort(Comfort {
                    shake: bad,
                    roll: bad,
                    fov_kick: bad,
                    cut_blends: false,
                }))
            });
            for contact in [Contact::Hit(bad), Contact::Inside(vector)] {
                attempt("contact", &|rig| rig.update(&usual(0.01).with_obstacles(&|_| contact)));
            }
            attempt("teleport", &|rig| {
                rig.teleport(Teleport::World(vector));
                rig.update(&usual(0.01))
            });
            attempt("taking over from a lens", &|rig| {
                let lens = Lens::orthographic(Fov::Vertical(bad), 0.0..9.0);
                for lens in [lens, Lens::default().with_focus(bad)] {
                    rig.take_over(&Camera::new(Pose::default(), lens), &usual(0.01));
                }
                rig.update(&usual(0.01))
            });
            attempt("taking over", &|rig| {
                let pose = Pose { position: vector, ..Pose::default() };
                rig.take_over(&Camera::new(pose, Lens::default().with_focus(bad)), &usual(0.01));
                rig.update(&usual(0.01))
            });
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_snapshot_of_any_rig_carries_on_bit_for_bit() {
    for mut rig in rigs() {
        for frame in 0..30 {
            let json = serde_json::to_string(&rig).unwrap();
            let mut restored: AnyRig =
                serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error}: {json}"));
            assert_eq!(good_frame(&mut restored, frame), good_frame(&mut rig, frame));
            assert_eq!(restored, rig);
        }
    }
}

#[test]
fn showing_a_rigs_settings_changes_nothing() {
    for mut rig in rigs() {
        (0..20).for_each(|frame| _ = good_frame(&mut rig, frame));
        let mut shown = rig.clone();
        shown.fill(&mut Visit(|_, _: Value| {}));
        assert_eq!(good_frame(&mut shown, 20), good_frame(&mut rig, 20));
    }
}

/// Runs a rig for many laps of the runner's track, and asserts that nothing drifts or is allocated.
fn endure(laps: u32) {
    for mut rig in rigs() {
        let lap = |rig: &mut AnyRig| (0..420).map(|frame| good_frame(rig, frame)).last().unwrap();
        let early = (0..3).map(|_| lap(&mut rig)).last().unwrap();
        let mut late = early;
        let allocations =
            allocation_counter::measure(|| (0..laps).for_each(|_| late = lap(&mut rig)));
        assert_eq!(allocations.count_total, 0, "{}", name(&rig));
        assert!(
            late.view(SCREEN, Clip::WGPU).is_ok()
                && (late.pose.rotation.length() - 1.0).abs() < 1e-14,
            "{}",
            name(&rig)
        );
        // What depends only on its targets takes the same picture on every lap.
        if matches!(
            rig,
            AnyRig::Follow(_)
                | AnyRig::LookAt(_)
                | AnyRig::Follow2d(_)
                | AnyRig::Rooms(_)
                | AnyRig::Group(_)
        ) {
            assert!(late.subject(SCREEN).distance(early.subject(SCREEN)) < 1e-9, "{}", name(&rig));
        }
    }
}

/// `CAMERAWORK_FRAMES=10000000` with `--release` makes a soak test of it.
#[test]
fn no_rig_drifts_or_allocates_over_many_frames() {
    endure(std::env::var("CAMERAWORK_FRAMES").map_or(2000, |frames| frames.parse().unwrap()) / 420);
}
