use super::samples::*;

const TERMS: [f64; 5] = [-0.2, 0.05, 0.001, -0.002, 0.01];
/// The files' centre is at (310, 250), which is half a pixel more from the corner.
const PINHOLE: [f64; 4] = [500.0, 400.0, 310.5, 250.5];

fn ros(model: &str, terms: &[f64]) -> String {
    format!(
        "image_width: 640\nimage_height: 480\ncamera_name: 0012\n\
         camera_matrix:\n  rows: 3\n  cols: 3\n  data: [500, 0, 310, 0, 400, 250, 0, 0, 1]\n\
         distortion_model: {model}\n\
         distortion_coefficients:\n  rows: 1\n  cols: {}\n  data: {terms:?}\n",
        terms.len()
    )
}

#[track_caller]
fn assert_lands(text: &str, wanted: [f64; 2]) {
    let scene = read_one("camera.YML", text).unwrap();
    assert_near(pixel(&scene.cameras[0], [0.8, -0.6, 2.0]), wanted);
}

#[test]
fn opencv_and_ros_files_project_as_opencv_does_and_half_a_pixel_more() {
    let wanted = radial([0.4, -0.3], PINHOLE, &TERMS);
    let by_a_script = "imageSize: [640, 480]\nK: [[500, 0, 310], [0, 400, 250], [0, 0, 1]]\n\
                       D: [[-0.2, 0.05, 1e-3, -2e-3, 0.01]]";
    for text in [
        OPENCV,
        &OPENCV.replace("---\n", ""),
        &OPENCV.replace("%YAML:1.0", "%YAML 1.2"),
        &format!("\u{feff}{}", OPENCV.replace('\n', "\r\n")),
        &format!("{OPENCV}features:\n   - {{ x:167, y:49 }}\nworst: .Nan\n"),
        &ros("plumb_bob", &TERMS),
        &OPENCV.replace("640", "'640'").replace("3.1e+02", "\"310\""),
        by_a_script,
    ] {
        assert_lands(text, wanted);
    }
}

#[test]
fn the_model_says_what_the_coefficients_mean() {
    let eight = [0.1, -0.05, 0.01, -0.02, 0.03, 0.04, -0.01, 0.02];
    assert_lands(&ros("rational_polynomial", &eight), radial([0.4, -0.3], PINHOLE, &eight));
    let wanted = fisheye([0.4, -0.3], PINHOLE, &eight[..4]);
    assert_lands(&ros("equidistant", &eight[..4]), wanted);
    assert_lands(&ros("", &eight[..4]).replace("distortion_model: ", "fisheye_model: 1"), wanted);
}

#[test]
fn a_name_that_looks_like_a_number_is_kept_as_written() {
    let scene = read_one("camera.yaml", &ros("plumb_bob", &TERMS)).unwrap();
    assert_eq!(scene.cameras[0].name.as_deref(), Some("0012"));
}

#[test]
fn faults_are_named_with_their_line() {
    let faults: [(&str, &str, &[&str]); 8] = [
        ("3.1e+02", ".Nan", &["line 9"]),
        ("3.1e+02", "1e999", &["line 9"]),
        ("-0.2,", ".inf,", &["line 15"]),
        ("rows: 5", "rows: 5000000000", &["claims 5000000000x1", "line 1"]),
        ("5.e+02, 0.", "5.e+02, 2.", &["skew (2.0)", "line "]),
        ("5.e+02", "-5.e+02", &["focal length (-500.0)", "line "]),
        ("image_height: 480\n", "", &["image_height"]),
        ("camera_matrix", "matrix", &["no camera_matrix"]),
    ];
    for (from, to, parts) in faults {
        assert_fails(read_one("camera.yml", &OPENCV.replace(from, to)), parts);
    }
    assert_fails(
        read_one("c.yml", &ros("double_sphere", &TERMS)),
        &["\"double_sphere\" is not supported"],
    );
    assert_fails(read_one("c.yml", &ros("plumb_bob", &[0.1; 12])), &["thin prism"]);
    assert_fails(read_one("c.yml", &ros("plumb_bob", &[0.1; 3])), &["3 distortion coefficients"]);
}

#[test]
fn nesting_and_aliases_cannot_be_used_to_take_all_memory() {
    let deep = format!("camera_matrix: {}", "[".repeat(100_000));
    assert!(read_one("c.yml", &deep).is_err());
    let level = |n: u32| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let doubled =
        format!("a0: &a0 [1]\n{}camera_matrix: *a12", (1..=12).map(level).collect::<String>());
    assert!(read_one("c.yml", &doubled).is_err());
}
