//! Running the program, and a small file to run it on.

use std::path::Path;
use std::process::{Command, Output};

use camerawork::glam::DVec2;
use image::RgbaImage;
use serde_json::json;

/// The program, with no display, in a folder that also takes its drafts.
pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_camerawork"));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("XDG_DATA_HOME", folder);
    command
}

/// Runs it with arguments that are separated by spaces.
pub fn run(folder: &Path, arguments: &str) -> Output {
    program(folder).args(arguments.split_whitespace()).output().unwrap()
}

/// What a call that must succeed prints.
#[track_caller]
pub fn printed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What `project` prints, with `None` for a point that is behind.
#[track_caller]
pub fn projected(folder: &Path, arguments: &str) -> Vec<Option<DVec2>> {
    let pixel = |line: &str| {
        let (x, y) = (line != "behind").then(|| line.split_once(' ').unwrap())?;
        Some(DVec2::new(x.parse().unwrap(), y.parse().unwrap()))
    };
    printed(folder, &format!("project {arguments}")).lines().map(pixel).collect()
}

/// What `render` draws.
#[track_caller]
pub fn rendered(folder: &Path, arguments: &str) -> RgbaImage {
    printed(folder, &format!("render {arguments} -o out.png"));
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

/// Writes `square.gltf`: an unlit green square 2 wide about the origin, which faces +Z and moves 4
/// along +X in a second. Camera 0 is at (0, 0, 5), with 90°; camera 1 is orthographic, 8 by 4.
fn write_square(folder: &Path) {
    let corners = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0_f32];
    let numbers = [&corners[..], &[0.0, 1.0], &[0.0, 0.0, 0.0, 4.0, 0.0, 0.0]].concat();
    std::fs::write(folder.join("square.bin"), bytemuck::cast_slice(&numbers)).unwrap();
    let accessor = |offset: u32, count: u32, kind: &str, min: &[f32], max: &[f32]| {
        json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count,
            "type": kind, "min": min, "max": max})
    };
    let document = json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [
            {"mesh": 0, "name": "Square"},
            {"camera": 0, "name": "Front", "translation": [0, 0, 5]},
            {"camera": 1, "translation": [0, 0, 7]},
        ],
        "cameras": [
            {"type": "perspective", "perspective": {"yfov": 90_f64.to_radians(), "znear": 0.1}},
            {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2, "znear": 1, "zfar": 9}},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{
            "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]},
            "extensions": {"KHR_materials_unlit": {}},
        }],
        "animations": [{
            "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
        "buffers": [{"uri": "square.bin", "byteLength": 80}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [
            accessor(0, 4, "VEC3", &[-1.0, -1.0, 0.0], &[1.0, 1.0, 0.0]),
            accessor(48, 2, "SCALAR", &[0.0], &[1.0]),
            accessor(56, 2, "VEC3", &[0.0; 3], &[4.0, 0.0, 0.0]),
        ],
    });
    std::fs::write(folder.join("square.gltf"), document.to_string()).unwrap();
}

/// A folder that holds `square.gltf`.
pub fn folder_with_square() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_square(folder.path());
    folder
}
