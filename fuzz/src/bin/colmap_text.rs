//! COLMAP's text: cameras, images, points and frames.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let names = ["cameras.txt", "images.txt", "points3D.txt", "frames.txt"];
    camerawork_fuzz::check_parts(&names, input);
});
