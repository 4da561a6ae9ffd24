//! Position, smoothing, arm and a smoothed look-at.

use std::f64::consts::{LN_2, TAU};
use std::hint::black_box;

use camerawork::{Follow, Frame, LookAt, Rig, Target, Viewport};
use dolly::prelude::{Arm, CameraRig, Position, Smooth};

use crate::harness::Bench;

const FRAMES: usize = 1000;
const OFFSET: [f64; 3] = [0.0, 1.5, 4.0];
/// dolly's smoothness of 1, as a half-life.
pub const HALF_LIFE: f64 = LN_2 / 8.0;

pub fn ours() -> (Follow, LookAt) {
    (Follow::offset(OFFSET).half_life(HALF_LIFE), LookAt::new().half_life(HALF_LIFE))
}

pub fn theirs() -> CameraRig {
    CameraRig::builder()
        .with(Position::new([0.0; 3]))
        .with(Smooth::new_position(1.0))
        .with(Arm::new(OFFSET.map(|axis| axis as f32)))
        .with(dolly::prelude::LookAt::new([0.0; 3]).tracking_smoothness(1.0))
        .build()
}

/// One frame of dolly's rig, which returns the eye and the rotation.
#[inline]
pub fn update_theirs(rig: &mut CameraRig, target: [f32; 3], dt: f32) -> ([f32; 3], [f32; 4]) {
    rig.driver_mut::<Position>().position = target.into();
    rig.driver_mut::<dolly::prelude::LookAt>().target = target.into();
    let transform = rig.update(dt);
    (transform.position.into(), transform.rotation.into())
}

pub fn run(bench: &mut Bench) {
    // A closed, winding lap at about 10 units a second, in frames that are all of different lengths.
    let mut random = fastrand::Rng::with_seed(1);
    let lap: Vec<([Target; 1], f64)> = (0..FRAMES)
        .map(|frame| {
            let angle = TAU * frame as f64 / FRAMES as f64;
            let place = [20.0 * angle.cos(), (7.0 * angle).sin(), 12.0 * (2.0 * angle).sin()];
            ([Target::at(place)], 0.014 + 0.005 * random.f64())
        })
        .collect();
    let lap_f32: Vec<_> =
        lap.iter().map(|&([target], dt)| (target.position.as_vec3().into(), dt as f32)).collect();
    let (mut ours, mut theirs) = (ours(), theirs());
    bench
        .case("rig/follow", 1)
        .items(FRAMES)
        .goal(2.0)
        .ours(|| {
            let viewport = black_box(Viewport::new(1920, 1080));
            for (targets, dt) in &lap {
                let frame = Frame::new(*dt, viewport).with_targets(targets);
                black_box(black_box(&mut ours).update(&frame));
            }
        })
        .peer("dolly", || {
            for &(place, dt) in &lap_f32 {
                black_box(update_theirs(black_box(&mut theirs), place, dt));
            }
        })
        .run();
}
