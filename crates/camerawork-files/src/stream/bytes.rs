use std::io::{BufRead, BufReader, Read};

use super::BUFFER_BYTES;
use crate::Cause;
use crate::error::invalid;
use crate::source::Blob;
use crate::text::Place;

/// Longer than any file system's paths.
const LONGEST_TEXT: u64 = 1 << 16;

/// A binary file. Errors leave the place out: add [`Bytes::place`] to them.
pub(crate) struct Bytes<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    length: u64,
    /// Where the last value began, and where the next one does.
    last: u64,
    next: u64,
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a Blob) -> Result<Self, Cause> {
        let reader = BufReader::with_capacity(BUFFER_BYTES, file.reader()?);
        Ok(Self { reader, length: file.len(), last: 0, next: 0 })
    }

    /// Where the value that was last asked for begins.
    pub fn place(&self) -> Place {
        Place::Offset(self.last)
    }

    /// The share of the file that has been read.
    pub fn fraction(&self) -> f32 {
        self.next as f32 / self.length.max(1) as f32
    }

    fn left(&self) -> u64 {
        self.length - self.next
    }

    #[inline(always)]
    pub fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Cause> {
        self.last = self.next;
        if self.left() < N as u64 {
            return Err(cut_short(what));
        }
        let mut bytes = [0; N];
        self.reader.read_exact(&mut bytes)?;
        self.next += N as u64;
        Ok(bytes)
    }

    /// The bytes before the next `end`, which is passed over.
    pub fn until(&mut self, end: u8, what: &str) -> Result<Vec<u8>, Cause> {
        self.last = self.next;
        let mut text = Vec::new();
        self.next += (&mut self.reader).take(LONGEST_TEXT).read_until(end, &mut text)? as u64;
        match text.pop() {
            Some(last) if last == end => Ok(text),
            _ if self.left() == 0 => Err(cut_short(what)),
            _ => Err(invalid!("{what} is longer than the limit of {LONGEST_TEXT} bytes")),
        }
    }

    /// Fails unless what is left has room for `count` things of at least `size` bytes each.
    #[inline]
    pub fn require_room(&self, count: u64, size: u64, things: &str) -> Result<(), Cause> {
        let left = self.left();
        if count.saturating_mul(size) > left {
            return Err(invalid!(
                "it claims {count} {things}, but the {left} bytes that follow cannot hold so many: \
                 the file is cut short or damaged"
            ));
        }
        Ok(())
    }

    /// Fails unless the whole file has been read.
    pub fn require_end(&mut self, things: &str) -> Result<(), Cause> {
        self.last = self.next;
        match self.left() {
            0 => Ok(()),
            left => Err(invalid!("{left} bytes follow the last of the {things} that it counts")),
        }
    }
}

#[cold]
fn cut_short(what: &str) -> Cause {
    invalid!("the file is cut short: it ends before the end of {what}")
}
