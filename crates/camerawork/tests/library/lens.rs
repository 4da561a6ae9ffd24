use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{clip, lens, pose, seeded, viewport, world};
use crate::near::near;

fn degrees(lens: Lens, viewport: Viewport) -> DVec2 {
    lens.angles(viewport).map(f64::to_degrees)
}

#[test]
fn a_field_of_view_names_its_axis() {
    let (wide, tall) = (Viewport::new(1600, 900), Viewport::new(900, 1600));
    let lens = |fov: Fov| Lens::perspective(fov.map(f64::to_radians), ..);
    near(degrees(lens(Fov::Vertical(60.0)), wide), [91.4928, 60.0], 1e-4);
    near(degrees(lens(Fov::Horizontal(91.4928)), wide), [91.4928, 60.0], 1e-4);
    near(degrees(lens(Fov::Shorter(60.0)), wide), [91.4928, 60.0], 1e-4);
    near(degrees(lens(Fov::Shorter(60.0)), tall), [60.0, 91.4928], 1e-4);
    let size = |fov, viewport| Lens::orthographic(fov, 0.0..1.0).size_at(1.0, viewport);
    near(size(Fov::Diagonal(5.0), Viewport::new(800, 600)), [4.0, 3.0], 1e-12);
    near(size(Fov::Contain(9.0, 18.0), wide), [32.0, 18.0], 1e-12);
    near(size(Fov::Contain(18.0, 9.0), tall), [18.0, 32.0], 1e-12);
}

#[test]
fn a_50_mm_lens_on_full_frame() {
    let lens = Lens::from_focal_length(50.0, [36.0, 24.0], ..);
    near(degrees(lens, Viewport::new(1500, 1000)), [39.5978, 26.9915], 1e-4);
}

#[test]
fn a_lens_from_edges_is_the_textbook_frustum() {
    let lens = Lens::perspective_from_edges([-1.0, 3.0, -0.5, 1.5], 2.0..10.0);
    let view =
        Camera::new(Pose::default(), lens).view(Viewport::new(800, 400), Clip::OPENGL).unwrap();
    near(view.project([-1.0, 1.5, -2.0]).unwrap(), [0.0, 0.0], 1e-9);
    near(view.project([6.0, -1.0, -4.0]).unwrap(), [800.0, 400.0], 1e-9);
}

#[test]
fn a_fixed_aspect_is_letterboxed_and_never_stretched() {
    let camera = Camera::new(Pose::default(), Lens::default().with_aspect(2.0));
    for (size, corner) in [([1000, 1000], [0.0, 250.0]), ([1000, 300], [200.0, 0.0])] {
        let view = camera.view(Viewport::new(size[0], size[1]), Clip::WGPU).unwrap();
        near(view.picture().min, corner, 1e-9);
        let step = view.project([1.0, -1.0, -5.0]).unwrap() - view.picture().center();
        near(step.x, step.y, 1e-9);
    }
}

#[test]
fn a_window_that_is_minimised_and_restored_draws_as_before() {
    let camera =
        Camera::new(Pose::default(), Lens::perspective(Fov::Vertical(90_f64.to_radians()), ..));
    let x_scale = |width, height| {
        Ok(camera.view(Viewport::new(width, height), Clip::WGPU)?.clip_from_view().x_axis.x)
    };
    assert_eq!(x_scale(800, 400), Ok(0.5));
    let error: ViewError = x_scale(0, 0).unwrap_err();
    assert_eq!(error.to_string(), "viewport width (0) must be at least one pixel");
    assert_eq!(x_scale(800, 400), Ok(0.5));
}

#[test]
fn a_lens_that_cannot_be_drawn_names_the_value() {
    let message = |lens| {
        Camera::new(Pose::default(), lens)
            .view(Viewport::new(8, 8), Clip::WGPU)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(Lens::perspective(Fov::Vertical(1.0), 0.0..1.0)),
        "near (0) must be above zero for a perspective lens"
    );
    assert!(message(Lens::perspective(Fov::Vertical(60.0), ..)).contains("it is in radians"));
    assert!(message(Lens::perspective(Fov::Vertical(1.0), 5.0..5.0)).starts_with("far (5)"));
    assert!(message(Lens::orthographic(Fov::Vertical(1.0), 0.0..)).contains("finite"));
    assert!(message(Lens::default().with_shift([f64::NAN, 0.0])).starts_with("shift x"));
}

#[test]
fn keeping_verticals_fades_out_smoothly_towards_the_poles() {
    let viewport = Viewport::new(800, 600);
    let pixel = |tenths: i32| {
        let pose = Pose::default().pitched((f64::from(tenths) / 10.0).to_radians());
        let kept = Camera::new(pose, Lens::default()).keeping_verticals(1.0, DVec3::Y, viewport);
        kept.view(viewport, Clip::WGPU)
            .unwrap()
            .project(pose.moved([2.0, 2.0, 10.0]).position)
            .unwrap()
    };
    (-900..900).for_each(|tenths| near(pixel(tenths), pixel(tenths + 1), 1.0));
    near(pixel(900), pixel(0), 1e-6);
    near(pixel(-900), pixel(0), 1e-6);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn kept_verticals_are_parallel_and_the_subject_keeps_its_pixel(
        yaw in -3.0..3.0, pitch in -0.78..0.78, strength in 0.0..1.0, world in world(), viewport in viewport(), clip in clip(),
    ) {
        let camera = Camera::new(Pose::from_angles(DVec3::ONE, Angles::new(yaw, pitch, 0.0), world), Lens::default());
        let view = |strength| camera.keeping_verticals(strength, world, viewport).view(viewport, clip).unwrap();
        near(view(strength).project(camera.subject(viewport)).unwrap(), viewport.rect().center(), 1e-8);
        let foot = camera.pose.moved([3.0, 0.0, 10.0]).position;
        near(view(1.0).project(foot).unwrap().x, view(1.0).project(foot + world.up()).unwrap().x, 1e-8);
    }

    #[test]
    fn flattening_keeps_the_picture_at_the_focus(pose in pose(), lens in lens(), amount in 0.0..=1.0, viewport in viewport(), clip in clip()) {
        let point = pose.moved([1.0, -2.0, lens.focus]).position;
        let pixel = |lens| Camera::new(pose, lens).view(viewport, clip).unwrap().project(point).unwrap();
        near(pixel(lens.flattened(amount)), pixel(lens), 1e-7);
    }
}

#[test]
fn the_size_of_a_picture_is_that_of_the_standard_tangent_at_every_angle() {
    let steps = (1..2000).map(|step| f64::from(step) * std::f64::consts::PI / 2000.0);
    for angle in steps.chain([1e-11, std::f64::consts::PI - 1e-11]) {
        let lens = Lens::perspective(Fov::Vertical(angle), 0.1..);
        let height = lens.size_at(1.0, Viewport::new(1, 1)).y;
        near(height / (2.0 * (angle / 2.0).tan()), 1.0, 4.0 * f64::EPSILON);
    }
}
