//! The worked values of the five scenes that the project began with.

use camerawork::glam::{DQuat, DVec2, DVec3};
use camerawork::*;

use crate::near::near;

fn box_camera() -> Camera {
    Camera::new(
        Pose::looking_at([0.0, 200.0, 1000.0], DVec3::ZERO, DVec3::Y),
        Lens::perspective(Fov::Shorter(30_f64.to_radians()), 700.0..1300.0),
    )
}

#[test]
fn the_box_lands_on_its_pixels() {
    let camera = box_camera();
    let from_plus_z = World::new(DVec3::Y, DVec3::Z, Handedness::Right);
    near(camera.pose.angles(from_plus_z).yaw.to_degrees().abs(), 180.0, 1e-9);
    near(camera.pose.angles(DVec3::Y).pitch.to_degrees(), -11.3099, 1e-4);
    let view = camera.view(Viewport::new(800, 600), Clip::OPENGL).unwrap();
    near(view.project([50.0, 100.0, 200.0]).unwrap(), [469.621, 218.077], 1e-3);
    near(view.project([50.0, -100.0, 200.0]).unwrap(), [466.383, 482.263], 1e-3);
}

#[test]
fn keeping_verticals_stands_the_box_upright_and_leaves_its_centre() {
    let viewport = Viewport::new(800, 600);
    let view =
        box_camera().keeping_verticals(1.0, DVec3::Y, viewport).view(viewport, Clip::WGPU).unwrap();
    let [top, bottom] = [100.0, -100.0].map(|y| view.project([50.0, y, 200.0]).unwrap());
    near(top.x, bottom.x, 1e-9);
    near(view.project(DVec3::ZERO).unwrap(), [400.0, 300.0], 1e-9);
}

#[test]
fn the_turning_box_stays_on_a_phone_screen() {
    let view = box_camera().view(Viewport::new(480, 1000), Clip::VULKAN).unwrap();
    let half_size = DVec3::new(50.0, 100.0, 200.0);
    for degrees in 0..360 {
        for corner in (DAabb { min: -half_size, max: half_size }).corners() {
            let pixel =
                view.project(DQuat::from_rotation_y(f64::from(degrees).to_radians()) * corner);
            assert!(view.picture().contains(pixel.unwrap()), "at {degrees}°");
        }
    }
}

#[test]
fn the_icosahedra_recede_in_perspective_and_coincide_without_it() {
    let view = |lens| {
        Camera::new(Pose::default(), lens).view(Viewport::new(320, 480), Clip::WGPU).unwrap()
    };
    let perspective = view(Lens::perspective(Fov::Horizontal(45_f64.to_radians()), 0.01..1000.0));
    let orthographic = view(Lens::orthographic(Fov::Horizontal(2.0), 0.01..10000.0));
    for (number, y) in [(1.0, 433.137), (2.0, 336.569), (10.0, 259.314), (30.0, 246.438)] {
        let center = [0.0, -1.5, -3.0 * number];
        near(perspective.project(center).unwrap(), [160.0, y], 1e-3);
        near(orthographic.project(center).unwrap(), [160.0, 480.0], 1e-9);
    }
}

#[test]
fn in_space_turns_are_about_the_cameras_own_axes() {
    let quarter = 90_f64.to_radians();
    let pose = Pose::default().pitched(quarter).yawed(quarter);
    near(pose.forward(), [-1.0, 0.0, 0.0], 1e-12);
    near(pose.up(), [0.0, 0.0, 1.0], 1e-12);
    let pose = pose.pitched(-quarter);
    near(pose.forward(), [0.0, 0.0, -1.0], 1e-12);
    near(pose.up(), [-1.0, 0.0, 0.0], 1e-12);
    let moved = pose.moved([1.0, 2.0, 3.0]);
    assert_eq!(moved.rotation, pose.rotation);
    near(moved.position, [-2.0, 1.0, -3.0], 1e-12);
}

#[test]
fn the_level_has_reversed_depth() {
    let lens = Lens::perspective(Fov::Vertical(70_f64.to_radians()), 0.1..10000.0);
    let view = Camera::new(Pose::default(), lens)
        .view(Viewport::new(800, 600), Clip::VULKAN.reversed())
        .unwrap();
    for (distance, depth) in [(0.1, 1.0), (5.0, 0.019_990_2), (10000.0, 0.0)] {
        near(view.depth_at(distance).unwrap(), depth, 1e-7);
        near(
            view.clip_from_view().as_dmat4().project_point3(DVec3::NEG_Z * distance).z,
            depth,
            1e-6,
        );
    }
    near(f64::from(view.clip_from_view().y_axis.y), -1.428_148, 1e-6);
}

#[test]
fn the_lander_keeps_its_pixel_at_any_speed_and_across_the_seam() {
    let (viewport, world) =
        (Viewport::new(1000, 500), World::Y_UP.wrapping(Wrap::new(1000.0, 0.0, 0.0)));
    let mut rig = Follow2d::new(Fov::Horizontal(100.0)).offset([0.0, -10.0]).half_life(0.0);
    let mut ship = DVec3::new(900.0, 40.0, 0.0);
    for speed in 0..300 {
        ship = world.wrap().canonical(ship + DVec3::new(speed.into(), 0.3, 0.0));
        let camera = rig.update(
            &Frame::new(0.016, viewport).with_world(world).with_targets(&[Target::at(ship)]),
        );
        near(
            camera.view(viewport, Clip::WGPU).unwrap().project(ship).unwrap(),
            [500.0, 150.0],
            1e-9,
        );
    }
}

#[test]
fn a_shot_across_the_seam_is_drawn_near_and_hits() {
    let wrap = Wrap::new(1000.0, 0.0, 0.0);
    let camera = Camera::new_2d([995.0, 0.0, 0.0], Fov::Horizontal(100.0), World::Y_UP);
    let view = camera.view(Viewport::new(1000, 500), Clip::WGPU).unwrap();
    let around =
        |x: f64, reach: f64| DAabb { min: DVec3::X * x - reach, max: DVec3::X * x + reach };
    let shot = DVec3::X * 5.0;
    let pixels: Vec<_> =
        view.copies(&wrap, around(5.0, 0.5)).map(|offset| view.project(shot + offset)).collect();
    assert_eq!(pixels, [Some(DVec2::new(600.0, 250.0))]);
    near(wrap.distance([995.0, 0.0, 0.0], shot), 10.0, 1e-12);
    assert!(wrap.overlaps(around(5.0, 0.5), around(998.0, 7.0)));
    assert!(!wrap.overlaps(around(5.0, 0.5), around(998.0, 6.0)));
    near(wrap.canonical(view.point_at([600.0, 250.0], camera.lens.focus)), shot, 1e-9);
}
