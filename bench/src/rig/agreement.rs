//! How far each library's camera strays, at each frame rate, from where it is at 240 Hz.

use std::fmt::Write;

use camerawork::glam::{DVec3, Quat};
use camerawork::{Frame, Rig, Target, Viewport};

use super::follow;

/// The target's velocity in each second: 10 units a second, round corners and back.
const LEGS: [[f64; 3]; 5] =
    [[0.0, 0.0, -10.0], [10.0, 0.0, 0.0], [8.0, 6.0, 0.0], [-10.0, 0.0, 0.0], [0.0; 3]];
/// Aim is compared at a point this far ahead, which is about where the target is.
const AHEAD: f64 = 4.0;

/// Takes the target and the frame's length, and gives the eye and the point that it looks at.
type Camera = Box<dyn FnMut(DVec3, f64) -> [DVec3; 2]>;

pub fn table() -> String {
    let cameras: [fn() -> Camera; 4] = [
        || ours(follow::ours().0),
        || ours(follow::ours()),
        || ours((follow::ours().0, follow::ours().1.dead_zone(0.1).look_ahead(0.3))),
        theirs,
    ];
    let mut table = String::from(
        "Greatest distance from the same camera at 240 Hz, round corners at 10 units a second:\n\n\
         | frames | follow | and aim | and zones, look-ahead | dolly: follow and aim |\n|---|---|---|---|---|\n",
    );
    let mut random = fastrand::Rng::with_seed(1);
    let uneven: Vec<f64> = (0..24).map(|_| 8.0 + 25.0 * random.f64()).collect();
    let steady = [20, 30, 60, 144].map(|rate| (format!("{rate} Hz"), vec![1.0; rate / 2]));
    for (name, shares) in steady.into_iter().chain([("8 to 33 ms".into(), uneven)]) {
        let cells = cameras.map(|camera| {
            let pairs = film(camera(), &shares).into_iter().zip(film(camera(), &[1.0; 120]));
            format!("{:.0e}", pairs.map(|(a, b)| a.distance(b)).fold(0.0, f64::max))
        });
        writeln!(table, "| {name} | {} |", cells.join(" | ")).expect("a string takes any text");
    }
    table
}

/// The eye and the aim after each half second, which is split into frames in these proportions.
fn film(mut camera: Camera, shares: &[f64]) -> Vec<DVec3> {
    let total: f64 = shares.iter().sum();
    let mut target = DVec3::ZERO;
    camera(target, 0.0);
    let half_second = |velocity: &[f64; 3]| {
        let frames = shares.iter().map(|share| {
            let dt = share / total / 2.0;
            target += DVec3::from(*velocity) * dt;
            camera(target, dt)
        });
        frames.fold([DVec3::ZERO; 2], |_, latest| latest)
    };
    LEGS.iter().flat_map(|leg| [leg; 2]).flat_map(half_second).collect()
}

fn ours(mut rig: impl Rig + 'static) -> Camera {
    Box::new(move |target, dt| {
        let targets = [Target::at(target)];
        let pose =
            rig.update(&Frame::new(dt, Viewport::new(1920, 1080)).with_targets(&targets)).pose;
        [pose.position, pose.position + pose.forward() * AHEAD]
    })
}

fn theirs() -> Camera {
    let mut rig = follow::theirs();
    Box::new(move |target, dt| {
        let (eye, rotation) = follow::update_theirs(&mut rig, target.as_vec3().into(), dt as f32);
        let eye = DVec3::from(eye.map(f64::from));
        [eye, eye + Quat::from_array(rotation).as_dquat() * DVec3::NEG_Z * AHEAD]
    })
}
