//! Builds a glTF file piece by piece.

use base64::Engine;
use camerawork::glam::DVec3;
use camerawork_files::{Limits, LoadOptions, Scene, load_bytes};
use serde_json::{Value, json};

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

#[derive(Clone)]
pub struct Model {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Model {
    pub fn new(mut json: Value) -> Self {
        json["asset"] = json!({"version": "2.0"});
        Self { json, buffer: Vec::new() }
    }

    /// Node 0 shows mesh 0, whose positions are accessor 0.
    pub fn with_positions(positions: &[f32]) -> Self {
        let mut model = Self::new(json!({
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        }));
        model.floats("VEC3", positions);
        model
    }

    pub fn triangle() -> Self {
        Self::with_positions(&TRIANGLE)
    }

    /// Node 0 holds camera 0.
    pub fn with_camera(kind: &str, numbers: Value) -> Self {
        Self::new(json!({"nodes": [{"camera": 0}], "cameras": [{"type": kind, kind: numbers}]}))
    }

    pub fn camera() -> Self {
        Self::with_camera("perspective", json!({"yfov": 1, "znear": 0.1}))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        push(&mut self.json[list], item)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor<T: bytemuck::Pod>(&mut self, shape: &str, code: u32, values: &[T]) -> usize {
        let width = if shape == "MAT4" { 16 } else { shape[3..].parse().unwrap_or(1) };
        let (view, count) = (self.view(bytemuck::cast_slice(values)), values.len() / width);
        let accessor =
            json!({"bufferView": view, "type": shape, "componentType": code, "count": count});
        self.push("accessors", accessor)
    }

    pub fn floats(&mut self, shape: &str, values: &[f32]) -> usize {
        self.accessor(shape, 5126, values)
    }

    /// Adds a channel to animation 0. `target` is a JSON pointer, or `NODE.PATH`.
    pub fn animate(&mut self, target: &str, interpolation: &str, times: &[f32], values: &[f32]) {
        let shape = match target.rsplit(['.', '/']).next() {
            Some("rotation") => "VEC4",
            Some("translation" | "scale") => "VEC3",
            _ => "SCALAR",
        };
        let (input, output) = (self.floats("SCALAR", times), self.floats(shape, values));
        let target = match target.split_once('.') {
            Some((node, path)) => json!({"node": node.parse::<u32>().unwrap(), "path": path}),
            None => {
                json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": target}}})
            }
        };
        if self.json["animations"].is_null() {
            self.push("animations", json!({}));
        }
        let animation = &mut self.json["animations"][0];
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        let sampler = push(&mut animation["samplers"], sampler);
        push(&mut animation["channels"], json!({"sampler": sampler, "target": target}));
    }

    pub fn gltf(&self) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": data_uri(&self.buffer)}]);
        format!("{json:#}")
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        if json["buffers"].is_null() {
            json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        }
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let (json, bin) = (json.to_string().into_bytes().into(), Some(self.buffer[..].into()));
        gltf::Glb { header, json, bin }.to_vec().unwrap()
    }

    #[track_caller]
    pub fn load(&self) -> Scene {
        load_bytes("model.glb", &self.glb(), &[], &LoadOptions::default()).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, cause: &str) {
        assert_fails(&self.glb(), &LoadOptions::default(), cause);
    }

    #[track_caller]
    pub fn load_with_warning(&self, warning: &str) -> Scene {
        let scene = self.load();
        assert!(scene.warnings.iter().any(|it| it.contains(warning)), "{:?}", scene.warnings);
        scene
    }
}

fn push(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    list.as_array_mut().unwrap().push(item);
    list.as_array().unwrap().len() - 1
}

/// The usual options, with a limit changed.
pub fn limited(change: impl FnOnce(&mut Limits)) -> LoadOptions {
    let mut options = LoadOptions::default();
    change(&mut options.limits);
    options
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(bytes)
    )
}

/// Red, then half-transparent blue.
pub fn two_pixels(format: image::ImageFormat) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 128]).unwrap();
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A triangle whose material shows one image.
pub fn textured(image: Value) -> Model {
    let mut model = Model::triangle();
    let uvs = model.floats("VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    model.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
    model.primitive()["material"] = 0.into();
    model.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    model.push("textures", json!({"source": 0}));
    model.push("images", image);
    model
}

/// The error names the file and the cause, and comes before much memory is set aside.
#[track_caller]
pub fn assert_fails(bytes: &[u8], options: &LoadOptions, cause: &str) {
    let mut result = None;
    let load = || result = Some(load_bytes("model.glb", bytes, &[], options));
    let most = allocation_counter::measure(load).bytes_max;
    let message = result.unwrap().map(drop).unwrap_err().to_string();
    assert!(message.starts_with("model.glb: ") && message.contains(cause), "{message}");
    assert!(most < 1 << 20, "{most} bytes for: {message}");
}

#[track_caller]
pub fn assert_near(found: impl Into<DVec3>, expected: [f64; 3]) {
    let found = found.into();
    assert!(found.distance(expected.into()) < 1e-5, "{found} should be {expected:?}");
}
