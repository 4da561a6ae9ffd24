use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::BUFFER_BYTES;
use crate::Cause;
use crate::error::invalid;
use crate::source::Blob;
use crate::text::{Place, quoted};

/// Room for an image with two million keypoints.
const LONGEST_LINE: u64 = 128 << 20;

/// A text file of words in lines. Errors leave the place out: add [`Lines::place`] to them.
///
/// Spaces part the words. A comma after a word is passed over, but one inside it is not: it could
/// as well be a decimal comma.
pub(crate) struct Lines<'a> {
    reader: BufReader<DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>>>,
    line: Vec<u8>,
    /// Where the next word of the line begins.
    column: usize,
    number: u64,
    read: u64,
    length: u64,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a Blob) -> Result<Self, Cause> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.utf8_passthru(true).strip_bom(true).build(file.reader()?);
        let reader = BufReader::with_capacity(BUFFER_BYTES, decoder);
        Ok(Self { reader, line: Vec::new(), column: 0, number: 0, read: 0, length: file.len() })
    }

    pub fn place(&self) -> Place {
        Place::Line(self.number.max(1))
    }

    /// The share of the file that has been read.
    pub fn fraction(&self) -> f32 {
        self.read as f32 / self.length.max(1) as f32
    }

    /// Moves to the next line that is not blank, if there is one.
    pub fn advance(&mut self) -> Result<bool, Cause> {
        loop {
            self.line.clear();
            self.column = 0;
            let length = (&mut self.reader).take(LONGEST_LINE).read_until(b'\n', &mut self.line)?;
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            self.read += length as u64;
            if length as u64 == LONGEST_LINE {
                return Err(invalid!("it is longer than the limit of {LONGEST_LINE} bytes"));
            }
            self.pass(0);
            if !self.is_at_end() {
                return Ok(true);
            }
        }
    }

    /// Whether the line has no more words.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.column == self.line.len()
    }

    /// Fails unless the line has no more words.
    #[inline]
    pub fn require_end(&mut self) -> Result<(), Cause> {
        if self.is_at_end() {
            return Ok(());
        }
        let rest = quoted(self.take_rest());
        Err(invalid!("{rest} follows the last value that the line should have"))
    }

    /// What is left of the line.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.line[self.column..]
    }

    /// The words that are left, without taking them.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        let words = self.rest().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.map(|word| word.strip_suffix(b",").unwrap_or(word))
    }

    /// Takes what is left of the line.
    pub fn take_rest(&mut self) -> &[u8] {
        let start = std::mem::replace(&mut self.column, self.line.len());
        self.line[start..].trim_ascii_end()
    }

    pub fn word(&mut self, what: &str) -> Result<&[u8], Cause> {
        let length = self.words().next().ok_or_else(|| self.unexpected(what, "a word"))?.len();
        let start = self.column;
        self.pass(length);
        Ok(&self.line[start..start + length])
    }

    /// A finite number.
    #[inline]
    pub fn number(&mut self, what: &str) -> Result<f64, Cause> {
        match fast_float2::parse_partial::<f64, _>(self.rest()) {
            Ok((number, length)) if number.is_finite() && self.ends_word(length) => {
                self.pass(length);
                Ok(number)
            }
            _ => Err(self.unexpected(what, "a finite number")),
        }
    }

    /// A whole number from zero to `most`.
    #[inline]
    pub fn integer(&mut self, most: u64, what: &str) -> Result<u64, Cause> {
        // Nineteen digits cannot overflow.
        let digits = self.rest().iter().take(19).take_while(|byte| byte.is_ascii_digit());
        let (value, length) = digits
            .fold((0, 0), |(sum, length), digit| (sum * 10 + u64::from(digit - b'0'), length + 1));
        if length == 0 || value > most || !self.ends_word(length) {
            return self.unusual_integer(most, what);
        }
        self.pass(length);
        Ok(value)
    }

    /// One that is very long, or that a script wrote as `640.0`.
    #[cold]
    fn unusual_integer(&mut self, most: u64, what: &str) -> Result<u64, Cause> {
        let word = String::from_utf8_lossy(self.words().next().unwrap_or_default());
        let is_exact = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
        let value = word.parse().ok().or(word.parse().ok().filter(is_exact).map(|at| at as u64));
        let Some(value) = value.filter(|&value| value <= most) else {
            return Err(self.unexpected(what, &format!("a whole number from 0 to {most}")));
        };
        self.word(what)?;
        Ok(value)
    }

    /// Takes the next word if it is this one.
    #[inline]
    pub fn accept(&mut self, word: &[u8]) -> bool {
        let is_next = self.rest().starts_with(word) && self.ends_word(word.len());
        if is_next {
            self.pass(word.len());
        }
        is_next
    }

    #[inline]
    fn ends_word(&self, length: usize) -> bool {
        match self.rest()[length..] {
            [] | [b','] => true,
            [b',', next, ..] | [next, ..] => next.is_ascii_whitespace(),
        }
    }

    /// Moves past a word of this length, and on to the next.
    #[inline]
    fn pass(&mut self, length: usize) {
        self.column += length;
        self.column += usize::from(self.line.get(self.column) == Some(&b','));
        while self.line.get(self.column).is_some_and(u8::is_ascii_whitespace) {
            self.column += 1;
        }
    }

    #[cold]
    fn unexpected(&self, what: &str, wanted: &str) -> Cause {
        match self.words().next() {
            Some(word) => invalid!("{what} is {}, but must be {wanted}", quoted(word)),
            None => invalid!("the line is cut short: it ends before {what}"),
        }
    }
}
