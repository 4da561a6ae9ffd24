//! A whole glTF or GLB file, or the two chunks of one, whose lengths are then always right.
#![no_main]

fn glb(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let mut json = json.to_vec();
    json.resize(json.len().next_multiple_of(4), b' ');
    let header = [*b"glTF", length(2), length(28 + json.len() + binary.len())].concat();
    [&header[..], &length(json.len()), b"JSON", &json, &length(binary.len()), b"BIN\0", binary]
        .concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match camerawork_fuzz::split(input) {
        (json, Some(binary)) => camerawork_fuzz::check_load("a.glb", &glb(json, binary), &[]),
        (whole, None) => camerawork_fuzz::check_load("a.gltf", whole, &[]),
    }
});
