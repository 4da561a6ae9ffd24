//! The viewer's own work for one frame: the rig, culling, sorting into draw calls, uploading and
//! recording commands. wgpu's backend that draws nothing stands in for the GPU.

use std::time::{Duration, Instant};

use camerawork::glam::{DAffine3, dvec3};
use camerawork::{Input, Viewport};
use camerawork_files::{Instance, Scene};
use camerawork_viewer::demos::DEMOS;
use camerawork_viewer::render::{Gpu, Renderer, Target};
use camerawork_viewer::show::Show;

use crate::harness::Bench;

/// The level's islands stand this far apart, nearly shore to shore.
const PITCH: f64 = 1100.0;
/// These frames go once round, so a time is the mean over every direction.
const FRAMES_A_LAP: usize = 15;
const SECONDS_APART: f64 = 7.0;

pub fn run(bench: &mut Bench) {
    for (name, has_shadows) in [("viewer/frame", true), ("viewer/frame-no-shadows", false)] {
        for n in [100_000, 1_048_576] {
            if bench.wants(name, n) {
                frame(bench, name, n, has_shadows);
            }
        }
    }
}

/// Circles the middle island, so that every frame has a new view and new shadows.
fn frame(bench: &mut Bench, name: &str, n: usize, has_shadows: bool) {
    let (demo, mut stage) = DEMOS[0].1();
    stage.scenery = archipelago(stage.scenery.scene(), n).into();
    (stage.playing, stage.has_shadows) = (true, has_shadows);
    let mut show = Show::new((demo, stage));

    let required_limits = wgpu::Limits::default();
    let (device, queue) =
        wgpu::Device::noop(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
    let gpu = Gpu::new(device, queue);
    let viewport = Viewport::new(1920, 1080);
    let target = Target::new(&gpu, [viewport.width, viewport.height]).expect("the size is usual");
    let mut renderer = Renderer::new(&gpu, show.stage.scenery.scene()).expect("the level fits");
    let (mut frames, mut drawn) = (0, 0);
    // Each direction keeps its own best time, as a whole lap is rarely left undisturbed.
    let mut best = [Duration::MAX; FRAMES_A_LAP];
    let lap = || {
        for (direction, best) in best.iter_mut().enumerate() {
            show.stage.time = SECONDS_APART * direction as f64;
            let start = Instant::now();
            show.step(1.0 / 60.0, viewport, &Input::IDLE);
            let (sights, lines) = (show.sights().expect("the lens is sound"), show.lines());
            drawn += renderer.draw(&target, &mut show.stage, &sights, &lines).expect("it is drawn");
            *best = start.elapsed().min(*best);
            frames += 1;
        }
        best.iter().sum()
    };
    bench.case(name, n).items(FRAMES_A_LAP).ours_self_timed(lap).run();
    bench.footnote(format!("{name}, {n} objects: {} drawn in a frame", drawn / frames));
}

/// `n` objects: the level, and copies of it all round.
fn archipelago(level: &Scene, n: usize) -> Scene {
    let places = [0, 1, -1, 2].into_iter().flat_map(|x| [0, 1, -1].map(|z| (x, z)));
    let instances = places.flat_map(|(x, z)| {
        let shift = DAffine3::from_translation(dvec3(x.into(), 0.0, z.into()) * PITCH);
        level.instances.iter().map(move |instance| Instance {
            world_from_mesh: shift * instance.world_from_mesh,
            ..instance.clone()
        })
    });
    let scene = Scene { instances: instances.take(n).collect(), ..level.clone() };
    Scene { bounds: scene.measure_bounds(), ..scene }
}
