use camerawork::glam::{DVec3, UVec2};
use camerawork::{
    Blend, Camera, Clip, Director, Distortion, Fov, Frame, Lens, Pose, Rail, Recording, Rig,
    Viewport, World,
};
use camerawork_files::{Format, LoadOptions, Point, SaveOptions, Scene, SceneCamera, load, save};
use serde_json::json;

use super::animation::crane;
use super::model::assert_near;

fn viewport() -> Viewport {
    Viewport::new(800, 600)
}

/// Saves it, loads it again, and gives the file's bytes too.
fn through_file(scene: &Scene, name: &str, lossy: bool) -> Result<(Scene, Vec<u8>), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let options = SaveOptions { lossy, ..SaveOptions::default() };
    save(scene, &path, Format::Gltf, &options).map_err(|error| error.to_string())?;
    let back = load(&path, &LoadOptions::default()).unwrap();
    assert_eq!(back.warnings, [""; 0]);
    Ok((back, std::fs::read(path).unwrap()))
}

fn reloaded(scene: &Scene) -> Scene {
    through_file(scene, "a.glb", false).unwrap().0
}

fn looking_from(eye: [f64; 3], lens: Lens) -> Camera {
    Camera::new(Pose::looking_at(eye, DVec3::ZERO, DVec3::Y), lens)
}

#[track_caller]
fn assert_same_picture(found: Camera, expected: Camera) {
    let point = expected.pose.moved([0.7, 0.4, 5.0]).position;
    let pixel = |camera: Camera| camera.view(viewport(), Clip::WGPU).unwrap().project(point);
    let error = pixel(found).unwrap().distance(pixel(expected).unwrap());
    assert!(error < 1e-3, "{error} pixels between {found:?} and {expected:?}");
}

#[test]
fn cameras_and_points_come_back_and_the_gltf_crate_reads_them() {
    let lenses = [
        Lens::default(),
        Lens::perspective(Fov::Horizontal(1.0), 0.5..90.0).with_aspect(2.0),
        Lens::orthographic(Fov::Vertical(3.0), 0.0..50.0).with_aspect(0.5),
    ];
    let listed = |lens| SceneCamera {
        name: Some("say \"hi\"\n".into()),
        image: Some("images/ü 1.png".into()),
        ..looking_from([6e6 + 0.001, 2e6, 3.0], lens).into()
    };
    let point = |x| Point {
        position: DVec3::new(6e6 + x, 0.0, 0.0),
        color: [255, 128, 0],
        ..Point::default()
    };
    let (cameras, points) = (lenses.map(listed).into(), vec![point(0.001), point(1.0)]);
    let scene = Scene { cameras, points, world: World::Z_UP, ..Scene::default() };
    for name in ["a.gltf", "a.glb"] {
        let (back, bytes) = through_file(&scene, name, false).unwrap();
        assert_eq!(gltf::Gltf::from_slice(&bytes).unwrap().cameras().len(), 3);
        assert_eq!((back.cameras.len(), back.world), (3, World::Z_UP));
        for (found, expected) in back.cameras.iter().zip(&scene.cameras) {
            assert_same_picture(found.camera, expected.camera);
            assert_eq!((&found.name, &found.image), (&expected.name, &expected.image));
            assert_eq!(found.camera.lens.far, expected.camera.lens.far);
        }
        assert_near(back.bounds.unwrap().min, [6e6 + 0.001, 0.0, 0.0]);
        assert_near(back.meshes[0].colors[0].truncate(), [1.0, 0.215861, 0.0]);
    }
}

#[test]
fn what_other_programs_would_miss_needs_leave_and_still_comes_back() {
    let plain = Lens::default().with_aspect(4.0 / 3.0);
    let lenses = [
        (plain.with_shift([0.1, -0.2]), "principal point"),
        (Lens { pixel_aspect: 1.1, ..plain }, "not square"),
        (Lens { distortion: Some(Distortion::radial(-0.2, 0.0)), ..plain }, "distortion"),
    ];
    for (lens, loss) in lenses {
        let camera = looking_from([1.0, 2.0, 3.0], lens);
        let listed =
            SceneCamera { camera, image_size: Some(UVec2::new(800, 600)), ..Default::default() };
        let scene = Scene { cameras: vec![listed], ..Scene::default() };
        assert!(through_file(&scene, "a.gltf", false).unwrap_err().contains(loss));
        let back = &through_file(&scene, "a.gltf", true).unwrap().0.cameras[0];
        assert_same_picture(back.camera, camera);
        assert_eq!((back.image_size, back.has_clip_planes), (Some(UVec2::new(800, 600)), false));
    }
}

