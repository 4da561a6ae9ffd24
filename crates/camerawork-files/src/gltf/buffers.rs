//! The bytes behind buffers, buffer views and URIs, each fetched when it is first needed.

use std::cell::OnceCell;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};
use percent_encoding::percent_decode_str;

use super::json::{Document, Int, Meshopt};
use crate::Cause;
use crate::error::invalid;
use crate::limits::Budget;
use crate::source::{Beside, Blob};

/// Below this average size, one read of a whole buffer beats a read for each accessor.
const SMALL_READ: u64 = 4096;
/// With more buffers than this, keeping each open could run out of file handles.
const MOST_OPEN: usize = 32;
/// At best, meshopt packs a block of 256 values of four bytes into one byte.
const MOST_MESHOPT_RATIO: u64 = 1024;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Buffers<'a> {
    document: &'a Document,
    binary_chunk: Option<&'a Blob<'a>>,
    beside: &'a Beside<'a>,
    budget: &'a Budget,
    buffers: Vec<OnceCell<Blob<'a>>>,
    /// The views that were decompressed, or are read from at random.
    held_views: Vec<OnceCell<Box<Blob<'static>>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        binary_chunk: Option<&'a Blob<'a>>,
        beside: &'a Beside<'a>,
        budget: &'a Budget,
    ) -> Self {
        let buffers = document.buffers.iter().map(|_| OnceCell::new()).collect();
        let held_views = document.buffer_views.iter().map(|_| OnceCell::new()).collect();
        Self { document, binary_chunk, beside, budget, buffers, held_views }
    }

    pub fn uri(&self, uri: &str) -> Result<Blob<'a>, Cause> {
        if !uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            let path = percent_decode_str(uri).decode_utf8_lossy();
            return self.beside.open(&path, self.budget).map_err(|why| why.at(format!("{path:?}")));
        }
        let (kind, data) = uri.split_once(',').ok_or(invalid!("its data URI has no comma"))?;
        self.budget.spend::<u8>(data.len() as u64)?;
        let mut bytes = std::borrow::Cow::from(percent_decode_str(data));
        if kind.ends_with(";base64") {
            bytes = BASE64.decode(bytes).map_err(|why| invalid!("its data URI: {why}"))?.into();
        }
        Ok(Blob::Memory(bytes.into_owned().into()))
    }

    fn buffer(&self, index: Int) -> Result<&Blob<'a>, Cause> {
        once(index.of("buffer", &self.buffers)?, || {
            let blob = match (&self.document.buffers[index.index()].get()?.uri, self.binary_chunk) {
                (Some(uri), _) => self.uri(uri)?,
                (None, Some(chunk)) if index.0 == 0 => chunk.part(0..chunk.len())?,
                (None, _) => return Err(invalid!("it has no data")),
            };
            let reads = self.document.accessors.len() as u64;
            let hold = blob.len() < SMALL_READ * reads || self.buffers.len() > MOST_OPEN;
            if hold && matches!(blob, Blob::Disk { .. }) {
                self.budget.spend::<u8>(blob.len())?;
                return Ok(Blob::Memory(blob.into_bytes()?));
            }
            Ok(blob)
        })
        .map_err(|cause| cause.at(format_args!("buffer {index}")))
    }

    fn part(&self, buffer: Int, offset: Int, length: Int) -> Result<Blob<'_>, Cause> {
        self.buffer(buffer)?.part(offset.wide()..offset.wide() + length.wide())
    }

    /// The bytes of a buffer view, decompressed.
    pub fn view(&self, index: Int) -> Result<Blob<'_>, Cause> {
        let view = index.of("buffer view", &self.document.buffer_views)?;
        match &view.extensions.meshopt {
            Some(meshopt) => self.held(index, || self.decompress(meshopt)),
            None => self.part(view.buffer, view.byte_offset, view.byte_length),
        }
        .map_err(|cause| cause.at(format_args!("buffer view {index}")))
    }

    /// The same, in memory.
    pub fn held_view(&self, index: Int) -> Result<Blob<'_>, Cause> {
        match self.view(index)? {
            view @ Blob::Disk { .. } => self.held(index, || {
                self.budget.spend::<u8>(view.len())?;
                Ok(view.into_bytes()?.into_owned())
            }),
            view => Ok(view),
        }
    }

    fn held(
        &self,
        index: Int,
        fetch: impl FnOnce() -> Result<Vec<u8>, Cause>,
    ) -> Result<Blob<'_>, Cause> {
        let cell = &self.held_views[index.index()];
        let held = once(cell, || Ok(Box::new(Blob::Memory(fetch()?.into()))))?;
        held.part(0..held.len())
    }

    fn decompress(&self, meshopt: &Meshopt) -> Result<Vec<u8>, Cause> {
        let Meshopt { count, byte_stride, .. } = *meshopt;
        let packed = self.part(meshopt.buffer, meshopt.byte_offset, meshopt.byte_length)?;
        let (size, held) = (count.wide() * byte_stride.wide(), packed.len());
        if size > held * MOST_MESHOPT_RATIO {
            return Err(invalid!("it claims {size} bytes, which its {held} cannot unpack to"));
        }
        let mut bytes = self.budget.zeroed(size)?;
        // Any number of views may be of the same bytes.
        self.budget.spend::<u8>(held)?;
        let packed = packed.into_bytes()?;
        let mut decode = || {
            let mode = MeshoptMode::from_name(&meshopt.mode)?;
            let filter = MeshoptFilter::from_name(meshopt.filter.as_deref().unwrap_or("NONE"))?;
            decode_buffer_view(
                &mut bytes,
                &packed,
                mode,
                filter,
                count.index(),
                byte_stride.index(),
            )
        };
        decode().map_err(|error| invalid!("{error}"))?;
        Ok(bytes)
    }
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Cause>) -> Result<&T, Cause> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
