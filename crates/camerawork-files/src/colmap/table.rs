use super::model::Model;
use crate::Cause;
use crate::text::Place;

/// One of a model's files. Text and binary hold the same values in the same order, so what they
/// mean is written once, against this. Errors leave the place out.
pub(super) trait Table {
    /// Begins the file, and says how many records it is sure to have. In a binary file each is at
    /// least `least_bytes` long.
    fn open(&mut self, things: &'static str, least_bytes: u64) -> Result<u64, Cause>;

    /// Instead of reading the file: how many records it says that it has.
    fn claimed(&mut self, things: &'static str) -> Option<u64>;

    /// Moves to the next record. At the end, checks that there were as many as the file claims.
    fn next_record(&mut self) -> Result<bool, Cause>;

    /// Begins the list that ends a record, and says how many items it is sure to have.
    fn open_list(&mut self, things: &'static str, item_bytes: u64) -> Result<u64, Cause>;

    /// Whether the list has another item.
    fn next_item(&mut self) -> bool;

    /// A whole number that fits in so many bytes.
    fn integer<const BYTES: usize>(&mut self, what: &str) -> Result<u64, Cause>;

    /// A finite number.
    fn number(&mut self, what: &str) -> Result<f64, Cause>;

    /// The id of the point that a keypoint shows, or [`UNMATCHED`].
    fn point_id(&mut self) -> Result<u64, Cause>;

    fn model(&mut self) -> Result<&'static Model, Cause>;

    /// An image's name, after which come its keypoints.
    fn name(&mut self) -> Result<Vec<u8>, Cause>;

    fn place(&self) -> Place;

    /// The share of the file that has been read.
    fn fraction(&self) -> f32;

    #[inline]
    fn numbers<const N: usize>(&mut self, what: [&str; N]) -> Result<[f64; N], Cause> {
        let mut numbers = [0.0; N];
        for (number, what) in numbers.iter_mut().zip(what) {
            *number = self.number(what)?;
        }
        Ok(numbers)
    }
}

/// The point id of a keypoint that shows none. Text has -1 for it.
pub(super) const UNMATCHED: u64 = u64::MAX;
