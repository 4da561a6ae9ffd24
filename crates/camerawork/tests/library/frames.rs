//! Running a rig after a target at different frame rates.

use camerawork::glam::DVec3;
use camerawork::{Camera, Frame, Input, Rig, Target, Viewport, World};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub const SCREEN: Viewport = Viewport::new(1600, 900);
/// The half-life of a damping rate of 5 a second.
pub const RATE_5: f64 = std::f64::consts::LN_2 / 5.0;

/// The lengths of the frames in half a second: at 240, 144, 60, 30 and 20 Hz, and of 8 to 33 ms.
pub fn half_seconds() -> Vec<Vec<f64>> {
    let steady = [240, 144, 60, 30, 20].map(|rate| vec![1.0 / rate as f64; rate / 2]);
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let uneven: Vec<f64> = (0..24).map(|_| 8.0 + f64::from(random.next_u32() % 25)).collect();
    let total: f64 = uneven.iter().sum();
    steady.into_iter().chain([uneven.iter().map(|length| length / total / 2.0).collect()]).collect()
}

/// A target that goes 10 units a second, on straight segments that each take a second: it turns
/// corners, climbs, doubles back and stops. `[right, up, back]` are the world's.
pub fn runner(time: f64, world: &World) -> Target {
    const HEADINGS: [[f64; 3]; 7] = [
        [0.0, 0.0, -1.0],
        [1.0, 0.0, 0.0],
        [0.8, 0.6, 0.0],
        [-1.0, 0.0, 0.0],
        [0.0, 0.0, 0.0],
        [0.6, 0.0, -0.8],
        [0.0, -0.6, -0.8],
    ];
    let covered = |(index, heading): (usize, [f64; 3])| {
        DVec3::from(heading) * 10.0 * (time - index as f64).clamp(0.0, 1.0)
    };
    let position: DVec3 = HEADINGS.into_iter().enumerate().map(covered).sum();
    let yaw = -0.9 * time.clamp(1.0, 3.0) + 2.0 * time.clamp(3.0, 4.0) - 5.1;
    Target::at(world.offset_axes() * position).with_rotation(world.yaw_rotation(yaw))
}

/// The camera at every half second, over `seconds`, with frames of these lengths in each.
pub fn cameras(
    mut rig: impl Rig,
    lengths: &[f64],
    seconds: u32,
    world: World,
    input: &Input,
    target_at: impl Fn(f64) -> Target,
) -> Vec<Camera> {
    let mut update = |time: f64, dt: f64| {
        rig.update(
            &Frame::new(dt, SCREEN)
                .with_world(world)
                .with_input(input)
                .with_targets(&[target_at(time)]),
        )
    };
    let mut cameras = vec![update(0.0, 0.0)];
    for half in 0..2 * seconds {
        let mut time = f64::from(half) / 2.0;
        let advance = |&dt: &f64| {
            time += dt;
            update(time, dt)
        };
        cameras.extend(lengths.iter().map(advance).collect::<Vec<_>>().last());
    }
    cameras
}

/// How far a rig strays behind [`runner`], at any frame rate, from where it is at 240 Hz.
///
/// It is the greater of the distance between the eyes and that between the points at the focus.
pub fn disagreement(rig: &(impl Rig + Clone), world: World, input: &Input) -> f64 {
    let run = |lengths: &Vec<f64>| {
        cameras(rig.clone(), lengths, 8, world, input, |time| runner(time, &world))
    };
    let runs: Vec<_> = half_seconds().iter().map(run).collect();
    let apart = |(a, b): (&Camera, &Camera)| {
        a.pose.position.distance(b.pose.position).max(a.subject(SCREEN).distance(b.subject(SCREEN)))
    };
    runs.iter().flat_map(|run| run.iter().zip(&runs[0]).map(apart)).max_by(f64::total_cmp).unwrap()
}
