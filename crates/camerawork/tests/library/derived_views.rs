//! Views made from views: jitter, mirrors, portals, tiles, cube faces and two eyes.

use camerawork::glam::{DVec2, DVec3, Mat4};
use camerawork::{Camera, Clip, EdgeAngles, Fov, Lens, Plane, Pose, View, Viewport, halton_jitter};
use proptest::prelude::*;

use crate::any_view::{self, point, rasterised, seeded, spot};

/// What `f32` matrices can be trusted to, in pixels.
const DRAWN: f64 = 0.05;

fn drawn(view: &View, point: DVec3) -> (DVec2, f64) {
    rasterised(view, view.clip_from_world(), point)
}

/// A plane through a point in view that faces the eye, more or less.
fn surface(view: &View, spot: DVec2, lean: DVec3) -> (DVec3, DVec3) {
    let pixel = view.picture().at(spot);
    (view.point_at(pixel, 10.0), (lean - view.ray(pixel).direction).normalize())
}

#[test]
fn jitter_follows_the_halton_sequence_and_repeats() {
    for (frame, x, y) in
        [(0, 0.5, 1.0 / 3.0), (1, 0.25, 2.0 / 3.0), (2, 0.75, 1.0 / 9.0), (8, 0.5, 1.0 / 3.0)]
    {
        assert!(halton_jitter(frame, 8).distance(DVec2::new(x, y) - 0.5) < 1e-15);
    }
    assert_eq!(halton_jitter(u64::MAX, 0), halton_jitter(0, 8));
}

#[test]
fn a_mirror_that_cannot_be_seen_has_no_view() {
    let lens = Lens::perspective(Fov::Vertical(1.0), 0.1..100.0);
    let view = Camera::new(Pose::default(), lens).view(Viewport::new(9, 9), Clip::WGPU).unwrap();
    assert!(view.mirrored(Plane::through([0.0, 0.0, -5.0], DVec3::Z)).is_some());
    for mirror in [
        Plane::through([0.0, 0.0, -5.0], DVec3::NEG_Z),
        Plane::through([0.0, 0.0, 5.0], DVec3::NEG_Z),
        Plane::through([0.0, 0.0, -101.0], DVec3::Z),
        Plane::through(DVec3::ZERO, DVec3::Y),
        Plane::through(DVec3::NAN, DVec3::Z),
        Plane { normal: DVec3::NAN, offset: 1.0 },
    ] {
        assert_eq!(view.mirrored(mirror), None, "{mirror:?}");
    }
}

#[test]
fn a_tile_keeps_the_bars_of_a_letterboxed_picture() {
    // The picture runs from x = 100 to 300.
    let camera = Camera::new(Pose::default(), Lens::default().with_aspect(1.0));
    let view = camera.view(Viewport::new(400, 200), Clip::WGPU).unwrap();
    let tile = view.tile(Viewport::new(100, 100).at(50, 150)).unwrap();
    assert_eq!(tile.viewport(), Viewport::new(50, 50).at(50, 0));
    let point = view.point_at([120.0, 160.0], 3.0);
    assert!(drawn(&tile, point).0.distance([70.0, 10.0].into()) < DRAWN);
    assert_eq!(view.tile(Viewport::new(100, 100)), None);
    assert_eq!(view.tile(Viewport::new(0, 9).at(150, 9)), None);
}

#[test]
fn a_headsets_angles_reach_the_edges_of_a_target_of_any_shape() {
    let angles = EdgeAngles { left: -0.94, right: 0.70, up: 0.77, down: -0.96 };
    let viewport = Viewport::new(2064, 1500);
    let lens = Lens::from_edge_angles(angles, viewport, 0.05..);
    let view = Camera::new(Pose::default(), lens).view(viewport, Clip::VULKAN).unwrap();
    let pixel = |x: f64, y: f64| view.project([x.tan(), y.tan(), -1.0]).unwrap();
    assert!(pixel(angles.left, angles.up).length() < 1e-9);
    assert!(pixel(angles.right, angles.down).distance([2064.0, 1500.0].into()) < 1e-9);
    assert_eq!((lens.near, lens.far), (0.05, None));
}

