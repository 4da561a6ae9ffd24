use std::fs;

use camerawork::glam::UVec2;
use camerawork::{Handedness, Viewport};
use camerawork_files::{Error, LoadOptions, Scene, load};

use super::samples::*;

const AT_ORIGIN: &str = "[[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]";

fn one_frame(keys: &str) -> String {
    format!(r#"{{{keys}, "frames": [{{"file_path": "./r_0", "transform_matrix": {AT_ORIGIN}}}]}}"#)
}

fn with_keys(keys: &str) -> Result<Scene, Error> {
    read_one("transforms.json", &one_frame(keys))
}

#[test]
fn a_frame_has_its_own_keys_before_the_files_and_a_matrix_at_any_scale() {
    let scene = read_one("transforms.json", &format!("\u{feff}{NERF}")).unwrap();
    let [first, second] = &scene.cameras[..] else { panic!() };
    assert_eq!(first.image.as_deref(), Some("./a.png"));
    assert_near(first.camera.pose.forward(), [0.0, 1.0, 0.0]);
    let wanted = radial([0.2, -0.3], [500.0, 400.0, 310.0, 250.0], &[0.1, 0.0, 0.0, 0.01]);
    assert_near(pixel(first, [1.2, 3.0, 3.3]), wanted);
    let wanted = radial([0.2, -0.3], [250.0, 400.0, 310.0, 250.0], &[0.0, 0.0, 0.0, 0.01]);
    assert_near(pixel(second, [4.2, 5.3, 5.0]), wanted);
}

#[test]
fn with_no_size_the_image_gives_it_or_else_the_picture_is_square() {
    let right_angle = format!(r#""camera_angle_x": {}"#, std::f64::consts::FRAC_PI_2);
    let camera = with_keys(&right_angle).unwrap().cameras.remove(0);
    assert_eq!((camera.image_size, camera.camera.lens.aspect), (None, Some(1.0)));
    assert_near(camera.camera.lens.angles(Viewport::new(300, 100)), [90_f64.to_radians(); 2]);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("transforms_train.json"), one_frame(&right_angle)).unwrap();
    image::RgbImage::new(40, 30).save(folder.path().join("r_0.png")).unwrap();
    let on_disk = load(folder.path(), &LoadOptions::default()).unwrap();
    let png = fs::read(folder.path().join("r_0.png")).unwrap();
    let in_memory =
        read(&vec![("t.json", one_frame(&right_angle).into()), ("r_0.png", png)]).unwrap();
    for scene in [on_disk, in_memory] {
        assert_eq!(scene.cameras[0].image_size, Some(UVec2::new(40, 30)));
        assert_near(pixel(&scene.cameras[0], [1.0, 0.5, -1.0]), [40.0, 5.0]);
    }
}

#[test]
fn a_focal_length_counts_before_an_angle_and_a_centre_implies_a_size() {
    let scene = with_keys(r#""camera_angle_x": 9, "fl_x": "100", "cx": 40, "cy": 30"#).unwrap();
    assert_near(pixel(&scene.cameras[0], [0.1, 0.1, -1.0]), [50.0, 20.0]);
    assert!(scene.warnings[0].contains("[80, 60]"));
}

#[test]
fn each_way_to_say_fisheye_is_read() {
    let pinhole = r#""fl_x": 300, "w": 800, "h": 600"#;
    for keys in [
        r#""camera_model": "OPENCV_FISHEYE", "k1": 0.1, "k4": 0.01"#,
        r#""is_fisheye": true, "k1": 0.1, "k4": 0.01"#,
        r#""camera_model": "OPENCV_FISHEYE", "distortion_params": [0.1, 0, 0, 0.01, 0, 0]"#,
    ] {
        let scene = with_keys(&format!("{pinhole}, {keys}")).unwrap();
        let wanted = fisheye([1.0, 0.5], [300.0, 300.0, 400.0, 300.0], &[0.1, 0.0, 0.0, 0.01]);
        assert_near(pixel(&scene.cameras[0], [1.0, -0.5, -1.0]), wanted);
    }
}

#[test]
fn a_mirroring_matrix_gives_a_mirrored_camera() {
    let scene = read_one("t.json", &NERF.replace("[[1, 0", "[[-1, 0")).unwrap();
    assert_eq!(scene.cameras[0].camera.pose.handedness, Handedness::Left);
    assert_near(scene.cameras[0].camera.pose.right(), [-1.0, 0.0, 0.0]);
}

#[test]
fn faults_are_named_with_their_line() {
    let faults = [
        ("\"k1\": 0.1", "\"k1\": NaN", "line 2: NaN is not a finite number"),
        ("\"k1\": 0.1", "\"k1\": -Infinity", "line 2: Infinity is not a finite number"),
        ("\"fl_x\": 250", "\"fl_x\": 1e999", "frame 1: line 7: fl_x is \"1e999\""),
        ("\"fl_x\": 250", "\"fl_x\": \"inf\"", "frame 1: line 7: fl_x"),
        ("\"fl_x\": 250", "\"fl_x\": 0", "frame 1: line 7: the focal length (0.0)"),
        (
            "\"fl_x\": 250",
            "\"camera_angle_x\": 60",
            "line 7: camera_angle_x (60.0) must be in radians",
        ),
        ("\"fl_x\": 250", "\"fl_x\": null", "frame 1: line 7: fl_x is \"null\""),
        ("\"h\": 480", "\"h\": -1", "frame 0: line 5: the image size"),
        ("0.2, 6]", "0, 6]", "frame 1: line 7: transform_matrix is singular"),
        ("0.2, 6]", "0.2, null]", "frame 1: line 8: transform_matrix"),
        ("[0, 0, 0, 1]", "[1, 2, 3, 1]", "transposed"),
        ("\"k1\": 0.1", "\"k4\": 0.1", "k4 in a camera model that is not a fisheye"),
        (
            "\"k1\": 0.1",
            "\"camera_model\": \"EQUIRECTANGULAR\"",
            "\"EQUIRECTANGULAR\" is not supported",
        ),
        ("\"k1\": 0.1", "\"latlong\": true", "\"latlong\" is not supported"),
        ("\"frames\"", "\"pictures\"", "no \"frames\""),
    ];
    for (from, to, message) in faults {
        assert_fails(read_one("t.json", &NERF.replace(from, to)), &["t.json: ", message]);
    }
    assert_fails(with_keys(r#""w": 10, "h": 10"#), &["field of view is not given"]);
}

#[test]
fn gltf_may_be_named_json() {
    let scene = read_one("scene.json", r#"{"asset": {"version": "2.0"}}"#).unwrap();
    assert!(scene.cameras.is_empty());
}

pub fn with_cloud(format: &str, count: &str, body: &[u8]) -> Files {
    let header = format!(
        "ply\r\nformat {format} 1.0\ncomment by a script\nelement vertex {count}\nproperty float x\n\
         property float y\nproperty float z\nproperty short label\nproperty uchar green\n\
         element face 0\nproperty list uchar int vertex_indices\nend_header\n"
    );
    let json = one_frame(r#""camera_angle_x": 1, "ply_file_path": "cloud.ply""#);
    vec![("t.json", json.into()), ("cloud.ply", [header.as_bytes(), body].concat())]
}

#[test]
fn points_come_from_a_ply_file_in_any_encoding() {
    let body = |bytes: fn(f32) -> [u8; 4]| {
        [[1.0, 2.5, -3.0].map(bytes).as_flattened(), &[0, 0, 9]].concat()
    };
    for (format, body) in [
        ("ascii", b"1 2.5 -3 0 9\n".to_vec()),
        ("binary_little_endian", body(f32::to_le_bytes)),
        ("binary_big_endian", body(f32::to_be_bytes)),
    ] {
        let points = read(&with_cloud(format, "1", &body)).unwrap().points;
        assert_eq!(
            (points.len(), points[0].position.to_array(), points[0].color[1]),
            (1, [1.0, 2.5, -3.0], 9)
        );
        assert_fails(read(&with_cloud(format, "2", &body)), &["\"cloud.ply\": ", "cut short"]);
        assert_fails(read(&with_cloud(format, "99999999999", &body)), &["claims 99999999999"]);
    }
    assert_fails(read(&with_cloud("ascii", "1", b"1 nan 3 0 9")), &["line 13", "finite"]);
    assert_fails(read(&with_cloud("ascii", "1", b"7 1 2 3 0 9")), &["line 13", "\"9\" follows"]);
    let mut edited = with_cloud("ascii", "1", b"1 2.5 -3 0 9\n");
    let text = str::from_utf8(&edited[1].1).unwrap().replace("green", "Green");
    edited[1].1 = format!("\u{feff}{text}").into();
    assert_eq!(read(&edited).unwrap().points[0].color[1], 9);
    let without = read(&with_cloud("ascii", "1", b"")[..1].to_vec()).unwrap();
    assert!(without.warnings[0].contains("cloud.ply"));
}
