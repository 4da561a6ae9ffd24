//! Reading a long file front to back, a value at a time, without holding all of it.

mod bytes;
mod lines;

use std::fmt;

pub(crate) use bytes::Bytes;
pub(crate) use lines::{Lines, quoted};

use crate::Cause;
use crate::source::Blob;

/// Large enough that system calls do not show in a profile, and small enough to stay in the cache.
const BUFFER_BYTES: usize = 1 << 17;

/// Where in a file something is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// Counted from 1.
    Line(u64),
    /// In bytes, from 0.
    Offset(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Offset(offset) => write!(formatter, "offset {offset}"),
        }
    }
}

/// The whole of a short text file, without its byte-order mark.
pub(crate) fn text(file: &Blob) -> Result<String, Cause> {
    let bytes = file.part(0..file.len())?.into_bytes()?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
