//! Real cameras: intrinsics, OpenCV's axes, distortion, and cameras recovered from matrices.

use camerawork::glam::{DAffine3, DQuat, DVec2, DVec3, Mat4, Vec2, Vec3, Vec4};
use camerawork::{
    Camera, Clip, Distortion, Fov, Intrinsics, Lens, PixelCenter, Pose, View, Viewport,
};
use proptest::prelude::*;

use crate::any_view::{self, rasterised, seeded};

const WEBCAM: Intrinsics = Intrinsics {
    fx: 520.0,
    fy: 515.0,
    cx: 330.25,
    cy: 228.5,
    width: 640,
    height: 480,
    pixel_center: PixelCenter::Integer,
};

/// At the origin of a world that has OpenCV's axes.
fn webcam(distortion: Option<Distortion>, viewport: Viewport) -> View {
    let lens = Lens { distortion, ..Lens::from_intrinsics(WEBCAM, 0.1..) };
    Camera::new(Pose::from_opencv(DAffine3::IDENTITY), lens).view(viewport, Clip::WGPU).unwrap()
}

/// The formulas as OpenCV's manual gives them, with its pixel centres.
fn textbook(distortion: Distortion, point: DVec3) -> DVec2 {
    let (x, y) = (point.x / point.z, point.y / point.z);
    let r = x.hypot(y);
    let (x, y) = match distortion {
        Distortion::RadialTangential { k, p } => {
            let sum = |k: &[f64]| 1.0 + k[0] * r.powi(2) + k[1] * r.powi(4) + k[2] * r.powi(6);
            let radial = sum(&k[..3]) / sum(&k[3..]);
            (
                x * radial + 2.0 * p[0] * x * y + p[1] * (r * r + 2.0 * x * x),
                y * radial + p[0] * (r * r + 2.0 * y * y) + 2.0 * p[1] * x * y,
            )
        }
        Distortion::Fisheye { k } => {
            let t = r.atan();
            let bent =
                t + k[0] * t.powi(3) + k[1] * t.powi(5) + k[2] * t.powi(7) + k[3] * t.powi(9);
            (x * bent / r, y * bent / r)
        }
    };
    DVec2::new(WEBCAM.fx * x + WEBCAM.cx, WEBCAM.fy * y + WEBCAM.cy)
}

fn distortion() -> impl Strategy<Value = Distortion> {
    use prop::array::{uniform2, uniform3, uniform4, uniform6};
    prop_oneof![
        (-0.5..0.5, -0.2..0.2).prop_map(|(k1, k2)| Distortion::radial(k1, k2)),
        (uniform3(-0.4..0.4), uniform2(-0.01..0.01)).prop_map(|([k1, k2, k3], [p1, p2])| {
            Distortion::from_opencv(&[k1, k2, p1, p2, k3]).unwrap()
        }),
        (uniform6(-2.0..2.0), uniform2(-0.01..0.01))
            .prop_map(|(k, p)| Distortion::RadialTangential { k, p }),
        uniform4(-0.05..0.05).prop_map(|k| Distortion::Fisheye { k }),
    ]
}

fn direction(off_axis: f64, around: f64) -> DVec3 {
    (DVec2::from_angle(around) * off_axis.sin()).extend(off_axis.cos())
}

#[test]
fn a_camera_stays_a_small_value() {
    assert!(size_of::<Camera>() < 256, "{} bytes", size_of::<Camera>());
}

#[test]
fn intrinsics_scale_to_any_viewport() {
    // OpenCV puts this point on (590.25, 99.75), half a pixel short of where a view counts it.
    let point = [1.0, -0.5, 2.0];
    for (viewport, pixel) in [
        (Viewport::new(640, 480), [590.75, 100.25]),
        (Viewport::new(1280, 960), [1181.5, 200.5]),
        (Viewport::new(1000, 240).at(7, 9), [7.0 + 340.0 + 295.375, 9.0 + 50.125]),
    ] {
        let view = webcam(None, viewport);
        assert!(view.project(point).unwrap().distance(pixel.into()) < 1e-9);
        let (drawn, _) = rasterised(&view, view.clip_from_world(), point.into());
        assert!(drawn.distance(pixel.into()) < 1e-3);
    }
}

#[test]
fn an_orthographic_lens_and_an_empty_viewport_have_no_intrinsics() {
    let flat = Lens::orthographic(Fov::Vertical(2.0), 0.0..1.0);
    assert_eq!(flat.intrinsics(Viewport::new(4, 4), PixelCenter::Half), None);
    assert_eq!(Lens::default().intrinsics(Viewport::new(0, 4), PixelCenter::Half), None);
}

