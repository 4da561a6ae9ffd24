//! The parts of a glTF document that are read.
//!
//! Cameras, materials, textures, images, skins, lights and the like are the `gltf` crate's types,
//! each in a [`Parsed`]. Its `Root` and the rest are not used, for these reasons:
//!
//! - It refuses a whole file for an animation channel with no node, which is every
//!   `KHR_animation_pointer` channel, and for a scene with no nodes. Both are valid.
//! - Its nodes hold `f32`, which is metres out in a model placed on the Earth.
//! - Its nodes, meshes, accessors and views, of which a level has up to millions, take several
//!   times the memory of the file.

use std::fmt;

use gltf::json::extensions::scene::khr_lights_punctual::Light;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::attributes::Attributes;
use super::materials::Surface;
use super::node::Node;
use crate::Cause;
use crate::error::invalid;

/// An index, count or code. glTF allows `2.0` and `2e0` for 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Int(pub u32);

impl TryFrom<f64> for Int {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if f64::from(number as u32) == number {
            Ok(Self(number as u32))
        } else {
            Err(format!("{number:?} should be a whole number from 0 to {}", u32::MAX))
        }
    }
}

impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Int {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Wide enough that a product of two, plus a third, cannot overflow.
    pub fn wide(self) -> u64 {
        self.0.into()
    }

    /// The item at this index; `kind` names the items for the error.
    pub fn of<'a, T>(self, kind: &str, list: &'a [T]) -> Result<&'a T, Cause> {
        let missing = || invalid!("there is no {kind} {self}: the file has {}", list.len());
        list.get(self.index()).ok_or_else(missing)
    }
}

impl<T> From<Index<T>> for Int {
    fn from(index: Index<T>) -> Self {
        Self(index.value() as u32)
    }
}

/// An object that the `gltf` crate has read, or why it could not. A fault in one that is not
/// needed, or that the scene can do without, need not stop the load.
pub struct Parsed<T>(Result<Box<T>, String>);

impl<T> Parsed<T> {
    pub fn get(&self) -> Result<&T, Cause> {
        self.0.as_deref().map_err(|fault| invalid!("{fault}"))
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = Value::deserialize(deserializer)?;
        make_integers(&mut value);
        Ok(Self(serde_json::from_value(value).map_err(|error| error.to_string())))
    }
}

/// The `gltf` crate does not take `2.0` for 2.
fn make_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Object(fields) => fields.values_mut().for_each(make_integers),
        _ => {
            if let Some(whole) = value.as_f64().filter(|&number| f64::from(number as u32) == number)
            {
                *value = (whole as u32).into();
            }
        }
    }
}

/// One of the names or codes that glTF lists for a property, or `None` for any other.
pub fn known<T: Copy>(checked: Checked<T>) -> Option<T> {
    if let Checked::Valid(value) = checked { Some(value) } else { None }
}

/// Declares objects in which every property may be absent.
macro_rules! objects {
    ($($name:ident { $($(#[$rule:meta])* $field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub struct $name { $($(#[$rule])* pub $field: $kind),* }
    )*};
}

objects! {
    Header { asset: Option<Asset> }
    Asset { version: String }
    Document {
        asset: Option<Asset>,
        extensions_required: Vec<String>,
        extensions: DocumentExtensions,
        scene: Option<Int>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        cameras: Vec<Parsed<json::Camera>>,
        meshes: Vec<Mesh>,
        skins: Vec<Parsed<json::Skin>>,
        animations: Vec<Animation>,
        materials: Vec<Parsed<Surface>>,
        textures: Vec<Parsed<json::Texture>>,
        samplers: Vec<Parsed<json::texture::Sampler>>,
        images: Vec<Parsed<json::Image>>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Parsed<json::Buffer>>,
    }
    DocumentExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: Lights }
    Lights { lights: Vec<Parsed<Light>> }
    Scene { nodes: Vec<Int>, extras: Value }
    NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")] instancing: Option<Instancing>,
        #[serde(rename = "KHR_node_visibility")] visibility: Visibility,
    }
    Instancing { attributes: Attributes }
    Visibility { visible: Option<bool> }

    Mesh { name: Option<std::sync::Arc<str>>, primitives: Box<[Primitive]>, weights: Box<[f32]> }
    Primitive {
        attributes: Attributes,
        indices: Option<Int>,
        material: Option<Int>,
        mode: Option<Int>,
        targets: Box<[Attributes]>,
        extensions: PrimitiveExtensions,
    }
    PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Box<Draco>> }

    Animation { name: Option<String>, channels: Vec<Channel>, samplers: Vec<Parsed<json::animation::Sampler>> }
    Target { node: Option<Int>, path: String, extensions: TargetExtensions }
    TargetExtensions { #[serde(rename = "KHR_animation_pointer")] pointer: Option<Pointer> }
    Pointer { pointer: String }

    ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Box<Meshopt>>,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: Int,
    pub attributes: Attributes,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Int,
    pub target: Target,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Int>,
    #[serde(default)]
    pub byte_offset: Int,
    pub component_type: Int,
    #[serde(default)]
    pub normalized: bool,
    pub count: Int,
    pub r#type: Checked<json::accessor::Type>,
    pub sparse: Option<Box<Parsed<json::accessor::sparse::Sparse>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Int,
    #[serde(default)]
    pub byte_offset: Int,
    pub byte_length: Int,
    #[serde(default)]
    pub byte_stride: Int,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: Int,
    #[serde(default)]
    pub byte_offset: Int,
    pub byte_length: Int,
    pub byte_stride: Int,
    pub count: Int,
    pub mode: String,
    pub filter: Option<String>,
}

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub std::borrow::Cow<'a, str>);
