//! Projecting points through a real lens, beside OpenCV.
//!
//! OpenCV's Python binding always works out the Jacobian too, which a call from C++ can leave out.

use std::fs;
use std::hint::black_box;

use camerawork::glam::{DAffine3, DQuat, DVec3, Vec2, Vec3};
use camerawork::{
    Camera, Clip, Distortion, InstructionSet, Intrinsics, Lens, PixelCenter, Pose, Viewport,
};

use crate::harness::{Bench, PythonPeer};

const POINTS: usize = 1_000_000;
const ROTATION: DVec3 = DVec3::new(0.05, -0.1, 0.3);
const TRANSLATION: DVec3 = DVec3::new(0.3, -0.2, 1.0);
const INTRINSICS: Intrinsics = Intrinsics {
    fx: 1050.0,
    fy: 1048.0,
    cx: 955.5,
    cy: 545.25,
    width: 1920,
    height: 1080,
    pixel_center: PixelCenter::Integer,
};

pub fn run(bench: &mut Bench) {
    let radial = [-0.27, 0.11, 0.0012, -0.0003, -0.012];
    let rational = [0.52, -2.6, 0.0007, -0.0002, 1.55, 0.4, -2.43, 1.48];
    let fisheye = [-0.002, 0.039, -0.038, 0.007];
    for (model, terms, distortion) in [
        ("radial", &radial[..], Distortion::from_opencv(&radial)),
        ("rational", &rational, Distortion::from_opencv(&rational)),
        ("fisheye", &fisheye, Some(Distortion::Fisheye { k: fisheye })),
    ] {
        if bench.wants(&format!("distort/{model}"), POINTS) {
            project(bench, model, terms, distortion);
        }
    }
}

fn project(bench: &mut Bench, model: &str, terms: &[f64], distortion: Option<Distortion>) {
    let mut random = fastrand::Rng::with_seed(1);
    let points: Vec<Vec3> = (0..POINTS)
        .map(|_| Vec3::from([(); 3].map(|()| random.f32() * 20.0 - 10.0)) + Vec3::Z * 22.0)
        .collect();
    let extrinsics =
        DAffine3::from_rotation_translation(DQuat::from_scaled_axis(ROTATION), TRANSLATION);
    let lens = Lens { distortion, ..Lens::from_intrinsics(INTRINSICS, 0.1..) };
    let Intrinsics { fx, fy, cx, cy, width, height, .. } = INTRINSICS;
    let view = Camera::new(Pose::from_opencv(extrinsics), lens)
        .view(Viewport::new(width, height), Clip::WGPU)
        .expect("the camera can be drawn");

    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let bytes: Vec<u8> =
        points.iter().flat_map(Vec3::to_array).flat_map(f32::to_ne_bytes).collect();
    fs::write(folder.path().join("points"), bytes).expect("the points can be written");
    let numbers =
        [&ROTATION.to_array(), &TRANSLATION.to_array(), &[fx, fy, cx, cy][..], terms].concat();
    let names = [folder.path().display().to_string(), model.into()];
    let arguments = names.into_iter().chain(numbers.iter().map(f64::to_string));
    let mut opencv = PythonPeer::start("opencv_project", arguments);

    let [mut ours, mut narrow] = [(); 2].map(|()| vec![Vec2::ZERO; POINTS]);
    view.project_many(&points, &mut ours);
    let theirs = fs::read(folder.path().join("pixels")).expect("the peer wrote its pixels");
    assert_eq!(theirs.len(), size_of_val(&ours[..]));
    for (ours, theirs) in ours.iter().flat_map(Vec2::to_array).zip(theirs.as_chunks().0) {
        let theirs = f32::from_ne_bytes(*theirs) + 0.5;
        assert!((ours - theirs).abs() < 0.01, "OpenCV has {theirs} for our {ours}");
    }

    let mut case = bench
        .case(&format!("distort/{model}"), POINTS)
        .goal(2.0)
        .ours(|| black_box(&view).project_many(black_box(&points), black_box(&mut ours)))
        .peer_self_timed("cv2.projectPoints", || opencv.time())
        .beside_a_read_of(size_of_val(&points[..]));
    if let Some(avx2) = InstructionSet::avx2() {
        let (view, points) = (&view, &points);
        case = case.ours_with_avx2(move || {
            avx2.project_many(black_box(view), black_box(points), black_box(&mut narrow));
        });
    }
    case.run();
}
