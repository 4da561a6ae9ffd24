//! Whole runs of the `camerawork` program, from its start to its exit.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::harness::Bench;

/// Each case, with its arguments and the number of frames or cameras that it handles.
const CASES: [(&str, &str, usize); 6] = [
    ("program/info", "info small.gltf --json", 1),
    ("program/project", "project small.gltf -- 1,2,-3", 1),
    ("program/convert", "convert small.gltf out.json --to nerf --size 800x600 --lossy --force", 1),
    ("program/simulate", "simulate chase.toml track.json --fps 1", 101),
    ("program/simulate", "simulate chase.toml track.json --fps 1000", 100_001),
    ("program/info-level", "info --demo level", 1),
];

pub fn run(bench: &mut Bench) {
    if !CASES.iter().any(|&(name, _, n)| bench.wants(name, n)) {
        return;
    }
    let build = ["build", "--release", "--quiet", "--target-dir", "target"];
    assert!(Command::new("cargo").args(build).status().expect("cargo runs").success());
    let program = std::path::absolute("target/release/camerawork").expect("there is a folder");
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    write_inputs(folder.path()).expect("the inputs can be written");
    for (name, arguments, n) in CASES {
        let mut command = Command::new(&program);
        command
            .args(arguments.split(' '))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        bench
            .case(name, n)
            .ours(|| assert!(command.status().expect("it starts").success(), "{arguments}"))
            .run();
    }
}

/// A scene of a hundred triangles and a camera, a rig, and a track of a hundred seconds.
fn write_inputs(folder: &Path) -> std::io::Result<()> {
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0_f32];
    std::fs::write(folder.join("small.bin"), corners.map(f32::to_le_bytes).concat())?;
    let placed = (0..100).map(|x| json!({"mesh": 0, "translation": [x, 0, -5]}));
    let scene = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..=100).collect::<Vec<_>>()}],
        "nodes": placed.chain([json!({"camera": 0})]).collect::<Vec<_>>(),
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "small.bin", "byteLength": 36}],
    });
    std::fs::write(folder.join("small.gltf"), scene.to_string())?;
    let keys =
        (0..=100).map(|time| json!({"time": time, "position": [7 * time, 0, 7 * (time % 2)]}));
    std::fs::write(folder.join("track.json"), json!(keys.collect::<Vec<_>>()).to_string())?;
    std::fs::write(folder.join("chase.toml"), include_str!("../../rigs/chase.toml"))
}
