//! Files as text: decoding them, and showing a person a place or some words in one.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::Cause;
use crate::error::invalid;
use crate::limits::within_limit;

/// How many bytes of a file's own text an error repeats.
const LONGEST_QUOTE: usize = 60;

/// The bytes of a file that may be no larger than `limit`. It may be a pipe.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<Vec<u8>, Cause> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    within_limit("the file's size in bytes", file.metadata()?.len(), limit)?;
    let size = file.take(limit + 1).read_to_end(&mut bytes)?;
    within_limit("the file's size in bytes", size as u64, limit).map(|()| bytes)
}

/// UTF-8, or what a byte-order mark says. Bytes that are not text are refused: saving would lose
/// them, and a path with them in it would lead nowhere.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        let place = Place::line_of(bytes, Encoding::utf8_valid_up_to(bytes));
        invalid!("this is not UTF-8; save the file in that encoding").at(place)
    })
}

/// A file's own words in quotes: short, and with nothing in them that a terminal would act on.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST_QUOTE)]);
    format!("{start:?}{}", if text.len() > LONGEST_QUOTE { "..." } else { "" })
}

/// Where in a file something is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// Counted from 1.
    Line(u64),
    /// In bytes, from 0.
    Offset(u64),
}

impl Place {
    /// The line that a byte is on. The cost is that of the text before it.
    pub fn line_of(text: impl AsRef<[u8]>, offset: usize) -> Self {
        let before = text.as_ref().iter().take(offset);
        Self::Line(1 + before.filter(|&&byte| byte == b'\n').count() as u64)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Offset(offset) => write!(formatter, "offset {offset}"),
        }
    }
}
