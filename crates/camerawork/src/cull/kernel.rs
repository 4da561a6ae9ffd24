//! The one culling kernel: a block of bounds against a frustum, on any instruction set.
//!
//! It drops an object only when a comparison is true, which it never is with NaN. Rounding is
//! covered by the bounds, which were grown when they were put in the block.

use fearless_simd::{f32x16, mask32x16, prelude::*};

use super::block::{Block, GROUPS, LANES};
use super::rows::Rows;
use super::sieve::{HalfSpace, PLANES, RoundedCutoff, Sieve};

impl<R: Rows> Block<R> {
    /// A bit for each object that reaches to the front of all the planes.
    #[inline(always)]
    pub fn in_front<S: Simd, const N: usize>(&self, simd: S, planes: &[HalfSpace; N]) -> u64 {
        let mut word = 0;
        for (group, rows) in self.0.iter().enumerate() {
            word |= kept(planes, furthest(simd, rows, planes), simd) << (group * LANES);
        }
        word
    }

    /// Does [`in_front`](Self::in_front) for sieves whose planes face the same ways, as those of
    /// shadow cascades or two eyes do. They share all the work but the comparisons.
    #[inline(always)]
    pub fn in_front_of_each<S: Simd>(&self, simd: S, sieves: &[Sieve], mut found: impl FnMut(u64)) {
        let mut reaches = [[f32x16::splat(simd, 0.0); PLANES]; GROUPS];
        for (reach, rows) in reaches.iter_mut().zip(&self.0) {
            *reach = furthest(simd, rows, &sieves[0].planes);
        }
        for sieve in sieves {
            let mut word = 0;
            for (group, &reach) in reaches.iter().enumerate() {
                word |= kept(&sieve.planes, reach, simd) << (group * LANES);
            }
            found(word);
        }
    }

    /// A bit for each object that is too far away or too small.
    #[inline(always)]
    pub fn cut_off<S: Simd>(&self, simd: S, cutoff: &RoundedCutoff) -> u64 {
        let mut word = 0;
        for (group, rows) in self.0.iter().enumerate() {
            let [distance, size] = rows.squared_distance_and_size(simd, cutoff);
            // A square that overflowed, or bad bounds, must not drop anything.
            let measured = (distance + size).simd_lt(f32::INFINITY);
            let smallest = distance.sqrt() * cutoff.min_size_per_distance + cutoff.min_size;
            let dropped =
                distance.simd_gt(cutoff.max_squared_distance) | size.simd_lt(smallest * smallest);
            word |= (dropped & measured).to_bitmask() << (group * LANES);
        }
        word
    }
}

#[inline(always)]
fn furthest<S: Simd, const N: usize>(
    simd: S,
    rows: &impl Rows,
    planes: &[HalfSpace; N],
) -> [f32x16<S>; N] {
    let mut furthest = [f32x16::splat(simd, 0.0); N];
    for (furthest, plane) in furthest.iter_mut().zip(planes) {
        *furthest = rows.furthest(simd, plane);
    }
    furthest
}

/// A bit for each object whose furthest point is behind none of the planes.
#[inline(always)]
fn kept<S: Simd, const N: usize>(
    planes: &[HalfSpace; N],
    furthest: [f32x16<S>; N],
    simd: S,
) -> u64 {
    let mut behind = mask32x16::splat(simd, false);
    for (plane, furthest) in planes.iter().zip(&furthest) {
        behind |= furthest.simd_lt(plane.limit);
    }
    (!behind).to_bitmask()
}
