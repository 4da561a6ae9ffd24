//! What the kernel measures of each kind of bounds.

use fearless_simd::{f32x16, prelude::*};

use super::block::{Columns, Group};
use super::sieve::{HalfSpace, RoundedCutoff};

/// A group of one kind of bounds.
pub trait Rows: Columns {
    /// The greatest `normal · point` of each object.
    fn furthest<S: Simd>(&self, simd: S, plane: &HalfSpace) -> f32x16<S>;

    /// The squares of each object's distance from the eye and of its size.
    fn squared_distance_and_size<S: Simd>(&self, simd: S, cutoff: &RoundedCutoff)
    -> [f32x16<S>; 2];
}

/// Rows: `min`, then `max`.
pub type BoxRows = Group<6>;

impl Rows for BoxRows {
    /// Only the corner that is furthest in matters, and which one that is depends on the plane
    /// alone. Each step keeps order, so a box around others never scores below one of them.
    #[inline(always)]
    fn furthest<S: Simd>(&self, simd: S, plane: &HalfSpace) -> f32x16<S> {
        let [x, y, z] = plane.corner;
        dot(simd, self, [x as usize, y as usize + 1, z as usize + 2], plane.normal)
    }

    #[inline(always)]
    fn squared_distance_and_size<S: Simd>(
        &self,
        simd: S,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2] {
        let [mut distance, mut size] = [f32x16::splat(simd, 0.0); 2];
        for axis in 0..3 {
            let (low, high) = (self.row(simd, axis), self.row(simd, axis + 3));
            distance += squared_gap(cutoff, axis, low, high);
            size += (high - low) * (high - low);
        }
        [distance, size]
    }
}

/// Rows: the centre, then the radius.
pub type SphereRows = Group<4>;

impl Rows for SphereRows {
    #[inline(always)]
    fn furthest<S: Simd>(&self, simd: S, plane: &HalfSpace) -> f32x16<S> {
        furthest_of_ball(simd, self, plane)
    }

    #[inline(always)]
    fn squared_distance_and_size<S: Simd>(
        &self,
        simd: S,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2] {
        let mut to_center = f32x16::splat(simd, 0.0);
        for axis in 0..3 {
            let center = self.row(simd, axis);
            to_center += squared_gap(cutoff, axis, center, center);
        }
        let radius = self.row(simd, 3);
        let distance = (to_center.sqrt() - radius).max(0.0);
        [distance * distance, radius * radius * 4.0]
    }
}

/// Rows: the centre, a margin for rounding, then three half edges.
pub type PlacedRows = Group<13>;

/// The first row of each half edge.
const EDGES: [usize; 3] = [4, 7, 10];

impl Rows for PlacedRows {
    #[inline(always)]
    fn furthest<S: Simd>(&self, simd: S, plane: &HalfSpace) -> f32x16<S> {
        let mut sum = furthest_of_ball(simd, self, plane);
        for edge in EDGES {
            sum += dot(simd, self, [edge, edge + 1, edge + 2], plane.normal).abs();
        }
        sum
    }

    #[inline(always)]
    fn squared_distance_and_size<S: Simd>(
        &self,
        simd: S,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2] {
        let [mut distance, mut size] = [f32x16::splat(simd, 0.0); 2];
        for axis in 0..3 {
            let mut half_size = self.row(simd, 3);
            for edge in EDGES {
                half_size += self.row(simd, edge + axis).abs();
            }
            let center = self.row(simd, axis);
            distance += squared_gap(cutoff, axis, center - half_size, center + half_size);
            size += half_size * half_size * 4.0;
        }
        [distance, size]
    }
}

#[inline(always)]
fn dot<S: Simd, const ROWS: usize>(
    simd: S,
    group: &Group<ROWS>,
    [x, y, z]: [usize; 3],
    normal: [f32; 3],
) -> f32x16<S> {
    let sum = group.row(simd, x) * normal[0];
    let sum = group.row(simd, y).mul_add(normal[1], sum);
    group.row(simd, z).mul_add(normal[2], sum)
}

/// For a group whose first rows are a centre and a radius.
#[inline(always)]
fn furthest_of_ball<S: Simd, const ROWS: usize>(
    simd: S,
    group: &Group<ROWS>,
    plane: &HalfSpace,
) -> f32x16<S> {
    let mut sum = group.row(simd, 3);
    for axis in 0..3 {
        sum = group.row(simd, axis).mul_add(plane.normal[axis], sum);
    }
    sum
}

/// From the eye to the boxes between `low` and `high`, along one axis.
#[inline(always)]
fn squared_gap<S: Simd>(
    cutoff: &RoundedCutoff,
    axis: usize,
    low: f32x16<S>,
    high: f32x16<S>,
) -> f32x16<S> {
    let gap = (low - cutoff.eye[1][axis]).max(-high + cutoff.eye[0][axis]).max(0.0);
    gap * gap
}
