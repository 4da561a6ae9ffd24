//! What has to hold of anything that is read, whatever the bytes were.

use camerawork::{Camera, Clip, Frame, Rig, Viewport};
use camerawork_files::{LoadOptions, Scene, load_bytes};

pub const SCREEN: Viewport = Viewport::new(640, 480);
/// Stands between the files of an input that is several.
const SEPARATOR: &[u8] = b"<FILE>";

/// The first of an input's files, and the rest if there are more.
pub fn split(input: &[u8]) -> (&[u8], Option<&[u8]>) {
    match input.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        Some(at) => (&input[..at], Some(&input[at + SEPARATOR.len()..])),
        None => (input, None),
    }
}

/// Checks an input as files with these names.
pub fn check_parts(names: &[&str], input: &[u8]) {
    let parts = std::iter::successors(Some(split(input)), |(_, rest)| rest.map(split));
    let files: Vec<_> = names.iter().zip(parts).map(|(&name, (bytes, _))| (name, bytes)).collect();
    check_load(files[0].0, files[0].1, &files[1..]);
}

/// A file gives an error, or a scene that keeps all its promises.
pub fn check_load(name: &str, bytes: &[u8], beside: &[(&str, &[u8])]) {
    let mut options = LoadOptions::default();
    // Low, so that memory past the fuzzer's cap is memory that the limits missed.
    options.limits.decoded_bytes = 16 << 20;
    match load_bytes(name, bytes, beside, &options) {
        Ok(scene) => check_scene(scene),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn check_camera(camera: &Camera) {
    assert!(camera.pose.is_usable(), "{camera:?}");
    let view = camera.view(SCREEN, Clip::WGPU).unwrap();
    assert!(view.clip_from_world().is_finite(), "{camera:?}");
}

fn check_scene(mut scene: Scene) {
    for mesh in &scene.meshes {
        let count = mesh.positions.len();
        assert!(mesh.indices.iter().all(|&index| (index as usize) < count));
        assert!(mesh.positions.iter().chain(&mesh.normals).all(|vector| vector.is_finite()));
        assert!(mesh.uvs.iter().all(|uv| uv.is_finite()));
        assert!([mesh.normals.len(), mesh.uvs.len()].iter().all(|it| [0, count].contains(it)));
        let texture = scene.materials[mesh.material].base_color_texture;
        assert!(texture.is_none_or(|texture| texture.image < scene.images.len()));
    }
    for image in &scene.images {
        assert_eq!(image.rgba.len(), 4 * image.width as usize * image.height as usize);
    }
    for observation in scene.cameras.iter().flat_map(|listed| &listed.observations) {
        assert!(observation.pixel.is_finite());
        assert!(observation.point.is_none_or(|point| (point as usize) < scene.points.len()));
    }
    assert!(scene.points.iter().all(|point| point.position.is_finite()));
    assert!(scene.instances.iter().all(|instance| instance.mesh < scene.meshes.len()));
    assert!(scene.bounds.is_none_or(|bounds| bounds.min.is_finite() && bounds.max.is_finite()));
    assert!(scene.world.up().is_normalized());
    assert!(scene.reprojection().is_none_or(|it| it.mean_error >= 0.0));

    let duration = scene.animation.duration();
    assert!(duration.is_finite());
    for time in [None, Some(0.0), Some(0.7), Some(duration / 3.0), Some(duration)] {
        scene.set_time(time);
        assert!(scene.instances.iter().all(|instance| instance.world_from_mesh.is_finite()));
        scene.cameras.iter().for_each(|listed| check_camera(&listed.camera));
    }
    if let Some(mut rig) = scene.camera_rig(0) {
        check_camera(&rig.update(&Frame::new(0.7, SCREEN)));
    }
}
