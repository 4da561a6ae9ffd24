use std::f32::consts::FRAC_1_SQRT_2;

use camerawork::{Camera, Fov, Projection};
use camerawork_files::{LoadOptions, load_bytes};
use serde_json::json;

use super::model::{Model, assert_fails, assert_near};

fn camera_at(model: &Model, time: f64) -> Camera {
    let mut scene = model.load();
    scene.set_time(Some(time));
    scene.cameras[0].camera
}

fn along_x(values: &[f32]) -> Vec<f32> {
    values.iter().flat_map(|&x| [x, 0.0, 0.0]).collect()
}

/// A camera and a triangle on an arm that turns a quarter about +Y in 2 s, zooming as it goes.
pub fn crane() -> Model {
    let mut model = Model::triangle();
    model.json["cameras"] = Model::camera().json["cameras"].take();
    model.json["nodes"] = json!([
        {"mesh": 0},
        {"camera": 0, "mesh": 0, "name": "eye", "translation": [0, 0, 5]},
        {"children": [1], "rotation": [0, 1, 0, 0]},
        {"children": [2], "translation": [0, 3, 0]},
    ]);
    // The second key is the long way round, as written.
    let turn = [0.0, 0.0, 0.0, 1.0, 0.0, -FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2];
    model.animate("2.rotation", "LINEAR", &[0.0, 2.0], &turn);
    model.animate("/cameras/0/perspective/yfov", "LINEAR", &[0.0, 2.0], &[1.0, 0.5]);
    model
}

#[test]
fn steps_and_lines_hold_before_the_first_key_and_after_the_last() {
    let times = [f64::NEG_INFINITY, 0.0, 0.4, 0.7, 0.8, 1e300];
    let cases =
        [("STEP", [2.0, 2.0, 2.0, 8.0, 8.0, 8.0]), ("LINEAR", [2.0, 2.0, 5.0, 8.0, 8.0, 8.0])];
    for (interpolation, expected) in cases {
        let mut model = Model::camera();
        model.animate("0.translation", interpolation, &[0.1, 0.7], &along_x(&[2.0, 8.0]));
        for (time, x) in times.into_iter().zip(expected) {
            assert_near(camera_at(&model, time).pose.position, [x, 0.0, 0.0]);
        }
    }
}

#[test]
fn a_cubic_spline_through_a_cubic_is_that_cubic() {
    // x = t³ at 1 and 3, with its slope 3t² on the inner sides.
    let mut model = Model::camera();
    let keys = along_x(&[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]);
    model.animate("/nodes/0/translation", "CUBICSPLINE", &[1.0, 3.0], &keys);
    for time in [1.0_f64, 1.3, 2.0, 2.9, 3.0] {
        assert_near(camera_at(&model, time).pose.position, [time.powi(3), 0.0, 0.0]);
    }
}

#[test]
fn a_parent_carries_its_camera_and_its_mesh_the_short_way_at_a_steady_rate() {
    let mut scene = crane().load();
    let rest = scene.clone();
    assert_near(rest.cameras[0].camera.pose.position, [0.0, 3.0, -5.0]);
    assert_eq!(scene.animation.duration(), 2.0);
    assert_eq!(scene.animation.moving_instances().collect::<Vec<_>>(), [1]);

    assert_eq!(allocation_counter::measure(|| scene.set_time(Some(0.5))).count_total, 0);
    scene.set_time(Some(f64::NAN));
    let (Camera { pose, lens }, (sine, cosine)) =
        (scene.cameras[0].camera, 22.5_f64.to_radians().sin_cos());
    assert_near(pose.position, [5.0 * sine, 3.0, 5.0 * cosine]);
    assert_near(pose.forward(), [-sine, 0.0, -cosine]);
    assert_near(scene.instances[1].world_from_mesh.translation, pose.position.into());
    assert_eq!(lens.projection, Projection::Perspective(Fov::Vertical(0.875)));

    scene.set_time(None);
    assert_eq!((scene.cameras, scene.instances), (rest.cameras, rest.instances));
}

#[test]
fn pointers_drive_an_orthographic_lens_but_never_past_what_can_be_drawn() {
    let numbers = json!({"xmag": 2, "ymag": 1, "znear": 1, "zfar": 10});
    let mut model = Model::with_camera("orthographic", numbers);
    model.animate("/cameras/0/orthographic/ymag", "LINEAR", &[0.0, 1.0], &[8.0, 0.0]);
    model.animate("/cameras/0/orthographic/zfar", "LINEAR", &[0.0, 1.0], &[8.0, 0.0]);
    model.animate("/materials/0/alphaCutoff", "LINEAR", &[0.0, 9.0], &[0.0, 1.0]);
    let lens = camera_at(&model, 0.5).lens;
    assert_eq!(lens.projection, Projection::Orthographic(Fov::Vertical(8.0)));
    assert_eq!((lens.aspect, lens.far), (Some(0.5), Some(4.0)));
    assert_eq!(camera_at(&model, 1.0), model.load().cameras[0].camera);
}

#[test]
fn a_second_take_plays_only_when_it_is_chosen() {
    let mut model = Model::camera();
    let takes =
        [("0.translation", 1.0), ("0.translation", 2.0), ("/cameras/0/perspective/znear", 3.0)];
    let takes = takes.map(|(target, value)| {
        let values = if value < 3.0 { along_x(&[value]) } else { vec![value] };
        model.animate(target, "STEP", &[0.0], &values);
        model.json["animations"].take()[0].take()
    });
    model.json["animations"] = json!(takes);
    let together = camera_at(&model, 0.0);
    assert_eq!((together.pose.position.x, together.lens.near), (1.0, 3.0));

    let only = |index| LoadOptions { animation: Some(index), ..LoadOptions::default() };
    let mut scene = load_bytes("a.glb", &model.glb(), &[], &only(1)).unwrap();
    scene.set_time(Some(0.0));
    let second = scene.cameras[0].camera;
    assert_eq!((second.pose.position.x, second.lens.near), (2.0, 0.1));
    assert_fails(&model.glb(), &only(3), "there is no animation 3");
}

#[test]
fn a_broken_channel_is_a_warning_and_moves_nothing() {
    let faults: [(&str, &[f32], &[f32], &str); 5] = [
        ("LINEAR", &[1.0, 0.0], &[1.0, 2.0], "must rise"),
        ("LINEAR", &[], &[], "must rise"),
        ("LINEAR", &[0.0, 1.0], &[1.0, f32::NAN], "element 1 is not a finite number"),
        ("CUBICSPLINE", &[0.0, 1.0], &[1.0, 2.0], "2 values, of 6 needed"),
        ("SMOOTH", &[0.0, 1.0], &[1.0, 2.0], "its interpolation"),
    ];
    for (interpolation, times, values, warning) in faults {
        let mut model = Model::camera();
        model.animate("0.translation", interpolation, times, &along_x(values));
        model.load_with_warning(warning);
        assert_near(camera_at(&model, 0.5).pose.position, [0.0; 3]);
    }
}
