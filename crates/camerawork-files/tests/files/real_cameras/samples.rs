//! Small files of each format, and the textbook formulas to check what is read from them.

use camerawork::glam::{DVec2, DVec3};
use camerawork::{Clip, Viewport};
use camerawork_files::{Error, LoadOptions, Scene, SceneCamera, load_bytes};
use proptest::test_runner::{Config, RngSeed};

pub const CAMERAS: &str = "# Number of cameras: 1\n7 SIMPLE_PINHOLE 640 480 500 320 240\n";
/// Image 9 is at the origin. Image 3 is at (10, 0, 10) and looks along -X. The one keypoint that
/// is not exact is 3 to the right of its point and 4 below it.
pub const IMAGES: &str = "\
# Number of images: 2, mean observations per image: 1.5
9 1 0 0 0 0 0 0 7 a.jpg
323 244 50 1.5 2.5 -1 420 290 20
3 0.7071067811865476 0 0.7071067811865476 0 -10 0 10 7 sub/b.jpg
320 240 50
";
pub const POINTS: &str = "\
# Number of points: 2, mean track length: 1.5
50 0 0 10 255 128 0 2.5 9 0 3 0
20 2 1 10 1 2 3 0 9 2
";

pub const NERF: &str = r#"{
  "fl_x": 500, "fl_y": 400, "cx": 310, "cy": 250, "w": 640.0, "h": 480, "k1": 0.1, "p2": 0.01,
  "aabb_scale": 16,
  "frames": [
    {"file_path": "./a.png", "mask_path": "masks/a.png",
     "transform_matrix": [[1, 0, 0, 1], [0, 0, -1, 2], [0, 1, 0, 3], [0, 0, 0, 1]]},
    {"file_path": "b.png", "fl_x": 250, "k1": 0,
     "transform_matrix": [[0.2, 0, 0, 4], [0, 0.2, 0, 5], [0, 0, 0.2, 6]]}
  ]
}"#;

pub const OPENCV: &str = "\
%YAML:1.0
---
image_width: 640
image_height: 480
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 5.e+02, 0., 3.1e+02, 0.,
       4.e+02, 2.5e+02, 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 5
   cols: 1
   dt: d
   data: [ -0.2, 0.05, 0.001, -0.002, 0.01 ]
";

pub type Files = Vec<(&'static str, Vec<u8>)>;

pub fn text_model([cameras, images, points]: [&str; 3]) -> Files {
    vec![
        ("cameras.txt", cameras.into()),
        ("images.txt", images.into()),
        ("points3D.txt", points.into()),
    ]
}

/// The same model as the text, packed as COLMAP's documentation has it.
pub fn binary_model() -> Files {
    let doubles = |values: &[f64]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    let long = |value: i64| value.to_le_bytes().to_vec();
    let ints = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    let half = 0.5_f64.sqrt();
    let cameras = [long(1), ints(&[7, 0]), long(640), long(480), doubles(&[500.0, 320.0, 240.0])];
    let images = [
        vec![long(2)],
        vec![
            ints(&[9]),
            doubles(&[1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
            ints(&[7]),
            b"a.jpg\0".into(),
        ],
        vec![long(3), doubles(&[323.0, 244.0]), long(50), doubles(&[1.5, 2.5]), long(-1)],
        vec![doubles(&[420.0, 290.0]), long(20)],
        vec![ints(&[3]), doubles(&[half, 0.0, half, 0.0, -10.0, 0.0, 10.0]), ints(&[7])],
        vec![b"sub/b.jpg\0".into(), long(1), doubles(&[320.0, 240.0]), long(50)],
    ];
    let points = [
        vec![long(2)],
        vec![long(50), doubles(&[0.0, 0.0, 10.0]), vec![255, 128, 0], doubles(&[2.5])],
        vec![long(2), ints(&[9, 0, 3, 0])],
        vec![long(20), doubles(&[2.0, 1.0, 10.0]), vec![1, 2, 3], doubles(&[0.0])],
        vec![long(1), ints(&[9, 2])],
    ];
    vec![
        ("cameras.bin", cameras.concat()),
        ("images.bin", images.concat().concat()),
        ("points3D.bin", points.concat().concat()),
    ]
}

/// Loads the first file, with the others beside it.
pub fn read(files: &Files) -> Result<Scene, Error> {
    let beside: Vec<(&str, &[u8])> =
        files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
    load_bytes(beside[0].0, beside[0].1, &beside[1..], &LoadOptions::default())
}

pub fn read_one(name: &'static str, text: &str) -> Result<Scene, Error> {
    read(&vec![(name, text.into())])
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T, Error>, parts: &[&str]) {
    let message = result.map(drop).expect_err("it should fail").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should have {parts:?}");
}

/// Where a point lands in a camera's own image.
pub fn pixel(camera: &SceneCamera, point: impl Into<DVec3>) -> DVec2 {
    let size = camera.image_size.expect("it has an image size");
    let view = camera.camera.view(Viewport::new(size.x, size.y), Clip::WGPU).unwrap();
    view.project(point).expect("the point is in view")
}

#[track_caller]
pub fn assert_near<const N: usize>(found: impl Into<[f64; N]>, wanted: impl Into<[f64; N]>) {
    let (found, wanted) = (found.into(), wanted.into());
    assert!(
        found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-7),
        "{found:?} is not {wanted:?}"
    );
}

/// OpenCV's formula, for a point at (x, y, 1) in its axes.
pub fn radial([x, y]: [f64; 2], [fx, fy, cx, cy]: [f64; 4], terms: &[f64]) -> [f64; 2] {
    let [k1, k2, p1, p2, k3, k4, k5, k6] = std::array::from_fn(|i| *terms.get(i).unwrap_or(&0.0));
    let r2 = x * x + y * y;
    let gain = (1.0 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1.0 + r2 * (k4 + r2 * (k5 + r2 * k6)));
    let u = x * gain + 2.0 * p1 * x * y + p2 * (r2 + 2.0 * x * x);
    let v = y * gain + 2.0 * p2 * x * y + p1 * (r2 + 2.0 * y * y);
    [fx * u + cx, fy * v + cy]
}

pub fn fisheye([x, y]: [f64; 2], [fx, fy, cx, cy]: [f64; 4], terms: &[f64]) -> [f64; 2] {
    let angle = x.hypot(y).atan();
    let bent: f64 = terms.iter().zip(1..).map(|(k, power)| k * angle.powi(2 * power + 1)).sum();
    let gain = (angle + bent) / x.hypot(y);
    [fx * x * gain + cx, fy * y * gain + cy]
}

pub fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::with_cases(cases) }
}
