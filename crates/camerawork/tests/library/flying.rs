use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{pose, seeded, world};
use crate::frames::{SCREEN, cameras, half_seconds};
use crate::near::near;

fn holding(buttons: &[Button]) -> Input {
    Input { held: Buttons::of(buttons), ..Input::IDLE }
}

fn after(rig: &mut impl Rig, seconds: f64, input: &Input) -> Pose {
    rig.update(&Frame::new(seconds, SCREEN).with_input(input)).pose
}

fn fly() -> Fly {
    Fly::at([0.0, 0.0, 5.0])
}

#[test]
fn two_hundred_counts_turn_one_radian() {
    let mut input = Input::IDLE;
    input.move_mouse([200.0, 0.0]);
    near(after(&mut fly(), 0.016, &input).forward(), [0.84147, 0.0, -0.54030], 1e-5);
}

#[test]
fn releasing_one_of_two_opposite_keys_leaves_the_other() {
    let (mut fly, mut input) = (fly(), holding(&[Button::KeyW, Button::KeyS]));
    near(after(&mut fly, 1.0, &input).position, [0.0, 0.0, 5.0], 1e-12);
    input.release(Button::KeyS);
    near(after(&mut fly, 1.0, &input).position, DVec3::ZERO, 1e-12);
}

#[test]
fn diagonals_are_no_faster() {
    let input = holding(&[Button::KeyW, Button::KeyD, Button::KeyE]);
    near(after(&mut Fly::default(), 1.0, &input).position.length(), 5.0, 1e-12);
    near(
        after(&mut Free::default(), 1.0, &holding(&[Button::KeyW, Button::KeyD])).position.length(),
        5.0,
        1e-12,
    );
}

#[test]
fn losing_focus_lets_go_of_the_keys() {
    let (mut fly, mut input) = (Fly::default(), holding(&[Button::KeyW]));
    after(&mut fly, 1.0, &input);
    input.lose_focus();
    near(after(&mut fly, 2.0, &input).position, [0.0, 0.0, -5.0], 1e-12);
}

#[test]
fn a_notch_is_the_same_as_a_line_or_as_pixels() {
    let speed = |scroll: fn(&mut Input)| {
        let (mut fly, mut input) = (fly(), Input::IDLE);
        scroll(&mut input);
        after(&mut fly, 0.01, &input);
        fly.thrust.speed
    };
    near(speed(|input| input.scroll_lines(1.0)), 6.0, 1e-12);
    near(speed(|input| input.scroll_pixels(100.0, 1.0)), 6.0, 1e-12);
    near(speed(|input| input.scroll_pixels(200.0, 2.0)), 6.0, 1e-12);
}

#[test]
fn the_mouse_is_never_scaled_by_time_and_a_stick_always_is() {
    for frames in [1, 7, 600] {
        let (mut by_mouse, mut by_stick) = (fly(), fly());
        by_mouse.steering.look.sensitivity = 0.1_f64.to_radians();
        let mouse = Input { mouse_motion: DVec2::X * 600.0 / f64::from(frames), ..Input::IDLE };
        let stick =
            Input { gamepad: Gamepad { right_stick: DVec2::X, ..Gamepad::IDLE }, ..Input::IDLE };
        for _ in 0..frames {
            after(&mut by_mouse, 0.016, &mouse);
            after(&mut by_stick, 0.4 / f64::from(frames), &stick);
        }
        near(by_mouse.steering.yaw.to_degrees(), -60.0, 1e-9);
        near(by_stick.steering.yaw.to_degrees(), -60.0, 1e-9);
    }
}

#[test]
fn walking_stays_level_and_boost_is_faster() {
    let pose = after(
        &mut Fly::default().facing(0.0, 1.0).walking(),
        1.0,
        &holding(&[Button::KeyW, Button::ShiftLeft]),
    );
    near(pose.position, [0.0, 0.0, -20.0], 1e-12);
}

#[test]
fn keys_can_be_rebound() {
    let mut fly = Fly::default();
    fly.thrust.forwards = Axis::new(&[Button::KeyK], &[Button::KeyI], None);
    near(after(&mut fly, 1.0, &holding(&[Button::KeyW])).position, DVec3::ZERO, 0.0);
    near(after(&mut fly, 1.0, &holding(&[Button::KeyI])).position, [0.0, 0.0, -5.0], 1e-12);
}

fn spread(rig: impl Rig + Clone, input: &Input) -> f64 {
    let end = |lengths: &Vec<f64>| {
        cameras(rig.clone(), lengths, 2, World::Y_UP, input, |_| Target::default())[4].pose.position
    };
    let ends: Vec<_> = half_seconds().iter().map(end).collect();
    assert!(ends[0].length() > 1.0);
    ends.iter().map(|end| end.distance(ends[0])).fold(0.0, f64::max)
}

#[test]
fn flight_is_the_same_at_any_frame_rate() {
    let straight = holding(&[Button::KeyW]);
    assert!(spread(fly().speed(50.0), &straight) < 1e-9);
    assert!(spread(fly().speed(50.0).inertia(0.3), &straight) < 1e-9);
    let curving = holding(&[Button::KeyW, Button::ArrowLeft, Button::KeyQ]);
    assert!(spread(fly().inertia(0.3), &curving) < 1e-3);
    assert!(spread(Free::default().inertia(0.3), &curving) < 1e-3);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_controls_mean_the_same_in_every_world(world in world(), is_free: bool) {
        let rig = || -> Box<dyn Rig> { if is_free { Box::new(Free::default()) } else { Box::new(Fly::default()) } };
        let pose = |input: &Input| rig().update(&Frame::new(1.0, SCREEN).with_world(world).with_input(input)).pose;
        near(pose(&holding(&[Button::KeyW])).position, world.forward() * 5.0, 1e-12);
        near(pose(&holding(&[Button::KeyD])).position, world.right() * 5.0, 1e-12);
        near(pose(&holding(&[Button::Space])).position, world.up() * 5.0, 1e-12);
        let turned = pose(&Input { mouse_motion: DVec2::new(50.0, 50.0), ..Input::IDLE }).forward();
        prop_assert!(turned.dot(world.right()) > 0.2 && turned.dot(world.up()) < -0.2);
    }

    #[test]
    fn flying_rigs_take_over_without_a_jump(pose in pose(), world in world(), is_free: bool) {
        let mut rig: Box<dyn Rig> = if is_free { Box::new(Free::default()) } else { Box::new(Fly::default()) };
        let frame = Frame::new(0.0, SCREEN).with_world(world);
        rig.take_over(&Camera::new(Pose { handedness: world.handedness(), ..pose }, Lens::default()), &frame);
        let after = rig.update(&frame).pose;
        near(after.position, pose.position, 1e-12);
        near(after.rotation.dot(pose.rotation).abs(), 1.0, 1e-12);
    }
}
