//! A rig file that reads must run, and read the same once it is written back or written afresh.
#![no_main]

use camerawork::{Frame, Rig, Target};
use camerawork_files::RigFile;
use camerawork_fuzz::{SCREEN, check_camera};
use serde_json::{Value, json};

/// A file rounds its angles, and a quaternion may come back with the other sign.
fn assert_alike(a: &Value, b: &Value) {
    let numbers = |value| serde_json::from_value::<[f64; 4]>(Value::clone(value)).ok();
    let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.abs().max(1.0);
    if let Some((a, b)) = numbers(a).zip(numbers(b)) {
        let matches = |sign: f64| (0..4).all(|at| is_near(a[at], sign * b[at]));
        return assert!(matches(1.0) || matches(-1.0), "{a:?} is not {b:?}");
    }
    match (a, b) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| assert_alike(a, b))
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.values().zip(b.values()).for_each(|(a, b)| assert_alike(a, b))
        }
        _ => {
            let is_close = a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| is_near(a, b));
            assert!(is_close || a == b, "{a} is not {b}");
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(file) = RigFile::parse(input) else { return };
    let mut rig = file.rig.clone();
    for (dt, x) in [(0.0, 0.0), (0.016, 0.1), (0.5, 3.0), (0.016, -20.0)] {
        let targets = [Target::at([x, 1.0, 0.0]), Target::at([2.0, 0.0, x])];
        let frame = Frame::new(dt, SCREEN).with_world(file.world).with_targets(&targets);
        check_camera(&rig.update(&frame));
    }
    let mut fresh = RigFile::new(file.rig.clone());
    fresh.world = file.world;
    for written in [&file, &fresh] {
        let again = RigFile::parse(written.to_toml().unwrap()).unwrap();
        assert_eq!(again.world, file.world);
        assert_alike(&json!(again.rig), &json!(file.rig));
    }
});
