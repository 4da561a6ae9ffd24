use camerawork::glam::DVec3;
use camerawork::{Blend, Camera, Director, Frame, Pose, Rig, Teleport, Viewport, World};
use camerawork_files::AnimatedCamera;

use super::animation::crane;
use super::model::assert_near;

fn rig() -> AnimatedCamera {
    crane().load().camera_rig(0).unwrap()
}

fn frame(dt: f64) -> Frame<'static> {
    Frame::new(dt, Viewport::new(800, 600))
}

#[test]
fn it_plays_what_the_scene_shows_at_any_frame_rate_without_allocating() {
    let mut scene = crane().load();
    scene.set_time(Some(1.5));
    let expected = scene.cameras[0].camera;
    for frames in [1, 30, 360] {
        let (mut rig, mut camera) = (rig(), Camera::default());
        let play =
            || (0..frames).for_each(|_| camera = rig.update(&frame(1.5 / f64::from(frames))));
        assert_eq!(allocation_counter::measure(play).count_total, 0);
        assert_near(camera.pose.position, expected.pose.position.into());
        assert_near(camera.pose.forward(), expected.pose.forward().into());
    }
    assert!(scene.camera_rig(1).is_none());
}

#[test]
fn it_stops_at_its_end_unless_it_loops() {
    let (mut once, mut looping) = (rig(), rig());
    looping.looping = true;
    assert_near(once.update(&frame(4.0)).pose.position, [5.0, 3.0, 0.0]);
    assert_near(looping.update(&frame(4.0)).pose.position, [0.0, 3.0, 5.0]);
    assert!(once.is_finished() && !looping.is_finished());
    once.speed = -2.0;
    once.update(&frame(0.25));
    assert_eq!((once.time, once.seconds_left()), (1.5, Some(0.75)));
    once.reset();
    assert_eq!(once.time, once.duration());
}

#[test]
fn it_stands_upright_in_any_world() {
    for world in [World::Z_UP, World::Y_UP_LEFT, World::Z_UP_LEFT, World::Y_DOWN] {
        let pose = rig().update(&frame(2.0).with_world(world)).pose;
        assert_near(pose.position, (world.right() * 5.0 + world.up() * 3.0).into());
        assert_near(pose.forward(), (-world.right()).into());
        assert_near(pose.up(), world.up().into());
        assert_eq!(pose.handedness, world.handedness());
    }
}

#[test]
fn it_takes_over_without_a_jump_and_moves_with_the_world() {
    let mut rig = rig();
    let pose = Pose::looking_at([9.0, 9.0, 9.0], DVec3::ZERO, DVec3::Y);
    rig.take_over(&Camera { pose, ..Camera::default() }, &frame(0.0));
    assert_near(rig.update(&frame(0.0)).pose.position, [9.0; 3]);
    rig.teleport(Teleport::World(DVec3::X));
    assert_near(rig.update(&frame(0.0)).pose.position, [10.0, 9.0, 9.0]);
    rig.reset();
    assert_near(rig.update(&frame(0.0)).pose.position, [1.0, 3.0, 5.0]);
}

#[test]
fn a_director_blends_to_it() {
    let mut director = Director::new(Blend::ease(1.0));
    director.add(Pose::default().moved_to([0.0, 23.0, 0.0]), 0);
    director.update(&frame(0.1));
    director.add(rig(), 1);
    let half_way = director.update(&frame(0.5)).pose.position;
    assert!((half_way.y - 13.0).abs() < 1.0, "{half_way}");
    assert_near(director.update(&frame(1.5)).pose.position, [5.0, 3.0, 0.0]);
}

#[test]
fn a_snapshot_carries_on_the_same() {
    let mut rig = rig();
    rig.update(&frame(0.3));
    let mut restored: AnimatedCamera =
        serde_json::from_str(&serde_json::to_string(&rig).unwrap()).unwrap();
    assert_eq!(restored.update(&frame(0.4)), rig.update(&frame(0.4)));
}

#[test]
fn bad_numbers_never_reach_the_camera() {
    for bad in [f64::NAN, f64::INFINITY, -1.0, f64::MAX] {
        let mut rig = rig();
        assert!(rig.update(&frame(bad)).pose.is_usable());
        (rig.time, rig.speed, rig.origin) = (bad, bad, DVec3::splat(bad));
        assert!(rig.update(&frame(0.1)).pose.is_usable() && rig.time.is_finite());
        (rig.speed, rig.origin) = (1.0, DVec3::ZERO);
        assert_near(rig.update(&frame(2.0)).pose.position, [5.0, 3.0, 0.0]);
    }
}
