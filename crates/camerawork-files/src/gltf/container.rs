//! Gets the document out of a `.gltf` or a `.glb`, and checks that it can be read.
//!
//! `gltf::Glb` needs the whole file in memory, and refuses the extra chunks that glTF allows.

use super::json::{Asset, Document, Header};
use crate::error::invalid;
use crate::limits::within_limit;
use crate::source::Blob;
use crate::text::{decode, quoted};
use crate::{Cause, Limits};

const MAGIC: [u8; 4] = *b"glTF";
const JSON_CHUNK: [u8; 4] = *b"JSON";
const BINARY_CHUNK: [u8; 4] = *b"BIN\0";

/// The extensions that a file may require, by the start of their names. Those for lights,
/// materials and textures change only the shading, so a file is worth drawing without them.
const ACCEPTED: [&str; 14] = [
    "EXT_lights_",
    "EXT_materials_",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_",
    "KHR_xmp",
];

/// Whether the file starts as a `.glb` does.
fn is_binary(file: &Blob) -> bool {
    word(file, 0).is_ok_and(|first| first == MAGIC)
}

/// The document, and a `.glb`'s binary chunk.
pub fn open<'a>(file: &'a Blob, limits: &Limits) -> Result<(Document, Option<Blob<'a>>), Cause> {
    if !is_binary(file) {
        return Ok((parse(file, limits)?, None));
    }
    let cut_short = |cause: Cause| cause.at("the file is cut short");
    let version = u32::from_le_bytes(word(file, 4).map_err(cut_short)?);
    check_version(&format!("{version}.0"))?;
    let (kind, json) = chunk(file, 12).map_err(cut_short)?;
    if kind != JSON_CHUNK {
        return Err(invalid!("the first chunk is not JSON"));
    }
    let next = 20 + json.len();
    let stated = u32::from_le_bytes(word(file, 8)?);
    let has_second = next + 8 <= file.len().max(stated.into());
    let second = has_second.then(|| chunk(file, next)).transpose().map_err(cut_short)?;
    let binary = second.and_then(|(kind, bytes)| (kind == BINARY_CHUNK).then_some(bytes));
    Ok((parse(&json, limits)?, binary))
}

fn word(file: &Blob, at: u64) -> Result<[u8; 4], Cause> {
    let mut word = [0; 4];
    file.part(at..at + 4)?.read_into(&mut word)?;
    Ok(word)
}

fn chunk<'a>(file: &'a Blob, at: u64) -> Result<([u8; 4], Blob<'a>), Cause> {
    let length = u64::from(u32::from_le_bytes(word(file, at)?));
    Ok((word(file, at + 4)?, file.part(at + 8..at + 8 + length)?))
}

fn parse(json: &Blob, limits: &Limits) -> Result<Document, Cause> {
    let bytes = json.bytes()?;
    // Counted in bytes, a run at a time, so that it is vectorised.
    let in_run =
        |run: &[u8]| run.iter().fold(0_u8, |sum, &byte| sum.wrapping_add((byte == b'{').into()));
    let objects: u64 = bytes.chunks(128).map(|run| u64::from(in_run(run))).sum();
    within_limit("the number of JSON objects", objects, limits.objects)?;
    let text = decode(&bytes).map_err(|cause| cause.at("it is not valid glTF"))?;
    // Some exporters pad a chunk with zeros in place of spaces.
    let text = text.trim_end_matches('\0');
    let document: Document = serde_json::from_str(text).or_else(|error| {
        // Another version has another layout, and that is the cause to name.
        if let Ok(Header { asset: Some(Asset { version }) }) = serde_json::from_str(text) {
            check_version(&version)?;
        }
        Err(invalid!("it is not valid glTF: {error}"))
    })?;
    let asset = document.asset.as_ref().ok_or(invalid!("it is not glTF: it has no \"asset\""))?;
    check_version(&asset.version)?;
    let is_accepted = |name: &&String| ACCEPTED.iter().any(|start| name.starts_with(start));
    match document.extensions_required.iter().find(|name| !is_accepted(name)) {
        Some(name) => Err(Cause::Unsupported(format!(
            "it requires the extension {}, which is not supported",
            quoted(name)
        ))),
        None => Ok(document),
    }
}

fn check_version(version: &str) -> Result<(), Cause> {
    if version.split('.').next() == Some("2") {
        return Ok(());
    }
    Err(Cause::Unsupported(format!(
        "it is glTF version {}, and only 2 can be read",
        quoted(version)
    )))
}
