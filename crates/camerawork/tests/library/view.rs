use camerawork::glam::{DMat4, DVec3, Mat4};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{rasterised, seeded, spot, view};
use crate::near::near;

const RIGHT_ANGLE: Fov = Fov::Vertical(std::f64::consts::FRAC_PI_2);

fn at_origin(lens: Lens, viewport: Viewport, clip: Clip) -> View {
    Camera::new(Pose::default(), lens).view(viewport, clip).unwrap()
}

#[test]
fn depth_follows_each_convention() {
    for (clip, depth) in [(Clip::WGPU, 0.505), (Clip::OPENGL, 0.01), (Clip::WGPU.reversed(), 0.495)]
    {
        let view = at_origin(Lens::perspective(RIGHT_ANGLE, 1.0..101.0), Viewport::new(9, 9), clip);
        near(view.clip_from_world().as_dmat4().project_point3(DVec3::NEG_Z * 2.0).z, depth, 1e-6);
        near(view.distance_at(depth).unwrap(), 2.0, 1e-9);
    }
}

#[test]
fn a_ray_is_the_same_under_every_convention() {
    for clip in [Clip::OPENGL, Clip::VULKAN, Clip::WGPU]
        .into_iter()
        .flat_map(|clip| [clip, clip.reversed()])
    {
        for lens in
            [Lens::perspective(RIGHT_ANGLE, 0.1..100.0), Lens::perspective(RIGHT_ANGLE, 0.1..)]
        {
            let ray = at_origin(lens, Viewport::new(800, 400), clip).ray([800.0, 200.0]);
            near(ray.direction, [0.894_427, 0.0, -0.447_214], 1e-6);
        }
    }
}

#[test]
fn a_point_behind_is_not_mirrored_onto_the_screen() {
    assert_eq!(
        at_origin(Lens::default(), Viewport::new(9, 9), Clip::WGPU).project([1.0, 0.0, 5.0]),
        None
    );
}

#[test]
fn a_cursor_is_found_in_a_part_of_a_dense_screen() {
    let viewport = Viewport::new(800, 600).at(400, 200).with_scale_factor(2.0);
    let view = at_origin(Lens::default(), viewport, Clip::WGPU);
    near(view.device_position(viewport.physical([500.0, 175.0])), [0.5, 0.5], 1e-12);
}

#[test]
fn orthographic_rays_are_parallel() {
    let view = at_origin(
        Lens::orthographic(Fov::Vertical(4.0), 0.0..10.0),
        Viewport::new(800, 400),
        Clip::WGPU,
    );
    let ray = view.ray([600.0, 100.0]);
    near(ray.direction, DVec3::NEG_Z, 1e-12);
    near(ray.origin, [2.0, 1.0, 0.0], 1e-12);
}

#[test]
fn a_view_wider_than_the_world_shows_every_copy() {
    let camera = Camera::new_2d([50.0, 50.0, 0.0], Fov::Vertical(250.0), World::Y_UP);
    let view = camera.view(Viewport::new(900, 500), Clip::WGPU).unwrap();
    let object = DAabb { min: DVec3::new(49.0, 49.0, 0.0), max: DVec3::new(51.0, 51.0, 0.0) };
    assert_eq!(view.copies(&Wrap::new(100.0, 100.0, 0.0), object).count(), 5 * 3);
    assert_eq!(view.copies(&Wrap::new(100.0, 0.0, 0.0), object).count(), 5);
    assert_eq!(view.copies(&Wrap::NONE, object).count(), 1);
    assert_eq!(view.copies(&Wrap::NONE, object.translated(DVec3::X * 500.0)).count(), 0);
}

fn is_inverse(a: Mat4, b: Mat4) -> bool {
    (a.as_dmat4() * b.as_dmat4()).abs_diff_eq(DMat4::IDENTITY, 2e-4)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_graphics_api_draws_a_point_where_project_says(view in view(), spot in spot(), distance in 1.0..50.0) {
        let pixel = view.picture().at(spot);
        let point = view.point_at(pixel, distance);
        near(view.project(point).unwrap(), pixel, 1e-8);
        for matrix in [view.clip_from_world(), view.clip_from_view() * view.view_from_world()] {
            let (drawn, depth) = rasterised(&view, matrix, point);
            near(drawn, pixel, 0.05);
            prop_assert!((-1e-5..=1.0).contains(&depth));
        }
        prop_assert!(view.frustum().sees(point));
    }

    #[test]
    fn the_clip_planes_have_the_first_and_last_depths(view in view(), spot in spot()) {
        let lens = view.camera().lens;
        let depth = |distance| {
            let view = view.camera_relative();
            rasterised(&view, view.clip_from_world(), view.point_at(view.picture().at(spot), distance)).1
        };
        near(depth(lens.near), 0.0, 1e-5);
        near(depth(lens.far.unwrap_or(1e12)), 1.0, 1e-5);
    }

    #[test]
    fn inverses_undo_their_matrices(view in view()) {
        prop_assert!(is_inverse(view.world_from_view(), view.view_from_world()));
        prop_assert!(is_inverse(view.view_from_clip(), view.clip_from_view()));
        prop_assert!(is_inverse(view.world_from_clip(), view.clip_from_world()));
        prop_assert_eq!(view.uniform().clip_from_world, view.clip_from_world().to_cols_array_2d());
    }

    #[test]
    fn rays_and_depths_lead_back_to_the_point(view in view(), spot in spot(), distance in 1.0..50.0) {
        let pixel = view.picture().at(spot);
        let (point, ray) = (view.point_at(pixel, distance), view.ray(pixel));
        near(ray.at(ray.origin.distance(point)), point, 1e-9);
        near(view.unproject(pixel, view.depth_at(distance).unwrap()).unwrap(), point, 1e-8);
        let one_up = point + view.camera().pose.up() * view.pixel_size(distance);
        near(view.project(one_up).unwrap(), [pixel.x, pixel.y - 1.0], 1e-8);
    }

    #[test]
    fn a_scene_a_billion_units_out_is_drawn_as_at_the_origin(view in view(), spot in spot(), distance in 2.0..50.0) {
        let mut camera = *view.camera();
        let from_eye = view.point_at(view.picture().at(spot), distance) - camera.pose.position;
        camera.pose.position += 1e9;
        let far_out = camera.view(view.viewport(), view.clip()).unwrap().camera_relative();
        near(rasterised(&far_out, far_out.clip_from_world(), from_eye).0, view.picture().at(spot), 0.01);
    }
}
