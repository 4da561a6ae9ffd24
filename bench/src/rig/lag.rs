//! How far each library's camera trails a steady target, at each frame rate.

use std::fmt::Write;

use camerawork::{Frame, Rig, Target, Viewport};

use super::follow;

const SPEED: f64 = 10.0;
const SECONDS_TO_SETTLE: f64 = 4.0;
const SECONDS: f64 = 8.0;

pub fn table() -> String {
    let mut table = format!(
        "Lag behind a target at {SPEED} units a second, with the same half-life:\n\n\
         | frames | our lag | our wobble | dolly's lag | dolly's wobble |\n|---|---|---|---|---|\n"
    );
    let mut row = |name: String, [ours, theirs]: [Vec<f64>; 2]| {
        let [(lag, wobble), (their_lag, their_wobble)] = [ours, theirs].map(|lags| {
            let (least, most) = lags
                .iter()
                .fold((f64::MAX, f64::MIN), |(least, most), &lag| (least.min(lag), most.max(lag)));
            (least.midpoint(most), most - least)
        });
        writeln!(
            table,
            "| {name} | {lag:.9} | {wobble:.0e} | {their_lag:.3} | {their_wobble:.3} |"
        )
        .expect("a string takes any text");
    };
    for rate in [20.0, 30.0, 60.0, 144.0, 240.0] {
        row(format!("{rate} Hz"), lags(|| 1.0 / rate));
    }
    let mut random = fastrand::Rng::with_seed(1);
    row("8 to 33 ms".into(), lags(|| 0.008 + 0.025 * random.f64()));
    table
}

/// Our lag and dolly's in each frame, once they have settled.
fn lags(mut next_dt: impl FnMut() -> f64) -> [Vec<f64>; 2] {
    let (mut ours, mut theirs) = (follow::ours(), follow::theirs());
    let (mut time, mut lags) = (0.0, [Vec::new(), Vec::new()]);
    while time < SECONDS {
        let dt = next_dt();
        time += dt;
        let x = SPEED * time;
        let targets = [Target::at([x, 0.0, 0.0])];
        let camera = ours.update(&Frame::new(dt, Viewport::new(1920, 1080)).with_targets(&targets));
        let (eye, _) = follow::update_theirs(&mut theirs, [x as f32, 0.0, 0.0], dt as f32);
        if time > SECONDS_TO_SETTLE {
            lags[0].push(x - camera.pose.position.x);
            lags[1].push(x - f64::from(eye[0]));
        }
    }
    lags
}
