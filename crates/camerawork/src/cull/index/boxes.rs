//! The bounds of one node's children.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::cull::block::{Columns, GROUPS, Group, LANES, word_of};
use crate::cull::kernel::{in_front, reaches, worth_drawing};
use crate::cull::rows::BoxRows;
use crate::cull::sieve::{HalfSpace, RoundedCutoff};

/// One box: `min`, then `max`.
pub type Bounds = [f32; 6];

/// Fills unused columns, where it changes no union.
pub const EMPTY: Bounds = {
    const FAR: f32 = f32::INFINITY;
    [FAR, FAR, FAR, -FAR, -FAR, -FAR]
};

/// A block of boxes.
#[derive(Clone, Copy, Debug)]
pub struct Boxes(pub [BoxRows; GROUPS]);

impl Boxes {
    pub fn empty() -> Self {
        Self([Group(EMPTY.map(|number| [number; LANES])); GROUPS])
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> Bounds {
        self.0[column / LANES].column(column % LANES)
    }

    #[inline(always)]
    pub fn set_column(&mut self, column: usize, bounds: Bounds) {
        self.0[column / LANES].set_column(column % LANES, bounds);
    }

    /// A bit for each box that reaches to the front of a plane.
    #[inline(always)]
    pub fn in_front<S: Simd>(&self, simd: S, plane: HalfSpace) -> u64 {
        let mut groups = [0; GROUPS];
        for (bits, rows) in groups.iter_mut().zip(&self.0) {
            *bits = in_front(simd, &reaches(simd, rows, &[plane]), &[plane]);
        }
        word_of(groups)
    }

    /// A bit for each box that is neither too far away nor too small.
    #[inline(always)]
    pub fn worth_drawing<S: Simd>(&self, simd: S, cutoff: &RoundedCutoff) -> u64 {
        let mut groups = [0; GROUPS];
        for (bits, rows) in groups.iter_mut().zip(&self.0) {
            *bits = worth_drawing(simd, rows, cutoff);
        }
        word_of(groups)
    }

    /// The box around them all.
    pub fn union(&self) -> Bounds {
        let ([first, rest @ ..], mut union) = (&self.0, EMPTY);
        dispatch!(Level::new(), simd => for axis in 0..3 {
            let (mut low, mut high) = (first.row(simd, axis), first.row(simd, axis + 3));
            for rows in rest {
                low = low.min(rows.row(simd, axis));
                high = high.max(rows.row(simd, axis + 3));
            }
            (union[axis], union[axis + 3]) = (low.reduce_min(), high.reduce_max());
        });
        union
    }
}
