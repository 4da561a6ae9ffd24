use super::model::Model;
use super::table::Table;
use crate::Cause;
use crate::error::invalid;
use crate::source::Blob;
use crate::stream::Bytes;
use crate::text::Place;

/// A `.bin` file: little-endian, with a count before the records and before each list.
pub(super) struct Binary<'a> {
    bytes: Bytes<'a>,
    things: &'static str,
    records_left: u64,
    items_left: u64,
}

impl<'a> Binary<'a> {
    pub fn new(file: &'a Blob) -> Result<Self, Cause> {
        Ok(Self { bytes: Bytes::new(file)?, things: "", records_left: 0, items_left: 0 })
    }

    #[inline]
    fn count(&mut self, things: &str, size: u64) -> Result<u64, Cause> {
        let count = self.integer::<8>("a count")?;
        self.bytes.require_room(count, size, things)?;
        Ok(count)
    }
}

impl Table for Binary<'_> {
    fn open(&mut self, things: &'static str, least_bytes: u64) -> Result<u64, Cause> {
        (self.things, self.records_left) = (things, self.count(things, least_bytes)?);
        Ok(self.records_left)
    }

    fn claimed(&mut self, things: &'static str) -> Option<u64> {
        self.open(things, 0).ok()
    }

    #[inline]
    fn next_record(&mut self) -> Result<bool, Cause> {
        let Some(left) = self.records_left.checked_sub(1) else {
            return self.bytes.require_end(self.things).map(|()| false);
        };
        self.records_left = left;
        Ok(true)
    }

    #[inline]
    fn open_list(&mut self, things: &'static str, item_bytes: u64) -> Result<u64, Cause> {
        self.items_left = self.count(things, item_bytes)?;
        Ok(self.items_left)
    }

    #[inline]
    fn next_item(&mut self) -> bool {
        self.items_left.checked_sub(1).map(|left| self.items_left = left).is_some()
    }

    #[inline(always)]
    fn integer<const BYTES: usize>(&mut self, what: &str) -> Result<u64, Cause> {
        let mut wide = [0; 8];
        wide[..BYTES].copy_from_slice(&self.bytes.array::<BYTES>(what)?);
        Ok(u64::from_le_bytes(wide))
    }

    #[inline(always)]
    fn number(&mut self, what: &str) -> Result<f64, Cause> {
        let number = f64::from_le_bytes(self.bytes.array(what)?);
        if number.is_finite() { Ok(number) } else { Err(not_finite(what, number)) }
    }

    #[inline(always)]
    fn point_id(&mut self) -> Result<u64, Cause> {
        self.integer::<8>("POINT3D_ID")
    }

    fn model(&mut self) -> Result<&'static Model, Cause> {
        Model::numbered(self.integer::<4>("MODEL")? as u32)
    }

    fn name(&mut self) -> Result<Vec<u8>, Cause> {
        self.bytes.until(0, "NAME")
    }

    fn place(&self) -> Place {
        self.bytes.place()
    }

    fn fraction(&self) -> f32 {
        self.bytes.fraction()
    }
}

#[cold]
fn not_finite(what: &str, number: f64) -> Cause {
    invalid!("{what} is {number}, but must be a finite number")
}
