//! OpenCV's and ROS's calibrations.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    camerawork_fuzz::check_load("camera.yml", input, &[]);
});