#[test]
fn eyes_that_see_half_way_round_have_no_common_frustum() {
    let eye = |yaw| {
        let camera =
            Camera::new(Pose::default().yawed(yaw), Lens::perspective(Fov::Horizontal(2.0), ..));
        camera.view(Viewport::new(9, 9), Clip::WGPU).unwrap()
    };
    assert!(eye(0.5).frustum_with(&eye(-0.5)).is_some());
    assert_eq!(eye(0.6).frustum_with(&eye(-0.6)), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn jitter_moves_what_is_drawn_and_nothing_else(view in any_view::view(), spot in spot(), frame in 0..99_u64) {
        let (offset, pixel) = (halton_jitter(frame, 16), view.picture().at(spot));
        let (jittered, point) = (view.jittered([9.0, 9.0]).jittered(offset), view.point_at(pixel, 9.0));
        prop_assert!(drawn(&jittered, point).0.distance(pixel + offset) < 0.01);
        prop_assert!(jittered.jitter().distance(offset) < 1e-12);
        prop_assert!((jittered.clip_from_view() * jittered.view_from_clip()).abs_diff_eq(Mat4::IDENTITY, 1e-5));
        prop_assert_eq!(jittered.project(point), view.project(point));
        prop_assert_eq!(jittered.ray(pixel), view.ray(pixel));
        prop_assert_eq!(jittered.frustum(), view.frustum());
        prop_assert_eq!([view.jittered(DVec2::NAN), view.jittered([0.0, 1e300])], [view; 2]);
    }

    #[test]
    fn the_last_frames_matrix_is_steady_and_takes_this_frames_coordinates(
        view in any_view::view(), spot in spot(), step in point(1.0),
    ) {
        let at = |position: DVec3| {
            let camera = Camera { pose: view.camera().pose.moved_to(position), ..*view.camera() };
            camera.view(view.viewport(), view.clip()).unwrap().jittered([0.4, -0.3])
        };
        let (then, now) = (at(DVec3::splat(1e9)), at(DVec3::splat(1e9) + step));
        let uniform = now.camera_relative().uniform_after(&then.camera_relative());
        let pixel = view.picture().at(spot);
        let point = then.point_at(pixel, 9.0) - now.camera().pose.position;
        let matrix = Mat4::from_cols_array_2d(&uniform.previous_clip_from_world);
        prop_assert!(rasterised(&view, matrix, point).0.distance(pixel) < 0.01);
    }

    #[test]
    fn a_mirror_shows_along_the_bounced_ray_and_nothing_behind_it(
        view in any_view::view(), spot in spot(), lean in point(0.5), further in 0.1..35.0,
    ) {
        let (hit, normal) = surface(&view, spot, lean);
        let pixel = view.picture().at(spot);
        let mirror = view.mirrored(Plane::through(hit, normal)).unwrap();
        let bounced = view.ray(pixel).direction.reflect(normal);
        let (seen, hidden) = (hit + bounced * further, hit - bounced * 0.1);
        prop_assert_ne!(mirror.camera().pose.handedness, view.camera().pose.handedness);

        let (place, depth) = drawn(&mirror, seen);
        prop_assert!(place.distance(pixel) < DRAWN);
        prop_assert!(0.0 < depth && depth < drawn(&mirror, seen + bounced).1 && depth < 1.0);
        prop_assert!(drawn(&mirror, hit).1.abs() < 1e-4 && drawn(&mirror, hidden).1 < 0.0);
        prop_assert!(mirror.frustum().sees(seen) && !mirror.frustum().sees(hidden));
        prop_assert!(mirror.ray(pixel).origin.distance(hit) < 1e-9);

        let device = mirror.clip_from_world().as_dmat4().project_point3(seen);
        prop_assert!(mirror.unproject(pixel, device.z).unwrap().distance(seen) < 0.01);
        prop_assert!(mirror.world_from_clip().as_dmat4().project_point3(device).distance(seen) < 0.01);
    }

    #[test]
    fn an_oblique_far_plane_touches_the_view_and_never_cuts_into_it(
        view in any_view::view(), spot in spot(), lean in point(0.5),
    ) {
        let (hit, normal) = surface(&view, spot, lean);
        let clipped = view.clipped_by(Plane::through(hit, -normal)).unwrap();
        let corners = view.corners_at(view.camera().lens.far.unwrap_or(1e9));
        let deepest = corners.map(|corner| drawn(&clipped, corner).1).into_iter().fold(0.0, f64::max);
        prop_assert!((deepest - 1.0).abs() < 1e-4);
    }

    #[test]
    fn a_portal_shows_what_is_beyond_its_exit(
        view in any_view::view(), spot in spot(), lean in point(0.5), exit in any_view::pose(),
    ) {
        let (hit, normal) = surface(&view, spot, lean);
        let (pixel, entrance) = (view.picture().at(spot), Pose::looking_along(hit, -normal, DVec3::Y));
        let portal = view.through_portal(entrance, exit).unwrap();
        let onwards = exit.axes() * entrance.axes().transpose() * view.ray(pixel).direction;
        let (place, depth) = drawn(&portal, exit.position + onwards * 5.0);
        prop_assert!(place.distance(pixel) < DRAWN && (0.0..1.0).contains(&depth));
        prop_assert!(drawn(&portal, exit.position - onwards).1 < 0.0);
    }

    #[test]
    fn tiles_cover_the_picture_once_and_draw_the_same(
        view in any_view::view(), spot in spot(), width in 100..900_u32, height in 100..900_u32,
    ) {
        let view = view.jittered([0.25, -0.25]);
        let area: u32 = view.tiles(width, height).map(|(part, _)| part.width * part.height).sum();
        prop_assert_eq!(area, view.viewport().width * view.viewport().height);
        let pixel = view.picture().at(spot).floor() + 0.5;
        let point = view.point_at(pixel, 9.0);
        let holders: Vec<_> = view.tiles(width, height).filter(|(_, tile)| tile.frustum().sees(point)).collect();
        let [(part, tile)] = holders[..] else { panic!("{} tiles see it", holders.len()) };
        let (whole, in_tile) = (drawn(&view, point), drawn(&tile, point));
        prop_assert!((in_tile.0 + part.rect().min).distance(whole.0) < DRAWN);
        prop_assert_eq!(in_tile.1, whole.1);
        let rebuilt = tile.camera().view(tile.viewport(), tile.clip()).unwrap();
        prop_assert!((rebuilt.project(point).unwrap() + part.rect().min).distance(pixel) < 1e-6);
    }

    #[test]
    fn a_cube_face_draws_a_direction_where_a_shader_samples_it(
        eye in point(9.0), direction in point(1.0), clip in any_view::clip(),
    ) {
        // The table of cube map faces that OpenGL, Vulkan and Direct3D share.
        let DVec3 { x, y, z } = direction / direction.abs().max_element();
        let table = [(x, -z, -y), (-x, z, -y), (y, x, z), (-y, x, -z), (z, x, -y), (-z, -x, -y)];
        let face = table.iter().position(|&(major, ..)| major > 1.0 - 1e-12).unwrap();
        let texel = (DVec2::new(table[face].1, table[face].2) + 1.0) * 128.0;
        let view = Camera::cube_faces(eye, 0.1..)[face].view(Viewport::new(256, 256), clip).unwrap();
        prop_assert!(drawn(&view, eye + direction.normalize() * 5.0).0.distance(texel) < 0.01);
    }

    #[test]
    fn two_eyes_agree_at_the_focus_and_never_differ_in_height(view in any_view::view(), spot in spot()) {
        let eyes = view.camera().stereo(0.5, view.viewport());
        let (focus, pixel) = (view.camera().lens.focus, view.picture().at(spot));
        let [left, right] = eyes.map(|eye| eye.view(view.viewport(), view.clip()).unwrap());
        let apart = |distance| {
            let point = view.point_at(pixel, distance);
            right.project(point).unwrap() - left.project(point).unwrap()
        };
        prop_assert!(apart(focus).length() < 1e-9 && apart(2.0).y.abs() < 1e-9);
        prop_assert_eq!(apart(2.0).x < -1.0, view.camera().lens.flatness() == 0.0);
        prop_assert!((eyes[0].pose.position.distance(eyes[1].pose.position) - 0.5).abs() < 1e-12);
    }

    #[test]
    fn one_frustum_holds_both_eyes_and_little_more(view in any_view::view(), cant in 0.0..0.15_f64) {
        let [left, right] = view.camera().stereo(0.064, view.viewport());
        let eyes = [(left, cant), (right, -cant)].map(|(eye, yaw)| {
            Camera { pose: eye.pose.yawed(yaw), ..eye }.view(view.viewport(), view.clip()).unwrap()
        });
        let both = eyes[0].frustum_with(&eyes[1]).unwrap();
        let lens = view.camera().lens;
        let ends = [lens.near, lens.far.unwrap_or(1e3)];
        let corners = eyes.map(|eye| ends.map(|distance| eye.corners_at(distance)));
        for plane in both.planes() {
            let heights = corners.as_flattened().as_flattened().iter().map(|&corner| plane.distance(corner));
            prop_assert!(heights.fold(f64::MAX, f64::min).abs() < 1e-8);
        }
        prop_assert!(!both.sees(view.point_at(view.picture().at([0.5, -9.0]), 20.0)));
    }
}
