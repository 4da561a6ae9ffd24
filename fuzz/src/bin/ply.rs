//! The point cloud of a NeRF file.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let json = br#"{"frames": [], "ply_file_path": "cloud.ply"}"#;
    camerawork_fuzz::check_load("transforms.json", json, &[("cloud.ply", input)]);
});
