use camerawork::glam::{DQuat, DVec2, DVec3};
use camerawork::{Camera, Distortion, Intrinsics, Lens, PixelCenter, Pose};
use camerawork_files::{
    Format, LoadOptions, Observation, Point, SaveOptions, Scene, SceneCamera, load, save,
};
use proptest::prelude::*;

use super::samples::*;

fn distortion() -> impl Strategy<Value = Option<Distortion>> {
    let terms = |count| prop::collection::vec(-0.02..0.02, count);
    prop_oneof![
        Just(None),
        terms(1..6).prop_map(|terms| Distortion::from_opencv(&terms)),
        [-0.02..0.02, -0.02..0.02, -0.02..0.02, -0.02..0.02]
            .prop_map(|k| Some(Distortion::Fisheye { k })),
    ]
}

fn vector(reach: f64) -> impl Strategy<Value = DVec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(DVec3::from)
}

const POINTS: u32 = 5;

prop_compose! {
    fn camera()(
        [fx, fy, cx, cy] in [50.0..5000.0, 50.0..5000.0, -100.0..2000.0, -100.0..2000.0],
        [width, height] in [1..4000_u32, 1..4000_u32],
        distortion in distortion(),
        (position, turn) in (vector(1e3), vector(3.0)),
        name in r##"[a-zé写#",\\{-]{1,8}\.jpg"##,
        keypoints in prop::collection::vec((vector(1e3), prop::option::of(0..POINTS)), 0..6),
    ) -> SceneCamera {
        let intrinsics = Intrinsics { fx, fy, cx, cy, width, height, pixel_center: PixelCenter::Half };
        let lens = Lens { distortion, ..Lens::from_intrinsics(intrinsics, ..) };
        let observe = |(at, point): (DVec3, _)| Observation { pixel: at.truncate(), point };
        SceneCamera {
            name: Some(name.clone()),
            image: Some(name),
            camera: Camera::new(Pose::new(position, DQuat::from_scaled_axis(turn)), lens),
            image_size: Some([width, height].into()),
            observations: keypoints.into_iter().map(observe).collect(),
            ..SceneCamera::default()
        }
    }
}

fn scene() -> impl Strategy<Value = Scene> {
    let point = (vector(1e3), any::<[u8; 3]>(), 0..20_u64);
    let point = point.prop_map(|(position, color, id)| Point { position, color, id });
    (prop::collection::vec(camera(), 1..5), prop::collection::vec(point, POINTS as usize))
        .prop_map(|(cameras, points)| Scene { cameras, points, ..Scene::default() })
}

fn through(scene: &Scene, format: Format) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    let name = match format {
        Format::Gltf => "cameras.glb",
        Format::Nerf => "transforms.json",
        _ => "model",
    };
    let options = SaveOptions { lossy: format == Format::Gltf, ..SaveOptions::default() };
    save(scene, folder.path().join(name), format, &options).unwrap();
    load(folder.path().join(name), &LoadOptions::default()).unwrap()
}

fn assert_same_pictures(found: &Scene, wanted: &Scene, tolerance: f64) {
    assert_eq!(found.cameras.len(), wanted.cameras.len());
    for (found, wanted) in found.cameras.iter().zip(&wanted.cameras) {
        assert_eq!(
            (&found.name, &found.image, found.image_size),
            (&wanted.name, &wanted.image, wanted.image_size)
        );
        for offset in [DVec2::new(3.0, 2.0), DVec2::new(-1.0, 4.0)] {
            let point = wanted.camera.pose.moved(offset.extend(10.0)).position;
            let miss = pixel(found, point).distance(pixel(wanted, point));
            assert!(miss < tolerance, "{miss} px");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn pictures_names_and_points_survive_any_chain_of_formats(
        scene in scene(),
        chain in prop::collection::vec(prop::sample::select(vec![Format::Colmap, Format::ColmapText, Format::Nerf]), 1..4),
    ) {
        let found = chain.iter().fold(scene.clone(), |scene, &format| through(&scene, format));
        assert_same_pictures(&found, &scene, 1e-7);
        let points = |scene: &Scene| scene.points.iter().map(|it| (it.position, it.color)).collect::<Vec<_>>();
        prop_assert_eq!(points(&found), points(&scene));
        prop_assert!(found.warnings.is_empty());
        if !chain.contains(&Format::Nerf) {
            for (found, wanted) in found.cameras.iter().zip(&scene.cameras) {
                prop_assert_eq!(&found.observations, &wanted.observations);
            }
        }
    }

    #[test]
    fn they_come_back_from_gltf_to_its_single_precision(scene in scene()) {
        let found = through(&through(&scene, Format::Gltf), Format::Colmap);
        assert_same_pictures(&found, &scene, 0.2);
        prop_assert_eq!(found.points.len(), scene.points.len());
        for (found, wanted) in found.points.iter().zip(&scene.points) {
            prop_assert!(found.position.distance(wanted.position) < 1e-3 && found.color == wanted.color);
        }
    }
}
