use super::model::Model;
use super::table::{Table, UNMATCHED};
use crate::Cause;
use crate::error::invalid;
use crate::source::Blob;
use crate::stream::Lines;
use crate::text::Place;

/// How many words come before an image's name.
const WORDS_BEFORE_NAME: usize = 9;

/// A `.txt` file: a record on each line, but for an image, whose keypoints have a line to themselves.
pub(super) struct Text<'a> {
    lines: Lines<'a>,
    things: &'static str,
    /// How many records the comment at the top says there are, and where it says so.
    claimed: Option<(u64, Place)>,
    records: u64,
    /// Whether the current line is the next record's, met while looking for keypoints.
    is_ahead: bool,
}

impl<'a> Text<'a> {
    pub fn new(file: &'a Blob) -> Result<Self, Cause> {
        let lines = Lines::new(file)?;
        Ok(Self { lines, things: "", claimed: None, records: 0, is_ahead: false })
    }

    /// Moves to the next line that is not a comment.
    fn advance(&mut self) -> Result<bool, Cause> {
        while self.lines.advance()? {
            let Some(comment) = self.lines.rest().strip_prefix(b"#") else { return Ok(true) };
            if comment.trim_ascii_end().contains(&b'\r') {
                return Err(invalid!("its lines end in a bare CR; save it with LF or CRLF"));
            }
            if self.records == 0
                && let Some(count) = claimed_count(comment, self.things)
            {
                self.claimed = Some((count, self.lines.place()));
            }
        }
        Ok(false)
    }

    /// Whether the line begins an image. Editors and scripts drop the empty line of an image with no
    /// keypoints, so its place in the file does not tell; but keypoints are all numbers, in threes.
    fn begins_image(&self) -> bool {
        let mut name = self.lines.words().skip(WORDS_BEFORE_NAME);
        let is_number = |word| fast_float2::parse::<f64, &[u8]>(word).is_ok();
        name.next().is_some_and(|first| !is_number(first) || !name.next().is_some_and(is_number))
    }
}

/// From a comment such as `Number of points: 1039, mean track length: 3.2`.
fn claimed_count(comment: &[u8], things: &str) -> Option<u64> {
    let rest = str::from_utf8(comment).ok()?.trim().strip_prefix("Number of ")?;
    rest.strip_prefix(things)?.strip_prefix(':')?.split(',').next()?.trim().parse().ok()
}

impl Table for Text<'_> {
    fn open(&mut self, things: &'static str, _least_bytes: u64) -> Result<u64, Cause> {
        self.things = things;
        Ok(0)
    }

    fn claimed(&mut self, things: &'static str) -> Option<u64> {
        self.things = things;
        self.advance().ok()?;
        Some(self.claimed?.0)
    }

    fn next_record(&mut self) -> Result<bool, Cause> {
        if !self.is_ahead {
            self.lines.require_end()?;
        }
        if std::mem::take(&mut self.is_ahead) || self.advance()? {
            self.records += 1;
            return Ok(true);
        }
        match self.claimed {
            Some((claimed, place)) if claimed > self.records => Err(invalid!(
                "the file is cut short: it ends after {} {}, but {place} claims {claimed} (if some \
                 were taken out on purpose, correct that line)",
                self.records,
                self.things
            )),
            _ => Ok(false),
        }
    }

    #[inline]
    fn open_list(&mut self, _things: &'static str, _item_bytes: u64) -> Result<u64, Cause> {
        Ok(0)
    }

    #[inline]
    fn next_item(&mut self) -> bool {
        !self.is_ahead && !self.lines.is_at_end()
    }

    #[inline]
    fn integer<const BYTES: usize>(&mut self, what: &str) -> Result<u64, Cause> {
        self.lines.integer(u64::MAX >> (64 - 8 * BYTES), what)
    }

    #[inline]
    fn number(&mut self, what: &str) -> Result<f64, Cause> {
        self.lines.number(what)
    }

    #[inline]
    fn point_id(&mut self) -> Result<u64, Cause> {
        if self.lines.accept(b"-1") || self.lines.accept(b"-1.0") {
            return Ok(UNMATCHED);
        }
        self.integer::<8>("POINT3D_ID")
    }

    fn model(&mut self) -> Result<&'static Model, Cause> {
        Model::named(self.lines.word("MODEL")?)
    }

    fn name(&mut self) -> Result<Vec<u8>, Cause> {
        let name = self.lines.take_rest().to_vec();
        if name.is_empty() {
            return Err(invalid!("the line is cut short: it ends before NAME"));
        }
        self.is_ahead = self.advance()? && self.begins_image();
        Ok(name)
    }

    fn place(&self) -> Place {
        self.lines.place()
    }

    fn fraction(&self) -> f32 {
        self.lines.fraction()
    }
}
