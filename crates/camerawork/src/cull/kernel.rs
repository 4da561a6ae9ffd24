//! The one culling kernel: a group of bounds against a frustum, on any instruction set.
//!
//! It drops an object only when a comparison is true, which it never is with NaN. Rounding is
//! covered by the bounds, which were grown when they were put in the group.

use fearless_simd::{f32x16, mask32x16, prelude::*};

use super::rows::Rows;
use super::sieve::{HalfSpace, RoundedCutoff};

/// How far each object reaches along the normal of each plane.
#[inline(always)]
pub fn reaches<S: Simd, const N: usize>(
    simd: S,
    rows: &impl Rows,
    planes: &[HalfSpace; N],
) -> [f32x16<S>; N] {
    let mut reaches = [f32x16::splat(simd, 0.0); N];
    for (reach, plane) in reaches.iter_mut().zip(planes) {
        *reach = rows.furthest(simd, plane);
    }
    reaches
}

/// A bit for each object that [`reaches`] to the front of all the planes.
#[inline(always)]
pub fn in_front<S: Simd, const N: usize>(
    simd: S,
    reaches: &[f32x16<S>; N],
    planes: &[HalfSpace; N],
) -> u16 {
    let mut behind = mask32x16::splat(simd, false);
    for (reach, plane) in reaches.iter().zip(planes) {
        behind |= reach.simd_lt(plane.limit);
    }
    !(behind.to_bitmask() as u16)
}

/// A bit for each object that is neither too far away nor too small.
#[inline(always)]
pub fn worth_drawing<S: Simd>(simd: S, rows: &impl Rows, cutoff: &RoundedCutoff) -> u16 {
    let [distance, size] = rows.squared_distance_and_size(simd, cutoff);
    // A square that overflowed, or bad bounds, must not drop anything.
    let measured = (distance + size).simd_lt(f32::INFINITY);
    let smallest = distance.sqrt() * cutoff.min_size_per_distance + cutoff.min_size;
    let dropped = distance.simd_gt(cutoff.max_squared_distance) | size.simd_lt(smallest * smallest);
    !((dropped & measured).to_bitmask() as u16)
}
