//! COLMAP's binary files: cameras, images, points and frames.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let names = ["cameras.bin", "images.bin", "points3D.bin", "frames.bin"];
    camerawork_fuzz::check_parts(&names, input);
});