#[test]
fn an_animated_camera_keeps_its_parents_and_its_zoom() {
    let mut scene = crane().load();
    let mut back = reloaded(&scene);
    for time in [None, Some(0.0), Some(0.7), Some(9.0)] {
        scene.set_time(time);
        back.set_time(time);
        assert_same_picture(back.cameras[0].camera, scene.cameras[0].camera);
    }

    let mut sheared = crane();
    sheared.json["nodes"][3]["rotation"] = json!([0.0, 0.6, 0.0, 0.8]);
    sheared.push("nodes", json!({"children": [3], "scale": [3, 1, 1]}));
    assert!(through_file(&sheared.load(), "a.glb", false).unwrap_err().contains("sheared"));
}

#[test]
fn a_rail_plays_back_frame_for_frame_in_any_world_and_far_from_the_origin() {
    for (world, far) in [(World::Y_UP, 0.0), (World::Z_UP_LEFT, 0.0), (World::Z_UP, 1e7)] {
        let stops = [([9.0, 2.0, 1.0], 1.0), ([0.0, 5.0, 8.0], 0.5), ([-7.0, 1.0, 3.0], 0.8)];
        let mut rail = Rail::through_cameras(stops.map(|(eye, fov)| {
            let pose = Pose::looking_at(DVec3::from(eye) + far, DVec3::splat(far), world);
            Camera::new(pose, Lens::perspective(Fov::Vertical(fov), ..))
        }));
        let frame = Frame::new(0.125, viewport()).with_world(world);
        let keys: Vec<_> =
            (1..40).map(|step| (f64::from(step) / 8.0, rail.update(&frame))).collect();
        let scene = Scene::from_keys(keys.clone(), viewport(), world).unwrap();
        let mut played = reloaded(&scene).camera_rig(0).unwrap();
        keys.iter().for_each(|&(_, camera)| assert_same_picture(played.update(&frame), camera));
    }
}

#[test]
fn a_cut_in_a_recording_stays_a_cut() {
    let [before, after] =
        [[0.0, 0.0, 5.0], [50.0, 0.0, 0.0]].map(|eye| looking_from(eye, Lens::default()));
    let mut director = Director::new(Blend::ease(0.0));
    director.add(before, 0);
    director.update(&Frame::new(0.0, viewport()));

    /// Puts a new shot on air in its third frame.
    struct Script(Director, Camera, u32);
    impl Rig for Script {
        fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
            self.2 += 1;
            if self.2 == 3 {
                self.0.add(self.1, 1);
            }
            self.0.apply(camera, frame)
        }

        fn has_cut(&self) -> bool {
            self.0.has_cut()
        }
    }
    let mut recording = Recording::default();
    (0..4).for_each(|_| recording.push(&Frame::new(0.5, viewport())));
    let scene = Scene::from_recording(&recording, &mut Script(director, after, 0), None).unwrap();
    let mut back = reloaded(&scene);
    assert_eq!(back.animation.duration(), 1.5);
    for (time, expected) in [(0.9999, before), (1.0, after)] {
        back.set_time(Some(time));
        assert_same_picture(back.cameras[0].camera, expected);
    }
}

#[test]
fn keys_that_gltf_cannot_hold_are_refused() {
    let usual = Lens::default();
    let seconds = [
        (-1.0, usual, "key 1: its time"),
        (f64::NAN, usual, "key 1: its time"),
        (1.0, Lens { near: f64::NAN, ..usual }, "key 1: near (NaN)"),
        (1.0, usual.flattened(1.0), "orthographic"),
        (1.0, usual.with_shift([0.0, 0.1]), "shift"),
        (1.0, Lens { far: Some(9.0), ..usual }, "far plane"),
    ];
    for (time, lens, cause) in seconds {
        let keys = [(0.0, Camera::default()), (time, Camera { lens, ..Camera::default() })];
        let error = Scene::from_keys(keys, viewport(), World::Y_UP).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let endless = Scene::from_keys(std::iter::repeat(Default::default()), viewport(), World::Y_UP);
    assert!(endless.unwrap_err().to_string().contains("the number of keys"));
    assert!(Scene::from_keys([], viewport(), World::Y_UP).is_err());
}
