//! Reading a large COLMAP model, beside pycolmap. Both read the same files, from the page cache, on
//! one thread; neither is timed freeing what it read.

use std::time::Instant;

use camerawork::glam::{DVec2, DVec3, UVec2};
use camerawork::{Camera, Distortion, Fov, Lens, Pose};
use camerawork_files::{
    Format, LoadOptions, Observation, Point, SaveOptions, Scene, SceneCamera, load, save,
};

use crate::harness::{Bench, PythonPeer};

const IMAGES: usize = 10_000;
const POINTS: usize = 1_000_000;
const IMAGE_SIZE: UVec2 = UVec2::new(4000, 3000);

pub fn run(bench: &mut Bench) {
    let mut scene = None;
    for (name, format) in [("colmap/binary", Format::Colmap), ("colmap/text", Format::ColmapText)] {
        if bench.wants(name, POINTS) {
            read(bench, name, format, scene.get_or_insert_with(model));
        }
    }
}

fn read(bench: &mut Bench, name: &str, format: Format, scene: &Scene) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    save(scene, folder.path(), format, &SaveOptions::default()).expect("the model can be written");
    let matched = |scene: &Scene| {
        let observations = scene.cameras.iter().flat_map(|camera| &camera.observations);
        observations.filter(|observation| observation.point.is_some()).count()
    };
    let counts = [IMAGES, POINTS, matched(scene)];
    let arguments = [folder.path().display().to_string()].into_iter();
    let mut pycolmap =
        PythonPeer::start("colmap_read", arguments.chain(counts.map(|n| n.to_string())));

    let ours = || {
        let start = Instant::now();
        let read = load(folder.path(), &LoadOptions::default()).expect("the model can be read");
        let elapsed = start.elapsed();
        assert_eq!([read.cameras.len(), read.points.len(), matched(&read)], counts);
        elapsed
    };
    let case = bench.case(name, POINTS).goal(2.0).ours_self_timed(ours);
    case.peer_self_timed("pycolmap", || pycolmap.time()).run();
}

/// As in a real model, each image has a lens of its own, a point is seen in 2 to 8 images that are
/// near each other, a third of the keypoints are unmatched, and the points' ids have gaps and no order.
fn model() -> Scene {
    let mut random = fastrand::Rng::with_seed(1);
    let place =
        |random: &mut fastrand::Rng| DVec3::from([(); 3].map(|()| random.f64() * 200.0 - 100.0));
    // COLMAP finds keypoints in single precision, and writes them in double.
    let pixel = |random: &mut fastrand::Rng| -> DVec2 {
        (IMAGE_SIZE.as_vec2() * camerawork::glam::vec2(random.f32(), random.f32())).into()
    };
    let camera = |index| {
        let lens = Lens::perspective(Fov::Vertical(0.8 + 0.2 * random.f64()), ..)
            .with_distortion(Distortion::radial(0.05 * random.f64(), 0.0));
        SceneCamera {
            camera: Camera::new(
                Pose::looking_at(place(&mut random) * 5.0, DVec3::ZERO, DVec3::Y),
                lens,
            ),
            image: Some(format!("walk_{}/IMG_{index:05}.jpg", index / 1000)),
            image_size: Some(IMAGE_SIZE),
            ..SceneCamera::default()
        }
    };
    let mut scene = Scene { cameras: (0..IMAGES).map(camera).collect(), ..Scene::default() };

    let mut ids: Vec<u64> = (1..=2 * POINTS as u64).collect();
    random.shuffle(&mut ids);
    for (point, &id) in (0..).zip(&ids[..POINTS]) {
        let color = [(); 3].map(|()| random.u8(..));
        scene.points.push(Point { position: place(&mut random), color, id });
        let mut image = random.usize(..IMAGES);
        for _ in 0..random.usize(2..=8) {
            image = (image + random.usize(1..20)) % IMAGES;
            let observations = &mut scene.cameras[image].observations;
            observations.push(Observation { pixel: pixel(&mut random), point: Some(point) });
            if random.bool() {
                observations.push(Observation { pixel: pixel(&mut random), point: None });
            }
        }
    }
    scene.cameras.iter_mut().for_each(|camera| random.shuffle(&mut camera.observations));
    scene
}
