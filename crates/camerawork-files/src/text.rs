//! Files that are read whole, as text.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use crate::Cause;
use crate::error::invalid;
use crate::limits::within_limit;

/// The bytes of a file that may be no larger than `limit`. It may be a pipe.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<Vec<u8>, Cause> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    within_limit("the file's size in bytes", file.metadata()?.len(), limit)?;
    let size = file.take(limit + 1).read_to_end(&mut bytes)?;
    within_limit("the file's size in bytes", size as u64, limit).map(|()| bytes)
}

/// Text without its byte-order mark. Bytes that are not text are refused, as saving would lose them.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
            Err(invalid!("line {line}: this is not UTF-8; save the file in that encoding"))
        }
    }
}
