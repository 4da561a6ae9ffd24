//! The layout that the kernel reads.

use std::fmt::Debug;

use fearless_simd::{f32x16, prelude::*};

/// Objects in a block: as many as a word of a mask has bits.
pub const BLOCK: usize = 64;
/// Objects in a group. Narrower instruction sets use several registers for one of its rows.
pub const LANES: usize = 16;
/// Groups in a block.
pub const GROUPS: usize = BLOCK / LANES;

/// The bounds of [`LANES`] objects: a row for each number and a column for each object.
///
/// A row is one cache line. With longer rows the kernel would jump about in memory, and the CPU
/// would not fetch ahead of it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Group<const ROWS: usize>(pub [[f32; LANES]; ROWS]);

impl<const ROWS: usize> Default for Group<ROWS> {
    #[inline(always)]
    fn default() -> Self {
        Self([[0.0; LANES]; ROWS])
    }
}

impl<const ROWS: usize> Group<ROWS> {
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, row: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0[row])
    }

    /// The group with these columns. `ROWS` must be even.
    ///
    /// Each riffle of the two halves of a list doubles every position, modulo the last. Doubling
    /// once for each bit of a lane's number takes `lane * ROWS + row` to `row * lanes + lane`.
    #[inline(always)]
    pub fn transposed<S: Simd>(simd: S, columns: &[[f32; ROWS]; LANES]) -> Self {
        let (mut group, lanes) = (Self::default(), S::f32s::LEN);
        for part in 0..LANES / lanes {
            let numbers = columns[part * lanes..].as_flattened();
            let mut vectors = [S::f32s::splat(simd, 0.0); ROWS];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = S::f32s::from_slice(simd, &numbers[index * lanes..][..lanes]);
            }
            for _ in 0..lanes.ilog2() {
                let before = vectors;
                for pair in 0..ROWS / 2 {
                    (vectors[2 * pair], vectors[2 * pair + 1]) =
                        before[pair].interleave(before[pair + ROWS / 2]);
                }
            }
            for (row, vector) in group.0.iter_mut().zip(&vectors) {
                vector.store_slice(&mut row[part * lanes..][..lanes]);
            }
        }
        group
    }
}

/// A [`Group`] with any number of rows.
pub trait Columns: Copy + Default + Debug + Send + Sync {
    type Column;

    fn column(&self, lane: usize) -> Self::Column;
    fn set_column(&mut self, lane: usize, numbers: Self::Column);
}

impl<const ROWS: usize> Columns for Group<ROWS> {
    type Column = [f32; ROWS];

    #[inline(always)]
    fn column(&self, lane: usize) -> [f32; ROWS] {
        let mut numbers = [0.0; ROWS];
        for (number, row) in numbers.iter_mut().zip(&self.0) {
            *number = row[lane];
        }
        numbers
    }

    #[inline(always)]
    fn set_column(&mut self, lane: usize, numbers: [f32; ROWS]) {
        for (row, number) in self.0.iter_mut().zip(numbers) {
            row[lane] = number;
        }
    }
}

/// A bit for each object of a block, from those of its groups.
#[inline(always)]
pub fn word_of([a, b, c, d]: [u16; GROUPS]) -> u64 {
    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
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
