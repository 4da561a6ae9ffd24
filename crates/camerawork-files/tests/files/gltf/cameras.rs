use std::f64::consts::FRAC_PI_2;

use camerawork::{Clip, Handedness, Viewport};
use serde_json::json;

use super::model::{Model, assert_near};

#[test]
fn no_far_plane_is_infinite_and_no_aspect_fills_the_window() {
    let model = Model::with_camera("perspective", json!({"yfov": FRAC_PI_2, "znear": 0.1}));
    let listed = &model.load().cameras[0];
    let lens = listed.camera.lens;
    assert_eq!((lens.near, lens.far, lens.aspect, listed.has_clip_planes), (0.1, None, None, true));
    let view = listed.camera.view(Viewport::new(1600, 800), Clip::WGPU).unwrap();
    assert!((view.clip_from_view().x_axis.x - 0.5).abs() < 1e-6);
}

#[test]
fn an_orthographic_camera_is_twice_its_magnifications() {
    let numbers = json!({"xmag": 2, "ymag": 1, "znear": 0, "zfar": 10});
    let lens = Model::with_camera("orthographic", numbers).load().cameras[0].camera.lens;
    assert_eq!(lens.size_at(1.0, Viewport::new(100, 100)).to_array(), [4.0, 2.0]);
    assert_eq!((lens.flatness(), lens.near, lens.far), (1.0, 0.0, Some(10.0)));
}

#[test]
fn cameras_are_in_node_order_and_named_by_the_node_first() {
    let mut model = Model::camera();
    model.json["cameras"][0]["name"] = "lens".into();
    model.json["nodes"] = json!([{"camera": 0}, {"camera": 0, "name": "node", "children": [0]}]);
    let names: Vec<_> = model.load().cameras.into_iter().filter_map(|it| it.name).collect();
    assert_eq!(names, ["lens", "node"]);
}

#[test]
fn scale_moves_a_camera_but_never_stretches_or_mirrors_it() {
    let mut model = Model::camera();
    model.json["nodes"][0]["translation"] = json!([1, 1, 1]);
    model.push("nodes", json!({"children": [0], "scale": [-2, 1e-12, 4]}));
    let pose = model.load().cameras[0].camera.pose;
    assert_near(pose.position, [-2.0, 0.0, 4.0]);
    assert_near(pose.forward(), [0.0, 0.0, -1.0]);
    assert_near(pose.up(), [0.0, 1.0, 0.0]);
    assert_eq!(pose.handedness, Handedness::Right);
}

#[test]
fn a_lens_that_cannot_be_drawn_is_a_warning() {
    for yfov in [0.0, -1.0, 1e-30, 45.0, 1e300] {
        let model = Model::with_camera("perspective", json!({"yfov": yfov, "znear": 1}));
        assert!(model.load_with_warning("camera 0 is left out: field of view").cameras.is_empty());
    }
    let lenses = [
        ("perspective", json!({"yfov": 1, "znear": 0})),
        ("perspective", json!({"yfov": 1, "znear": 1e-30})),
        ("perspective", json!({"yfov": 1, "znear": 1, "zfar": 1e30})),
        ("perspective", json!({"yfov": 1, "znear": 5, "zfar": 5})),
        ("orthographic", json!({"xmag": 1, "ymag": 1, "znear": 5, "zfar": 1e300})),
    ];
    for (kind, numbers) in lenses {
        let listed = &Model::with_camera(kind, numbers).load_with_warning("znear").cameras[0];
        assert!(!listed.has_clip_planes);
        listed.camera.view(Viewport::new(4, 3), Clip::WGPU).unwrap();
    }
    let mut shifted = Model::camera();
    shifted.json["cameras"][0]["extras"] = json!({"camerawork": {"version": 1, "shift": [1e9, 0]}});
    let lens = shifted.load_with_warning("its extras: shift x").cameras[0].camera.lens;
    assert_eq!(lens.shift.x, 0.0);
}

#[test]
fn a_camera_too_far_out_never_passes_for_one_at_the_origin() {
    let mut model = Model::camera();
    model.json["nodes"][0]["translation"] = json!([1e30, 0, 0]);
    model.assert_fails("node 0: position x (1e30)");

    let mut model = Model::camera();
    model.animate("0.translation", "STEP", &[0.0, 1.0], &[7.0, 0.0, 0.0, 1e30, 0.0, 0.0]);
    model.animate("/cameras/0/perspective/yfov", "STEP", &[0.0], &[1e-30]);
    let mut scene = model.load();
    for time in [0.0, 1.0] {
        scene.set_time(Some(time));
        let camera = scene.cameras[0].camera;
        assert_near(camera.pose.position, [7.0, 0.0, 0.0]);
        camera.view(Viewport::new(4, 3), Clip::WGPU).unwrap();
    }
}
