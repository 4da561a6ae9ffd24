//! Loading generated `.glb` files until they are ready to draw, and the memory that takes.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use camerawork_files::LoadOptions;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::Bench;

/// No slower than the peer plus a half.
const GOAL: f64 = 1.0 / 1.5;

/// A case's name, and its numbers of nodes, of meshes, and of vertices along a mesh's side.
const CASES: [(&str, usize, usize, usize); 3] = [
    ("gltf/500-mb", 2_000, 500, 151),
    ("gltf/nodes", 200_000, 100, 5),
    ("gltf/nodes-with-own-meshes", 200_000, 200_000, 5),
];

pub fn run(bench: &mut Bench) {
    for (name, nodes, meshes, side) in CASES {
        if !bench.wants(name, nodes) {
            continue;
        }
        let mut file = tempfile::NamedTempFile::with_suffix(".glb").expect("a temporary file");
        let bytes = level(nodes, meshes, side);
        file.write_all(&bytes).expect("room for the file");
        let (path, size) = (file.path(), bytes.len() as f64);
        drop(bytes);
        let case = bench.case(name, nodes).goal(GOAL);
        case.ours(|| ours(path)).peer("gltf::import", || theirs(path)).run();
        if let [Some(ours), Some(theirs)] = ["ours", "theirs"].map(|whose| peak_bytes(whose, path))
        {
            let (megabytes, ours, theirs) = (size / 1e6, ours / size, theirs / size);
            println!(
                "  peak memory: {ours:.2}x the {megabytes:.1} MB file; the peer's, {theirs:.2}x"
            );
        }
    }
}

fn ours(path: &Path) -> usize {
    camerawork_files::load(path, &LoadOptions::default()).expect("it loads").instances.len()
}

/// It stops at the document and the raw buffers: no accessor is read and no node is placed.
fn theirs(path: &Path) -> usize {
    gltf::import(path).expect("it loads").0.nodes().len()
}

/// In a process of its own, since an allocator keeps what earlier loads have freed.
fn peak_bytes(whose: &str, path: &Path) -> Option<f64> {
    let mut child = Command::new(std::env::current_exe().ok()?);
    let output = child.args(["--peak-of-load", whose]).arg(path).output().ok()?;
    str::from_utf8(&output.stdout).ok()?.trim().parse().ok()
}

/// Prints by how many bytes one load raises this process's peak memory. It needs Linux.
pub fn print_peak(whose: &str, path: &Path) -> Option<()> {
    let peak = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
    };
    let before = peak()?;
    if whose == "ours" {
        ours(path)
    } else {
        theirs(path)
    };
    println!("{}", peak()? - before);
    Some(())
}

/// Named nodes in groups of 50, scattered and turned, that show patches of rough ground.
fn level(nodes: usize, meshes: usize, side: usize) -> Vec<u8> {
    const GROUP: usize = 50;

    let mut random = Rng::with_seed(7);
    let (mut buffer, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    let mut add = |mut accessor: Value, bytes: Vec<u8>| {
        accessor["bufferView"] = views.len().into();
        views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len()}));
        buffer.extend(bytes);
        accessors.push(accessor);
        accessors.len() - 1
    };
    let (count, far) = (side * side, side as f32 - 1.0);
    let mut patch = || {
        let floats = |shape| json!({"type": shape, "componentType": 5126, "count": count});
        let mut noise =
            |lanes| (0..count * lanes).flat_map(|_| random.f32().to_le_bytes()).collect();
        let (normal, uv) = (add(floats("VEC3"), noise(3)), add(floats("VEC2"), noise(2)));
        let grid = (0..count).flat_map(|at| [(at % side) as f32, random.f32(), (at / side) as f32]);
        let mut position = floats("VEC3");
        (position["min"], position["max"]) = (json!([0, 0, 0]), json!([far, 1, far]));
        let position = add(position, grid.flat_map(f32::to_le_bytes).collect());
        let cells = (0..count - side).filter(|at| at % side != side - 1);
        let corners = cells.flat_map(|at| [0, side, 1, 1, side, side + 1].map(|step| at + step));
        let bytes: Vec<u8> = corners.flat_map(|index| (index as u16).to_le_bytes()).collect();
        let indices = json!({"type": "SCALAR", "componentType": 5123, "count": bytes.len() / 2});
        let attributes = json!({"POSITION": position, "NORMAL": normal, "TEXCOORD_0": uv});
        json!({"primitives": [{"attributes": attributes, "indices": add(indices, bytes), "material": 0}]})
    };
    let patches: Vec<Value> = (0..meshes).map(|_| patch()).collect();

    let node = |index: usize| {
        let (sine, cosine) = (random.f32() * 3.0).sin_cos();
        let translation = [(); 3].map(|()| random.f32() * 1000.0);
        let mut node = json!({
            "name": format!("Object.{index:06}"), "mesh": index % meshes,
            "translation": translation, "rotation": [0.0, sine, 0.0, cosine],
        });
        if index.is_multiple_of(GROUP) {
            node["children"] = (index + 1..nodes.min(index + GROUP)).collect();
        }
        node
    };
    let (listed, roots): (Value, Value) =
        ((0..nodes).map(node).collect(), (0..nodes).step_by(GROUP).collect());

    // With a texture, so that the texture coordinates are loaded too.
    let mut png = Vec::new();
    let image = image::RgbaImage::from_fn(64, 64, |x, y| [x as u8, y as u8, 0, 255].into());
    image.write_to(&mut std::io::Cursor::new(&mut png), image::ImageFormat::Png).expect("a PNG");
    views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": png.len()}));
    buffer.extend(png);
    let document = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": roots}], "nodes": listed,
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"bufferView": views.len() - 1, "mimeType": "image/png"}],
        "meshes": patches, "accessors": accessors, "bufferViews": views,
        "buffers": [{"byteLength": buffer.len()}],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let json = document.to_string().into_bytes().into();
    gltf::Glb { header, json, bin: Some(buffer.into()) }.to_vec().expect("it fits in memory")
}
