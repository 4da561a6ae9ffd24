//! The layout that the kernel reads.

use fearless_simd::{f32x16, prelude::*};

/// Objects in a block: as many as a word of a mask has bits.
pub const BLOCK: usize = 64;
/// Objects in a vector. Narrower instruction sets use several registers for one.
pub const LANES: usize = 16;
/// Vectors in a row.
pub const GROUPS: usize = BLOCK / LANES;

/// The bounds of [`BLOCK`] objects, a row for each number and a column for each object.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Block<const ROWS: usize>(pub [[f32; BLOCK]; ROWS]);

impl<const ROWS: usize> Default for Block<ROWS> {
    #[inline(always)]
    fn default() -> Self {
        Self([[0.0; BLOCK]; ROWS])
    }
}

impl<const ROWS: usize> Block<ROWS> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, row: usize, group: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0[row].as_chunks().0[group])
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> [f32; ROWS] {
        let mut numbers = [0.0; ROWS];
        for (number, row) in numbers.iter_mut().zip(&self.0) {
            *number = row[column];
        }
        numbers
    }

    #[inline(always)]
    pub fn set_column(&mut self, column: usize, numbers: [f32; ROWS]) {
        for (row, number) in self.0.iter_mut().zip(numbers) {
            row[column] = number;
        }
    }
}

/// A word with its lowest `count` bits set.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count >= BLOCK { u64::MAX } else { (1 << count) - 1 }
}

/// The positions of the set bits, rising.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize % BLOCK);
        word &= word.wrapping_sub(1);
        position
    })
}
