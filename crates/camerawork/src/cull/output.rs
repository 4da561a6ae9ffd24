//! Where the result of culling goes.

use fearless_simd::{Level, dispatch, prelude::*};

use super::block::{BLOCK, GROUPS, low_bits, set_bits, word_of};
use super::prefetch::prefetch_after;

/// Takes the result of culling: a `Vec<u32>` for the numbers of the visible objects, or a
/// [`VisibleMask`] for a bit each.
///
/// Culling replaces what it held and reuses its memory, so keep it from frame to frame.
pub trait CullOutput: Sink {}

impl<T: Sink> CullOutput for T {}

pub trait Sink {
    /// Forgets the last result, before one for objects numbered below `len`.
    fn reset(&mut self, len: usize);

    /// Takes the bits of each block, from `first_block` on.
    fn add_blocks(&mut self, level: Level, first_block: usize, blocks: &[[u16; GROUPS]]);

    /// Takes objects in any order.
    fn add_objects(&mut self, objects: &[u32]);
}

/// A bit for each object, set when it may be visible.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VisibleMask {
    words: Vec<u64>,
}

impl VisibleMask {
    /// A mask in which nothing is visible.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether an object may be visible. False past the last object.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words.get(index / BLOCK).is_some_and(|word| word >> (index % BLOCK) & 1 == 1)
    }

    /// How many objects may be visible.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The numbers of the objects that may be visible, rising.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(block, &word)| set_bits(word).map(move |bit| block * BLOCK + bit))
    }

    /// The bits: object `i` is bit `i % 64` of word `i / 64`. Those past the last object are clear.
    pub fn words(&self) -> &[u64] {
        &self.words
    }
}

impl Sink for VisibleMask {
    fn reset(&mut self, len: usize) {
        self.words.clear();
        self.words.resize(len.div_ceil(BLOCK), 0);
    }

    fn add_blocks(&mut self, _: Level, first_block: usize, blocks: &[[u16; GROUPS]]) {
        for (word, &groups) in self.words[first_block..].iter_mut().zip(blocks) {
            *word = word_of(groups);
        }
    }

    fn add_objects(&mut self, objects: &[u32]) {
        for &object in objects {
            self.words[object as usize / BLOCK] |= 1 << (object as usize % BLOCK);
        }
    }
}

impl Sink for Vec<u32> {
    fn reset(&mut self, len: usize) {
        assert!(u32::try_from(len).is_ok(), "{len} objects are too many to list: use a mask");
        self.clear();
        // Room for all, so that a frame that sees more than any before it does not allocate.
        self.reserve(len + BLOCK);
    }

    fn add_blocks(&mut self, level: Level, first_block: usize, blocks: &[[u16; GROUPS]]) {
        dispatch!(level, simd => list_bits(simd, first_block, blocks, self));
    }

    fn add_objects(&mut self, objects: &[u32]) {
        self.extend_from_slice(objects);
    }
}

#[inline(always)]
fn list_bits<S: Simd>(simd: S, first_block: usize, blocks: &[[u16; GROUPS]], list: &mut Vec<u32>) {
    let mut end = list.len();
    let words = blocks.iter().copied().map(word_of);
    let count: u32 = words.clone().map(|word| word.count_ones()).sum();
    list.resize(end + count as usize + BLOCK, 0);
    let room = list.as_mut_slice();
    let lanes = S::u32s::from_fn(simd, |lane| lane as u32);
    for (block, word) in (first_block..).zip(words) {
        if word != 0 {
            prefetch_after(simd, &room[end..][..BLOCK]);
            let objects = lanes + (block * BLOCK) as u32;
            end += store_chosen(simd, word, &mut room[end..], |first| objects + first as u32);
        }
    }
    list.truncate(end);
}

/// Stores the objects of a block whose bits are set at the start of `room`, and returns how many
/// they are. Whole vectors are stored, so there must be room for a block.
///
/// `objects` gives the vector of them that starts at a column.
#[inline(always)]
pub(super) fn store_chosen<S: Simd>(
    simd: S,
    bits: u64,
    room: &mut [u32],
    objects: impl Fn(usize) -> S::u32s,
) -> usize {
    let (room, lanes) = (&mut room[..BLOCK], S::u32s::LEN);
    for vector in 0..BLOCK / lanes {
        let first = vector * lanes;
        let before = (bits & low_bits(first)).count_ones() as usize;
        let chosen = objects(first).compress(S::mask32s::from_bitmask(simd, bits >> first));
        chosen.store_slice(&mut room[before..][..lanes]);
    }
    bits.count_ones() as usize
}