#[test]
fn barrel_distortion_ends_where_it_would_fold_back() {
    // r - 0.25 r³ peaks at r = 2 / √3, and is back on the axis at r = 2.
    let barrel = Distortion::radial(-0.25, 0.0);
    assert!((barrel.max_angle().tan() - 2.0 / 3_f64.sqrt()).abs() < 1e-12);
    let view = webcam(Some(barrel), Viewport::new(640, 480));
    assert!(view.project([1.15, 0.0, 1.0]).is_some());
    assert_eq!(view.project([1.16, 0.0, 1.0]), None);
    assert_eq!(view.project([2.0, 0.0, 1.0]), None);
    assert_eq!(view.undistort([-200.0, 229.0]), None);
    let edge = view.ray([-200.0, 229.0]).direction;
    assert!(edge.distance(direction(barrel.max_angle(), std::f64::consts::PI)) < 1e-6);
}

#[test]
fn coefficients_that_cannot_be_used_are_refused() {
    assert_eq!(Distortion::from_opencv(&[0.1; 12]), None);
    let lens = Lens::default().with_distortion(Distortion::radial(f64::NAN, 0.0));
    let error = Camera::new(Pose::default(), lens).view(Viewport::new(4, 4), Clip::WGPU);
    assert_eq!(error.unwrap_err().name, "a distortion coefficient");
}

