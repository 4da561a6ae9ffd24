//! A file of each released format, which has to open whole for ever.

use camerawork::glam::DVec3;
use camerawork::*;
use camerawork_files::RigFile;

#[test]
fn a_rig_file_of_version_1_takes_the_same_pictures() {
    let RigFile { mut rig, world, .. } = RigFile::parse(include_str!("rig-1.toml")).unwrap();
    let screen = Viewport::new(800, 600);
    let mut check = |dt: f64, x: f64, position: [f64; 3], degrees: f64| {
        let camera = rig.update(
            &Frame::new(dt, screen).with_world(world).with_targets(&[Target::at(DVec3::X * x)]),
        );
        assert!(camera.pose.position.distance(position.into()) < 1e-9, "{camera:?}");
        assert!((camera.lens.angles(screen).y.to_degrees() - degrees).abs() < 1e-9, "{camera:?}");
        camera.pose.forward()
    };
    check(0.0, 0.0, [0.0, -6.0, 2.0], 70.0);
    assert!((check(0.0, 10.0, [0.0, 0.0, 5.0], 60.0).z + 0.5).abs() < 1e-9);
    assert!((check(1.0, 10.0, [8.0, 0.0, 5.0], 40.0).x + 1.0).abs() < 1e-9);
}

#[cfg(feature = "scenes")]
#[test]
fn gltf_extras_of_version_1_keep_the_whole_lens() {
    let stored = include_bytes!("cameras-1.gltf");
    let scene = camerawork_files::load_bytes("a.gltf", stored, &[], &Default::default()).unwrap();
    let first = &scene.cameras[0];
    assert_eq!((first.image.as_deref(), scene.world.up()), (Some("left.jpg"), DVec3::NEG_Y));
    let size = first.image_size.unwrap();
    let view = first.camera.view(Viewport::new(size.x, size.y), Clip::WGPU).unwrap();
    // It was written from fx = 1000, fy = 800, cx = 700, cy = 500 and k1 = 0.1.
    let pixel = view.project([2.0, 1.0, 10.0]).unwrap();
    assert!(pixel.distance([901.0, 580.4].into()) < 1e-3, "{pixel}");
}

#[test]
fn a_recording_of_version_1_replays_and_loses_nothing() {
    let stored = include_str!("recording-1.json");
    let recording: Recording = serde_json::from_str(stored).unwrap();
    let cameras: Vec<_> = recording.replay(&mut Fly::default(), None).collect();
    assert_eq!(cameras[0].pose.position, DVec3::new(100.0, 0.0, -2.5));
    assert_eq!(
        serde_json::to_value(&recording).unwrap(),
        stored.parse::<serde_json::Value>().unwrap()
    );
}

#[test]
fn a_recording_whose_world_is_out_of_square_is_refused() {
    let mut stored: serde_json::Value = include_str!("recording-1.json").parse().unwrap();
    stored["frames"][0]["world"]["up"][1] = 1.8.into();
    let error = serde_json::from_value::<Recording>(stored).unwrap_err();
    assert!(error.to_string().contains("a world's axes"), "{error}");
}
