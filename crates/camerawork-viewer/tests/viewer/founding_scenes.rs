//! The demos `box`, `icosahedra`, `space` and `level` are the scenes that were worked out by hand.

use std::path::Path;

use camerawork::glam::{DVec2, DVec3, dvec2};
use camerawork::{Button, Clip, Input, Viewport};
use camerawork_viewer::demos::DEMOS;
use camerawork_viewer::show::Show;
use camerawork_viewer::stage::Visible;

use crate::program::{projected, rendered};

pub fn demo(name: &str) -> Show {
    Show::new(DEMOS.iter().find(|demo| demo.0 == name).unwrap().1())
}

fn pixels(arguments: &str) -> Vec<DVec2> {
    projected(Path::new("."), arguments).into_iter().map(Option::unwrap).collect()
}

/// Runs a frame of no length in which the mouse moves right and down by these radians.
fn turn(show: &mut Show, radians: [f64; 2]) {
    let input = Input { mouse_motion: DVec2::from(radians) * 200.0, ..Input::IDLE };
    show.step(0.0, show.viewport(), &input);
}

#[test]
fn the_box_lands_on_its_pixels() {
    let call =
        |more| pixels(&format!("--demo box --size 800x600 {more} -- 50,100,200 50,-100,200 0,0,0"));
    let (plain, upright) = (call(""), call("--keep-verticals"));
    assert!(plain[0].distance(dvec2(469.621, 218.077)) < 1e-3);
    assert!(plain[1].distance(dvec2(466.383, 482.263)) < 1e-3);
    assert_eq!((upright[0].x, upright[2]), (upright[1].x, dvec2(400.0, 300.0)));
}

#[test]
fn the_box_is_red_and_turns_its_blue_face_to_the_eye_after_270_degrees() {
    let folder = tempfile::tempdir().unwrap();
    let middle = |time| {
        rendered(folder.path(), &format!("--demo box --size 80x60 --time {time}"))[(40, 30)].0
    };
    let ([red, _, blue, _], [later_red, _, later_blue, _]) = (middle(0.0), middle(4.5));
    assert!(red / 3 > blue && later_blue / 3 > later_red);
}

#[test]
fn the_turning_box_stays_whole_on_a_phone() {
    let mut show = demo("box");
    for step in 0..60 {
        show.play_to(f64::from(step) / 10.0, Viewport::new(480, 1000)).unwrap();
        let (view, scene) = (show.views().unwrap()[0], show.stage.scenery.scene());
        for &corner in &scene.meshes[0].positions {
            let corner = scene.instances[0].world_from_mesh.transform_point3(corner.into());
            assert!(view.frustum().contains(corner), "{corner} at step {step}");
        }
    }
}

#[test]
fn the_icosahedra_recede_and_without_perspective_the_first_hides_the_rest() {
    let mut show = demo("icosahedra");
    let instances = &show.stage.scenery.scene().instances;
    assert_eq!(instances.len(), 30);
    let centres = [1, 2, 10, 30].map(|number| instances[number - 1].world_from_mesh.translation);
    let points = centres.map(|at| format!("{},{},{}", at.x, at.y, at.z)).join(" ");
    let call = |more| pixels(&format!("--demo icosahedra --size 320x480 {more} -- {points}"));
    for (pixel, y) in call("").into_iter().zip([433.137, 336.569, 259.314, 246.438]) {
        assert!(pixel.distance(dvec2(160.0, y)) < 1e-3);
    }
    assert_eq!(call("--ortho"), [dvec2(160.0, 480.0); 4]);

    show.orthographic = true;
    show.play_to(1.0, Viewport::new(320, 480)).unwrap();
    let hits: Vec<_> = (0..320).filter_map(|x| show.pick(dvec2(x.into(), 440.0))).collect();
    assert!(hits.len() > 200 && hits.iter().all(|hit| hit.instance == 0));
}

#[test]
fn space_turns_about_the_cameras_own_axes_and_ends_at_its_range() {
    let (mut show, quarter) = (demo("space"), 90_f64.to_radians());
    let faces = |show: &Show, forward: DVec3, up: DVec3| {
        let pose = show.camera().pose;
        assert!(pose.forward().distance(forward) + pose.up().distance(up) < 1e-9, "{pose:?}");
    };
    turn(&mut show, [0.0, -quarter]);
    turn(&mut show, [-quarter, 0.0]);
    faces(&show, DVec3::NEG_X, DVec3::Z);
    turn(&mut show, [0.0, quarter]);
    show.step(1.0, show.viewport(), &Input { held: Button::KeyW.into(), ..Input::IDLE });
    faces(&show, DVec3::NEG_Z, DVec3::NEG_X);
    assert!(show.camera().pose.position.z < -10.0);

    let (view, scenery, mut drawn) =
        (show.views().unwrap()[0], &show.stage.scenery, Visible::default());
    scenery.cull(view.frustum(), 0.0, &mut drawn);
    let nearest = |index: u32| {
        let corners = scenery.bounds_of(index as usize).corners();
        corners.map(|corner| view.distance_to(corner)).into_iter().fold(f64::MAX, f64::min)
    };
    let furthest = drawn.sorted.into_iter().chain(drawn.mixed).map(nearest).fold(0.0, f64::max);
    assert!((990.0..1000.01).contains(&furthest), "{furthest}");
}

#[test]
fn the_level_is_large_and_is_flown_with_reversed_depth() {
    let mut show = demo("level");
    assert!(show.stage.scenery.scene().instances.len() >= 100_000);
    let yaw = |show: &Show| show.camera().pose.angles(show.stage.world()).yaw;
    let before = yaw(&show);
    turn(&mut show, [1.0, 0.0]);
    assert!((before - yaw(&show) - 1.0).abs() < 1e-9);

    let view = show.views().unwrap()[0];
    for (distance, depth) in [(0.1, 1.0), (5.0, 0.0199902), (10_000.0, 0.0)] {
        assert!((view.depth_at(distance).unwrap() - depth).abs() < 1e-7);
    }
    let vulkan = show.camera().view(show.viewport(), Clip::VULKAN).unwrap();
    assert!((vulkan.clip_from_view().y_axis.y + 1.428148).abs() < 1e-5);
}
