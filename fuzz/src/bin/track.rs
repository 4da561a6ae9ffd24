//! The two JSON files that drive a rig: a target's track, and a recording of frames.
#![no_main]

use camerawork::{Fly, Follow, LookAt, Orbit, Recording, World};
use camerawork_files::Track;
use camerawork_fuzz::{SCREEN, check_camera};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let chase = || (Follow::behind(4.0), LookAt::new());
    if let Ok(track) = Track::parse(input)
        && let Ok(film) = track.film(chase(), 2.0, SCREEN, World::Y_UP)
    {
        film.take(20).for_each(|(_, camera)| check_camera(&camera));
    }
    if let Ok(recording) = serde_json::from_slice::<Recording>(input) {
        let check = |camera| check_camera(&camera);
        recording.replay(&mut chase(), None).for_each(check);
        recording.replay(&mut Fly::default(), None).for_each(check);
        recording.replay(&mut Orbit::default(), None).for_each(check);
    }
});
