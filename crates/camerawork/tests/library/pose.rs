use camerawork::glam::DVec3;
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, pose, seeded, world};
use crate::near::near;

#[test]
fn looking_straight_down_gives_an_orthonormal_basis() {
    let pose = Pose::looking_at([0.0, 10.0, 0.0], DVec3::ZERO, DVec3::Y);
    near(pose.forward(), [0.0, -1.0, 0.0], 1e-12);
    near(pose.right().cross(pose.up()), -pose.forward(), 1e-12);
    near(pose.rotation.length(), 1.0, 1e-12);
}

#[test]
fn passing_over_the_pole_does_not_flip_the_picture() {
    let mut pose = Pose::looking_at([0.0, 10.0, 5.0], DVec3::ZERO, DVec3::Y);
    for step in -50..=50 {
        pose = pose.moved_to([0.0, 10.0, -0.1 * f64::from(step)]).turned_towards(DVec3::ZERO);
        near(pose.right(), DVec3::X, 1e-9);
        near(pose.forward(), -pose.position.normalize(), 1e-9);
    }
}

#[test]
fn a_hundred_whole_turns_in_tiny_steps_come_back_to_the_start() {
    let start = Pose::looking_at([1.0, 2.0, 3.0], DVec3::ZERO, DVec3::Y);
    let end =
        (0..360_000).fold(start, |pose, _| pose.turned([1.0, 2.0, -1.0], 0.1_f64.to_radians()));
    near(end.rotation.length(), 1.0, 1e-15);
    near(end.forward(), start.forward(), 1e-9);
    near(end.up(), start.up(), 1e-9);
}

#[test]
fn an_eye_on_its_target_faces_forward() {
    near(Pose::looking_at(DVec3::ONE, DVec3::ONE, World::Z_UP).forward(), DVec3::Y, 1e-12);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn looking_at_faces_the_target_with_a_level_horizon(eye in point(9.0), target in point(9.0), world in world()) {
        let pose = Pose::looking_at(eye, target, world);
        near(pose.forward(), (target - eye).normalize(), 1e-12);
        near(pose.right().dot(world.up()), 0.0, 1e-12);
        prop_assert!(pose.up().dot(world.up()) > 0.0);
        near(pose.forward().cross(pose.up()) * world.handedness().sign(), pose.right(), 1e-12);
    }

    #[test]
    fn angles_mean_the_same_in_every_world(yaw in -3.0..3.0, pitch in -1.5..1.5, roll in -3.0..3.0, world in world()) {
        let pose = Pose::from_angles(DVec3::ZERO, Angles { yaw, pitch, roll }, world);
        let heading = world.forward() * f64::cos(yaw) - world.right() * f64::sin(yaw);
        near(pose.forward(), heading * f64::cos(pitch) + world.up() * f64::sin(pitch), 1e-12);
        near(pose.right().dot(world.up()), f64::sin(roll) * f64::cos(pitch), 1e-12);
        let back = pose.angles(world);
        near(DVec3::new(back.yaw, back.pitch, back.roll), [yaw, pitch, roll], 1e-9);
        near(Angles::along(pose.forward(), world).direction(world), pose.forward(), 1e-12);
    }

    #[test]
    fn turning_about_a_pivot_keeps_its_place(pose in pose(), pivot in point(9.0), axis in point(1.0), angle in -7.0..7.0) {
        let seen = |pose: Pose| pose.axes().transpose() * (pivot - pose.position);
        near(seen(pose.turned_about(pivot, axis, angle)), seen(pose), 1e-11);
    }
}
