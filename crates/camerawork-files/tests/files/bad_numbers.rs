//! Numbers that no caller should give: each is an error or is left out, and no NaN comes back.

use camerawork::glam::{DAffine3, DVec2, DVec3, UVec2, Vec3};
use camerawork::{Camera, Clip, Follow, Frame, Rig, Viewport, World};
use camerawork_files::*;

const BAD: [f64; 8] =
    [0.0, -1.0, 1e-320, 1e30, f64::MAX, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
const SCREEN: Viewport = Viewport::new(640, 480);

fn assert_drawable(camera: Camera) {
    camera.view(SCREEN, Clip::WGPU).unwrap();
}

/// The default camera, with each of its numbers in turn set to `bad`.
fn cameras_with(bad: f64) -> [Camera; 9] {
    let changes: [fn(&mut Camera, f64); 9] = [
        |it, bad| it.pose.position.x = bad,
        |it, bad| it.pose.rotation.w = bad,
        |it, bad| {
            it.lens.projection = camerawork::Projection::Perspective(camerawork::Fov::Vertical(bad))
        },
        |it, bad| it.lens.near = bad,
        |it, bad| it.lens.far = Some(bad),
        |it, bad| it.lens.focus = bad,
        |it, bad| it.lens.aspect = Some(bad),
        |it, bad| it.lens.pixel_aspect = bad,
        |it, bad| it.lens.shift.x = bad,
    ];
    changes.map(|change| {
        let mut camera = Camera::default();
        change(&mut camera, bad);
        camera
    })
}

#[test]
fn a_scene_is_measured_without_what_is_not_finite() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for at in 0..3 {
            let mut positions = vec![Vec3::ZERO, Vec3::ONE];
            positions.insert(at, Vec3::splat(bad as f32));
            let point = |&at: &Vec3| Point { position: at.into(), ..Point::default() };
            let lost = DAffine3::from_scale(DVec3::splat(bad));
            let scene = Scene {
                points: positions.iter().map(point).collect(),
                meshes: vec![Mesh::new(Topology::Points, positions, vec![0, 1, 2])],
                instances: vec![
                    Instance { world_from_mesh: lost, ..Instance::default() },
                    Instance::default(),
                ],
                ..Scene::default()
            };
            let of_mesh = Some(scene.meshes[0].bounds.into());
            for bounds in [scene.measure_bounds(), scene.core_of_points(), of_mesh] {
                assert_eq!(bounds.map(|it| (it.min, it.max)), Some((DVec3::ZERO, DVec3::ONE)));
            }
        }
    }
}

#[test]
fn keys_give_an_error_or_a_camera_that_can_be_drawn_at_any_time() {
    let mut played = 0;
    for bad in BAD {
        let usual = (0.0, Camera::default());
        let odd = cameras_with(bad).map(|camera| (1.0, camera));
        for key in odd.into_iter().chain([(bad, Camera::default())]) {
            for (keys, viewport) in [([usual, key], SCREEN), ([key, key], Viewport::new(0, 0))] {
                let Ok(mut scene) = Scene::from_keys(keys, viewport, World::Y_UP) else { continue };
                let mut rig = scene.camera_rig(0).unwrap();
                for number in BAD.into_iter().chain([0.5]) {
                    scene.set_time(Some(number));
                    assert_drawable(scene.cameras[0].camera);
                    (rig.time, rig.speed, rig.origin.x) = (number, bad, number);
                    rig.looping = !rig.looping;
                    assert_drawable(rig.update(&Frame::new(number, SCREEN)));
                    assert!(rig.time.is_finite());
                }
                played += 1;
            }
        }
    }
    assert!(played > 10);
}

#[test]
fn what_is_saved_can_be_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let options = SaveOptions { lossy: true, existing: Existing::Replace, ..Default::default() };
    let mut saved = 0;
    for bad in BAD {
        let scene = |camera, size, position, pixel| Scene {
            cameras: vec![SceneCamera {
                image_size: Some(UVec2::splat(size)),
                observations: vec![Observation { pixel: DVec2::splat(pixel), point: Some(0) }],
                ..SceneCamera::from(camera)
            }],
            points: vec![Point { position: DVec3::splat(position), ..Point::default() }],
            ..Scene::default()
        };
        let usual = Camera::default();
        let others = [
            scene(usual, bad as u32, -1.0, 1.0),
            scene(usual, 9, bad, 1.0),
            scene(usual, 9, -1.0, bad),
        ];
        let lenses = cameras_with(bad).map(|camera| scene(camera, 9, -1.0, 1.0));
        for scene in lenses.iter().chain(&others) {
            assert!(scene.reprojection().is_none_or(|it| it.mean_error.is_finite()));
            for path in ["a.glb", "a.json", "a"].map(|name| folder.path().join(name)) {
                if save(scene, &path, Format::of(&path).unwrap(), &options).is_ok() {
                    let again = load(&path, &LoadOptions::default());
                    let again = again.unwrap_or_else(|error| panic!("{error}, of {scene:?}"));
                    assert_eq!(again.cameras.len(), 1, "{:?}, of {scene:?}", again.warnings);
                    assert_drawable(again.cameras[0].camera);
                    saved += 1;
                }
            }
        }
    }
    assert!(saved > 30);
}

#[test]
fn a_track_is_filmed_only_at_a_rate_that_is_one() {
    let keys = r#"[{"time": 0, "position": [0, 0, 0]}, {"time": 1, "position": [1, 0, 0]}]"#;
    let track = Track::parse(keys).unwrap();
    let frames = BAD.map(|fps| {
        let film = track.film(Follow::behind(4.0), fps, Viewport::new(0, 0), World::Y_UP).ok()?;
        Some(film.map(|(_, camera)| assert_drawable(camera)).count())
    });
    assert_eq!(frames, [None, None, Some(1), None, None, None, None, None]);
}
