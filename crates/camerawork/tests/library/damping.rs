use camerawork::glam::{DQuat, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::seeded;
use crate::frames::{RATE_5, half_seconds};
use crate::near::near;

#[test]
fn the_lag_behind_a_steady_target_is_the_same_at_any_frame_rate() {
    for lengths in half_seconds() {
        let (mut damper, mut goal) = (Damper::new(RATE_5), 0.0);
        for dt in lengths.repeat(20) {
            goal += 10.0 * dt;
            damper.update(goal, dt);
        }
        near(goal - damper.value().unwrap(), 2.0, 1e-9);
    }
}

#[test]
fn no_time_and_bad_samples_change_nothing() {
    let (mut damper, mut spring) =
        (Damper::new(RATE_5).starting_at(1.0), Spring::new(RATE_5).starting_at(1.0));
    for (goal, dt) in
        [(100.0, 0.0), (f64::NAN, 0.1), (f64::INFINITY, 0.1), (5.0, -1.0), (5.0, f64::NAN)]
    {
        assert_eq!([damper.update(goal, dt), spring.update(goal, dt)], [1.0; 2]);
    }
    near(damper.update(100.0, RATE_5), 50.5, 1e-12);
    near(spring.update(100.0, RATE_5), 50.5, 1e-12);
}

#[test]
fn angles_and_rotations_go_the_short_way() {
    let [from, to] = [170.0, -170.0].map(f64::to_radians);
    near(
        Damper::new(1.0).starting_at(Angle(from)).update(Angle(to), 1.0).0.to_degrees().abs(),
        180.0,
        1e-9,
    );
    let turn = Spring::new(1.0)
        .starting_at(DQuat::from_rotation_y(from))
        .update(DQuat::from_rotation_y(to), 1.0);
    near(turn * DVec3::Z, DVec3::NEG_Z, 1e-9);
}

#[test]
fn each_axis_has_its_own_half_life() {
    let mut damper = Damper::new([1.0, 0.5, 0.0]).starting_at(DVec3::ZERO);
    near(damper.update(DVec3::splat(8.0), 1.0), [4.0, 6.0, 8.0], 1e-12);
}

#[test]
fn a_target_stepped_at_60_hz_moves_evenly_at_144_hz() {
    let (mut stepped, mut steps) = (Stepped::default(), 0.0);
    let mut drawn = Vec::new();
    for frame in 1..300 {
        let due = f64::from(frame) * 60.0 / 144.0;
        while steps + 1.0 <= due {
            steps += 1.0;
            stepped.push(Target::at(DVec3::X * steps * 0.1));
        }
        drawn.push(stepped.sample(due - steps, &Wrap::NONE).position.x);
    }
    drawn[3..].windows(2).for_each(|pair| near(pair[1] - pair[0], 0.041_666_7, 1e-7));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_steps_towards_a_goal_get_equally_far(shares in prop::collection::vec(1e-6..1.0, 1..40)) {
        let total: f64 = shares.iter().sum();
        let mut damper = Damper::new(RATE_5).starting_at(0.0);
        shares.iter().for_each(|share| _ = damper.update(100.0, 0.2 * share / total));
        near(damper.value().unwrap(), 100.0 * (1.0 - f64::exp(-1.0)), 1e-11);
    }

    #[test]
    fn a_spring_matches_its_equation_solved_in_tiny_steps(half_life in 0.05..1.0, speed in -20.0..20.0, frames in 1..9) {
        let mut spring = Spring::new(half_life).starting_at(0.0);
        spring.update(3.0, 0.0);
        for frame in 1..=frames {
            spring.update(3.0 + speed * 0.5 * f64::from(frame) / f64::from(frames), 0.5 / f64::from(frames));
        }
        let stiffness: f64 = 1.678_347 / half_life;
        let (mut position, mut velocity) = (0.0, 0.0);
        for step in 0..20_000 {
            let (goal, dt) = (3.0 + speed * f64::from(step) / 40_000.0, 1.0 / 40_000.0);
            velocity += (stiffness.powi(2) * (goal - position) - 2.0 * stiffness * velocity) * dt;
            position += velocity * dt;
        }
        near(spring.value().unwrap(), position, 2e-3);
        near(spring.velocity().x, velocity, 2e-2);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn turns_of_any_size_match_trigonometry(axis in crate::any_view::point(1.0), exponent in -9.0..0.49) {
        let (start, offset) = (DQuat::from_rotation_x(0.7), axis.normalize() * 10_f64.powf(exponent));
        let end = DQuat::from_scaled_axis(offset) * start;
        prop_assert!(start.moved_by(offset).abs_diff_eq(end, 1e-15));
        near(start.offset_to(end), offset, 2e-15);
        near(start.offset_to(-end), offset, 2e-15);
    }
}
