//! Yaw and pitch, smoothing and an arm, turned in every frame.

use std::hint::black_box;

use camerawork::{Frame, Orbit, Rig, Viewport};
use dolly::prelude::{Arm, CameraRig, Smooth, YawPitch};

use super::follow::HALF_LIFE;
use crate::harness::Bench;

const FRAMES: usize = 1000;
const DISTANCE: f64 = 8.0;

pub fn run(bench: &mut Bench) {
    // A hand that goes round and round while it wanders up and down, in degrees a frame, in frames
    // that are all of different lengths.
    let mut random = fastrand::Rng::with_seed(1);
    let turns: Vec<[f64; 3]> = (0..FRAMES)
        .map(|frame| {
            let phase = std::f64::consts::TAU * frame as f64 / FRAMES as f64;
            [0.5 + 2.0 * random.f64(), (4.0 * phase).cos(), 0.014 + 0.005 * random.f64()]
        })
        .collect();
    let turns_f32: Vec<_> = turns.iter().map(|turn| turn.map(|number| number as f32)).collect();

    let mut ours = Orbit::around([0.0; 3], DISTANCE);
    ours.half_life = HALF_LIFE;
    let mut theirs: CameraRig = CameraRig::builder()
        .with(YawPitch::new())
        .with(Smooth::new_rotation(1.0))
        .with(Arm::new([0.0, 0.0, DISTANCE as f32]))
        .build();
    bench
        .case("rig/orbit", 1)
        .items(FRAMES)
        .goal(2.0)
        .ours(|| {
            let viewport = black_box(Viewport::new(1920, 1080));
            for &[yaw, pitch, dt] in &turns {
                let orbit = black_box(&mut ours);
                orbit.yaw += yaw.to_radians();
                orbit.pitch += pitch.to_radians();
                black_box(orbit.update(&Frame::new(dt, viewport)));
            }
        })
        .peer("dolly", || {
            for &[yaw, pitch, dt] in &turns_f32 {
                let rig = black_box(&mut theirs);
                rig.driver_mut::<YawPitch>().rotate_yaw_pitch(yaw, pitch);
                black_box(rig.update(dt));
            }
        })
        .run();
}