#[test]
fn matrices_that_no_camera_has_are_refused() {
    // 90°, near 1 and far 101, for depths from 0 to 1.
    let projection =
        Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::new(0.0, 0.0, -1.01, -1.0), Vec4::Z * -1.01);
    let recover = |view, projection, clip| {
        Camera::from_matrices(view, projection, Viewport::new(9, 9), clip)
            .map_err(|error| error.name)
    };
    let lens = recover(Mat4::from_scale(Vec3::splat(0.5)), projection, Clip::WGPU).unwrap().lens;
    assert!((lens.near - 2.0).abs() < 1e-5 && (lens.far.unwrap() - 202.0).abs() < 1e-2);
    for (projection, clip, name) in [
        (Mat4::ZERO, Clip::WGPU, "the matrices' determinant"),
        (Mat4::NAN, Clip::WGPU, "the matrices' determinant"),
        (projection, Clip::WGPU.reversed(), "the projection's depth offset"),
        (
            Mat4 { y_axis: Vec4::new(0.1, 1.0, 0.0, 0.0), ..projection },
            Clip::WGPU,
            "the projection's skew",
        ),
        (
            Mat4 { y_axis: Vec4::new(0.0, 1.0, 0.1, 0.0), ..projection },
            Clip::WGPU,
            "the near plane's tilt",
        ),
    ] {
        assert_eq!(recover(Mat4::IDENTITY, projection, clip), Err(name));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn intrinsics_come_back_for_any_viewport(viewport in any_view::viewport(), point in any_view::point(1.0)) {
        let (view, point) = (webcam(None, viewport), point + 2.0 * DVec3::Z);
        for (pixel_center, offset) in [(PixelCenter::Integer, 0.5), (PixelCenter::Half, 0.0)] {
            let k = view.camera().lens.intrinsics(viewport, pixel_center).unwrap();
            let pixel = DVec2::new(k.fx * point.x / point.z + k.cx, k.fy * point.y / point.z + k.cy);
            let expected = view.project(point).unwrap() - viewport.rect().min - offset;
            prop_assert!(pixel.distance(expected) < 1e-9);
        }
    }

    #[test]
    fn extrinsics_give_a_point_its_opencv_coordinates(
        turn in any_view::point(2.0), shift in any_view::point(9.0), pose in any_view::pose(),
    ) {
        let extrinsics = DAffine3::from_rotation_translation(DQuat::from_scaled_axis(turn), shift);
        let point = Pose::from_opencv(extrinsics).moved([1.0, 2.0, 3.0]).position;
        prop_assert!(extrinsics.transform_point3(point).distance([1.0, -2.0, 3.0].into()) < 1e-12);
        let back = Pose::from_opencv(pose.to_opencv());
        prop_assert!(back.axes().abs_diff_eq(pose.axes(), 1e-12));
        prop_assert!(back.position.distance(pose.position) < 1e-12);
    }

    #[test]
    fn projection_distorts_as_the_textbook_does_and_rays_undo_it(
        distortion in distortion(), share in 0.001..0.999, around in 0.0..6.3,
    ) {
        let view = webcam(Some(distortion), Viewport::new(640, 480));
        let seen = direction(distortion.max_angle().min(1.3) * share, around);
        let pixel = view.project(seen).unwrap();
        prop_assume!(pixel.length() < 1e4);
        prop_assert!(pixel.distance(textbook(distortion, seen) + 0.5) < 1e-8);
        let ray = view.ray(pixel);
        prop_assert!(view.project(ray.at(3.0)).unwrap().distance(pixel) < 1e-6);
        prop_assert!(ray.direction.distance(seen) * WEBCAM.fx < 1e-6);
        prop_assert!(view.distort(view.undistort(pixel).unwrap()).unwrap().distance(pixel) < 1e-6);
    }

    #[test]
    fn what_is_further_off_the_axis_never_lands_nearer_to_it(distortion in distortion(), around in 0.0..6.3) {
        let view = webcam(Some(distortion), Viewport::new(640, 480));
        let (axis, focal) = (view.project(DVec3::Z).unwrap(), DVec2::new(WEBCAM.fx, WEBCAM.fy));
        let reach: Vec<f64> = (0..157)
            .filter_map(|step| view.project(direction(f64::from(step) / 100.0, around)))
            .map(|pixel| ((pixel - axis) / focal).dot(DVec2::from_angle(around)))
            .collect();
        prop_assert!(reach.len() > 20 && reach.is_sorted());
    }

    #[test]
    fn culling_keeps_all_that_distortion_brings_into_the_picture(distortion in distortion(), zoom in 0.4..1.5) {
        let plain = webcam(Some(distortion), Viewport::new(640, 480));
        let camera = Camera { lens: plain.camera().lens.zoomed(zoom), ..*plain.camera() };
        let view = camera.view(plain.viewport(), plain.clip()).unwrap();
        let frustum = view.frustum();
        for step in 0..=16 {
            let along = f64::from(step) / 16.0;
            for spot in [[along, 0.0], [along, 1.0], [0.0, along], [1.0, along]] {
                let pixel = view.picture().at(spot);
                prop_assert!(view.undistort(pixel).is_none() || frustum.sees(view.point_at(pixel, 5.0)));
            }
        }
        prop_assert!(view.corners_at(5.0).into_iter().all(|corner| frustum.sees(corner)));
    }

    #[test]
    fn a_batch_is_distorted_as_each_point_is(
        distortion in distortion(), points in prop::collection::vec(any_view::point(2.0), 0..70),
    ) {
        let view = webcam(Some(distortion), Viewport::new(640, 480));
        let mut points: Vec<Vec3> = points.iter().map(|point| point.as_vec3()).collect();
        points.extend([Vec3::Z, Vec3::ZERO, Vec3::NAN, Vec3::X]);
        let mut pixels = vec![Vec2::ZERO; points.len()];
        view.project_many(&points, &mut pixels);
        for (point, pixel) in points.into_iter().zip(pixels) {
            match view.project(point) {
                None => prop_assert_eq!(pixel, Vec2::INFINITY),
                Some(exact) if view.picture().contains(exact) => {
                    prop_assert!(exact.distance(pixel.into()) < 2e-3, "{exact} {pixel}");
                }
                Some(_) => prop_assert!(pixel.is_finite()),
            }
        }
    }

    #[test]
    fn a_camera_is_recovered_from_its_matrices(view in any_view::view(), spot in any_view::spot()) {
        let camera = Camera::from_matrices(
            view.view_from_world(), view.clip_from_view(), view.viewport(), view.clip(),
        ).unwrap();
        let Camera { pose, lens } = view.camera();
        prop_assert!(camera.pose.position.distance(pose.position) < 1e-4);
        prop_assert!(camera.pose.axes().abs_diff_eq(pose.axes(), 1e-6));
        prop_assert!((camera.lens.near - lens.near).abs() < 1e-4);
        prop_assert_eq!(camera.lens.far.is_some(), lens.far.is_some());
        prop_assert!((camera.lens.far.unwrap_or(1.0) / lens.far.unwrap_or(1.0) - 1.0).abs() < 1e-3);
        prop_assert_eq!(camera.lens.pixel_aspect, 1.0);
        let pixel = view.picture().at(spot);
        let again = camera.view(view.viewport(), view.clip()).unwrap();
        prop_assert!(again.project(view.point_at(pixel, 20.0)).unwrap().distance(pixel) < 1e-2);
    }
}
