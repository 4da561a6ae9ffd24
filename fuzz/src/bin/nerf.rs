//! A `transforms.json`, and an image to take its size from.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    camerawork_fuzz::check_parts(&["transforms.json", "a.png"], input);
});
