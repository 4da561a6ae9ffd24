//! How each kind of bounds goes into a block.
//!
//! Bounds grow on the way in by more than the kernel's rounding, so it needs no margin of its own.
//! Bounds with any number that is not finite become NaN, which the kernel keeps.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::PlacedBox;
use super::batch::{Run, Source, sift};
use super::kernel::{BoxRows, PlacedRows, Rows, Sieve, SphereRows};
use crate::geometry::{Aabb, Sphere};

/// Growth relative to a coordinate. Rounding the normal, the growth itself and three steps of a dot
/// product cost half of `f32::EPSILON` each.
const GROWTH: f32 = 4.0 * f32::EPSILON;

/// What a batch can hold: points ([`Vec3`]), [`Sphere`], [`Aabb`] or [`PlacedBox`].
pub trait CullShape: Shape {}

impl<T: Shape> CullShape for T {}

pub trait Shape: Copy + Default + Send + Sync {
    type Rows: Rows;

    /// Puts the bounds in one column.
    fn store(&self, block: &mut Self::Rows, column: usize);

    /// Copies one column to another.
    fn copy(from: &Self::Rows, from_column: usize, to: &mut Self::Rows, to_column: usize);

    /// Runs the kernel. This is not generic, so the kernel is compiled once, in this crate.
    fn sift(level: Level, source: Source<'_, Self>, sieves: &[Sieve], runs: &mut [Run]);
}

macro_rules! shape {
    ($shape:ty, $rows:ty, $column:ident) => {
        impl Shape for $shape {
            type Rows = $rows;

            #[inline(always)]
            fn store(&self, block: &mut Self::Rows, column: usize) {
                block.set_column(column, $column(self));
            }

            fn copy(from: &Self::Rows, from_column: usize, to: &mut Self::Rows, to_column: usize) {
                to.set_column(to_column, from.column(from_column));
            }

            fn sift(level: Level, source: Source<'_, Self>, sieves: &[Sieve], runs: &mut [Run]) {
                dispatch!(level, simd => sift(simd, source, sieves, runs));
            }
        }
    };
}

shape!(Vec3, SphereRows, point_column);
shape!(Sphere, SphereRows, sphere_column);
shape!(Aabb, BoxRows, box_column);
shape!(PlacedBox, PlacedRows, placed_column);

/// Zero for a finite number, and NaN for any other.
#[inline(always)]
fn poison(magnitude: f32) -> f32 {
    magnitude * 0.0
}

#[inline(always)]
fn point_column(point: &Vec3) -> [f32; 4] {
    sphere_column(&Sphere { center: *point, radius: 0.0 })
}

#[inline(always)]
fn sphere_column(&Sphere { center, radius }: &Sphere) -> [f32; 4] {
    let magnitude = center.abs().element_sum() + radius.abs();
    [center.x, center.y, center.z, radius.abs() + magnitude * GROWTH + poison(magnitude)]
}

#[inline(always)]
pub(super) fn box_column(&Aabb { min, max }: &Aabb) -> [f32; 6] {
    let magnitude = min.abs() + max.abs();
    let growth = magnitude * GROWTH + poison(magnitude.element_sum());
    let (low, high) = (min.min(max) - growth, min.max(max) + growth);
    [low.x, low.y, low.z, high.x, high.y, high.z]
}

#[inline(always)]
fn placed_column(&PlacedBox { aabb, world_from_local }: &PlacedBox) -> [f32; 13] {
    let (matrix, translation) = (world_from_local.matrix3, world_from_local.translation);
    let (middle, half_size) = ((aabb.min + aabb.max) * 0.5, (aabb.max - aabb.min) * 0.5);
    let center = matrix * middle + translation;
    let [a, b, c] =
        [matrix.x_axis * half_size.x, matrix.y_axis * half_size.y, matrix.z_axis * half_size.z];
    // The terms of the centre may cancel, so their own sizes bound the error, not its size.
    let stretch = matrix.abs().transpose_mul_vec3(Vec3::ONE);
    let magnitude = stretch.dot(middle.abs() + half_size.abs()) + translation.abs().element_sum();
    // Placing the box and summing its edges take as many roundings again as a plain box needs.
    let margin = magnitude * (2.0 * GROWTH) + poison(magnitude);
    [center.x, center.y, center.z, margin, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z]
}
