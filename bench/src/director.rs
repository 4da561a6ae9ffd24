//! Directors with many shots, and rails with many points.

use std::f64::consts::TAU;
use std::hint::black_box;

use camerawork::glam::DVec3;
use camerawork::*;

use crate::harness::Bench;

const FRAMES: usize = 600;
const SCREEN: Viewport = Viewport::new(1920, 1080);

pub fn run(bench: &mut Bench) {
    // Once round in ten seconds, at about 10 units a second, weaving from side to side.
    let track: Vec<Target> = (0..FRAMES)
        .map(|frame| {
            let angle = TAU * frame as f64 / FRAMES as f64;
            let place = lap(angle) * (0.8 + 0.05 * (7.0 * angle).sin());
            Target::at(place).with_rotation(World::Y_UP.yaw_rotation(-angle))
        })
        .collect();
    let mut time = |name: &str, n: usize, rig: &dyn Fn() -> AnyRig| {
        if bench.wants(name, n) {
            let mut rig = rig();
            bench.case(name, n).items(FRAMES).goal(None).ours(|| play(&mut rig, &track)).run();
        }
    };
    for shots in [2, 100, 10_000] {
        time("director/two-live", shots, &|| blending(shots, false, &track).into());
    }
    time("director/two-shots-alone", 2, &|| {
        let parts = |(_, shot): (_, &Shot)| shot.rig.parts().to_vec();
        AnyRig::Chain(blending(2, false, &track).shots().flat_map(parts).collect())
    });
    time("director/two-live-triggers", 100, &|| blending(100, true, &track).into());
    for points in [100, 10_000] {
        // The same curve either way, so the finer rail has a hundred times the legs to slide over.
        let curve = || (0..points).map(|point| lap(TAU * point as f64 / points as f64));
        time("director/rail-nearest", points, &|| {
            Rail::through(curve()).closed().tracking(0).into()
        });
    }
}

fn lap(angle: f64) -> DVec3 {
    DVec3::new(22.0 * angle.cos(), 2.0 * (3.0 * angle).sin(), 16.0 * angle.sin())
}

/// A director in the middle of a blend, too long to end, between two chase cameras.
fn blending(shots: usize, has_triggers: bool, track: &[Target]) -> Director {
    let mut director = Director::new(Blend::ease(1e8));
    let mut random = fastrand::Rng::with_seed(1);
    let mut shot = |priority| {
        let lens = Lens::perspective(Fov::Vertical(0.7 + random.f64()), 0.1..1000.0);
        let follow = Follow::behind(3.0 + 9.0 * random.f64()).half_life(0.15);
        Shot::new((lens, follow, LookAt::new().dead_zone(0.1)), priority)
    };
    for index in 2..shots {
        let room = DAabb::centered([40.0 + 10.0 * index as f64, 0.0, 0.0], [5.0; 3]);
        director.add_shot(Shot { trigger: has_triggers.then_some(room.into()), ..shot(-1) });
    }
    for (priority, dt) in [(0, 0.0), (1, 3e7)] {
        director.add_shot(shot(priority));
        director.update(&Frame::new(dt, SCREEN).with_targets(&track[..1]));
    }
    assert!(director.is_blending());
    director
}

fn play(rig: &mut AnyRig, track: &[Target]) {
    for target in black_box(track).chunks(1) {
        black_box(rig.update(&Frame::new(black_box(1.0 / 60.0), SCREEN).with_targets(target)));
    }
}
