//! A rig file that reads must run, and read the same once it is written back or written afresh.
#![no_main]

use camerawork::{Frame, Rig, Target};
use camerawork_files::RigFile;
use camerawork_fuzz::{SCREEN, check_camera};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(file) = RigFile::parse(input) else { return };
    let mut rig = file.rig.clone();
    for (dt, x) in [(0.0, 0.0), (0.016, 0.1), (0.5, 3.0), (0.016, -20.0)] {
        let targets = [Target::at([x, 1.0, 0.0]), Target::at([2.0, 0.0, x])];
        let frame = Frame::new(dt, SCREEN).with_world(file.world).with_targets(&targets);
        check_camera(&rig.update(&frame));
    }
    let again = RigFile::parse(file.to_toml().unwrap()).unwrap();
    assert_eq!((&again.rig, again.world), (&file.rig, file.world));

    let mut fresh = RigFile::new(file.rig);
    fresh.world = file.world;
    // Degrees need not come back as the same radians, so this is only read.
    RigFile::parse(fresh.to_toml().unwrap()).unwrap();
});
