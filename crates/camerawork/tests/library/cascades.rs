//! Shadow cascades.

use camerawork::glam::{DVec2, DVec3};
use camerawork::{Camera, Cascade, Cascades, Clip, DAabb, Fov, Lens, Pose, View, Viewport};
use proptest::prelude::*;

use crate::any_view::{self, point, rasterised, seeded, spot};

const SCENE: DAabb = DAabb { min: DVec3::splat(-900.0), max: DVec3::splat(900.0) };

fn square_view(near: f64) -> View {
    let lens = Lens::perspective(Fov::Vertical(90_f64.to_radians()), near..);
    Camera::new(Pose::default(), lens).view(Viewport::new(99, 99), Clip::WGPU).unwrap()
}

#[test]
fn splits_run_from_even_to_logarithmic() {
    for (logarithmic, ends) in [(0.0, [22.0, 43.0, 64.0]), (1.0, [4.0, 16.0, 64.0])] {
        let settings = Cascades { far: 64.0, logarithmic, ..Cascades::default() };
        let cascades = settings.fit::<3>(&square_view(1.0), DVec3::NEG_Y, SCENE).unwrap();
        assert!(DVec3::from(cascades.map(|cascade| cascade.end)).distance(ends.into()) < 1e-9);
    }
}

#[test]
fn a_map_is_no_wider_than_its_slice_or_the_scene_needs() {
    let width = |scene| {
        let [only] = Cascades::default().fit(&square_view(1.0), DVec3::NEG_Y, scene).unwrap();
        only.texel_size() * 2048.0
    };
    // Seen along it, the far face's diagonal has to fit.
    assert!((1.0..1.03).contains(&(width(SCENE) / 200_f64.hypot(200.0))));
    assert!((4.0..4.12).contains(&width(DAabb::centered([0.0, 0.0, -9.0], [2.0; 3]))));
}

#[test]
fn what_cannot_be_used_is_named() {
    let good = Cascades::default();
    for (settings, light, scene, name) in [
        (good, DVec3::ZERO, SCENE, "the light direction's length"),
        (good, DVec3::NAN, SCENE, "the light direction's length"),
        (good, DVec3::X, DAabb { max: DVec3::INFINITY, ..SCENE }, "the scene's size"),
        (Cascades { resolution: 0, ..good }, DVec3::X, SCENE, "shadow resolution"),
        (Cascades { far: 0.5, ..good }, DVec3::X, SCENE, "the shadows' far"),
        (Cascades { far: f64::NAN, ..good }, DVec3::X, SCENE, "the shadows' far"),
        (Cascades { logarithmic: f64::NAN, ..good }, DVec3::X, SCENE, "logarithmic"),
    ] {
        assert_eq!(settings.fit::<2>(&square_view(1.0), light, scene).unwrap_err().name, name);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_map_holds_its_slice_and_all_that_shades_it(view in any_view::view(), light in point(1.0), spot in spot()) {
        let cascades: [Cascade; 4] = Cascades::default().fit(&view, light, SCENE).unwrap();
        let lens = view.camera().lens;
        prop_assert_eq!((cascades[0].start, cascades[3].end), (lens.near, lens.far.unwrap_or(100.0).min(100.0)));
        prop_assert!(cascades.windows(2).all(|pair| pair[0].end == pair[1].start && pair[0].start < pair[0].end));
        for Cascade { view: map, start, end } in cascades {
            prop_assert_eq!(map.camera().pose.handedness, view.camera().pose.handedness);
            let inside = view.point_at(view.picture().at(spot), start.midpoint(end));
            let corners = [view.corners_at(start), view.corners_at(end)].concat();
            let caster = inside - light.normalize() * 300.0;
            for point in corners.into_iter().chain([inside, caster]).filter(|&point| SCENE.contains(point)) {
                let (texel, depth) = rasterised(&map, map.clip_from_world(), point);
                prop_assert!(texel.min_element() > 1.9 && texel.max_element() < 2046.1);
                prop_assert!((0.0..1.0).contains(&depth) && map.frustum().sees(point));
            }
        }
    }

    #[test]
    fn shadows_do_not_crawl_as_the_camera_moves_and_turns(
        view in any_view::view(), light in point(1.0), step in point(9.0), turn in point(3.0),
    ) {
        let pose = view.camera().pose.moved(step).turned(turn, turn.length());
        let later = Camera { pose, ..*view.camera() }.view(view.viewport(), view.clip()).unwrap();
        let before: [Cascade; 3] = Cascades::default().fit(&view, light, SCENE).unwrap();
        // A camera-relative renderer has the same grid.
        let after: [Cascade; 3] =
            Cascades::default().fit(&later.camera_relative(), light, SCENE.translated(-pose.position)).unwrap();
        for (before, after) in before.iter().zip(after) {
            prop_assert_eq!(before.texel_size(), after.texel_size());
            let moved: DVec2 = before.view.project(DVec3::ZERO).unwrap() - after.view.project(-pose.position).unwrap();
            prop_assert!(moved.distance(moved.round()) < 1e-6);
        }
    }
}
