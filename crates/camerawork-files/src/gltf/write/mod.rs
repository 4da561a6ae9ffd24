//! Writes a scene's cameras, their animation and its points.
//!
//! The JSON is built by hand because the `gltf` crate's types would round poses to `f32`, and
//! have no `KHR_animation_pointer`.

mod cameras;
mod points;

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use camerawork::World;
use serde_json::{Value, json};

use super::cameras::{EXTRAS, VERSION};
use crate::limits::within_limit;
use crate::{Cause, Scene};
pub(crate) use cameras::losses;

/// A document in the making.
#[derive(Default)]
struct Writer {
    /// Its top-level lists. glTF allows no empty one.
    lists: BTreeMap<&'static str, Vec<Value>>,
    roots: Vec<usize>,
    extensions: BTreeSet<&'static str>,
    buffer: Vec<u8>,
}

impl Writer {
    /// Adds an item to a top-level list, and returns its index.
    fn add(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn add_node(&mut self, node: Value, parent: Option<usize>) -> usize {
        let index = self.add("nodes", node);
        let nodes = self.lists.entry("nodes").or_default();
        match parent.map(|parent| &mut nodes[parent]["children"]) {
            Some(Value::Array(children)) => children.push(index.into()),
            Some(none) => *none = json!([index]),
            None => self.roots.push(index),
        }
        index
    }

    /// Adds an accessor over a view of its own. `target` is for vertex data.
    fn add_accessor(&mut self, mut accessor: Value, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend(bytes);
        accessor["bufferView"] = self.add("bufferViews", view).into();
        self.add("accessors", accessor)
    }
}

/// The bytes of a `.gltf` that needs no other file, or of a `.glb`. Coordinates stay as they are.
pub(crate) fn write(scene: &Scene, binary: bool) -> Result<Vec<u8>, Cause> {
    let mut writer = Writer::default();
    writer.add_cameras(scene)?;
    writer.add_points(&scene.points)?;

    let mut listed = json!({});
    if !writer.roots.is_empty() {
        listed["nodes"] = json!(writer.roots);
    }
    if scene.world != World::Y_UP {
        let (up, forward) = (scene.world.up(), scene.world.forward());
        listed["extras"] = json!({EXTRAS: {"version": VERSION, "up": up, "forward": forward}});
    }
    writer.add("scenes", listed);
    if !writer.buffer.is_empty() {
        let mut buffer = json!({"byteLength": writer.buffer.len()});
        if !binary {
            let mut uri = String::from("data:application/octet-stream;base64,");
            base64::prelude::BASE64_STANDARD.encode_string(&writer.buffer, &mut uri);
            buffer["uri"] = uri.into();
        }
        writer.add("buffers", buffer);
    }

    let mut document = json!({"asset": {"version": "2.0", "generator": "camerawork"}, "scene": 0});
    if !writer.extensions.is_empty() {
        document["extensionsUsed"] = json!(writer.extensions);
    }
    for (name, list) in writer.lists {
        document[name] = list.into();
    }
    if !binary {
        return Ok(format!("{document:#}\n").into_bytes());
    }
    pack(document.to_string().as_bytes(), &writer.buffer)
}

fn pack(json: &[u8], buffer: &[u8]) -> Result<Vec<u8>, Cause> {
    /// More than the headers and padding take.
    const FRAMING: u64 = 64;

    let size = json.len() as u64 + buffer.len() as u64 + FRAMING;
    within_limit("a .glb's size in bytes", size, u32::MAX.into())?;
    // The length is worked out as it is written.
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let bin = (!buffer.is_empty()).then_some(buffer.into());
    Ok(gltf::Glb { header, json: json.into(), bin }.to_vec().map_err(std::io::Error::other)?)
}
