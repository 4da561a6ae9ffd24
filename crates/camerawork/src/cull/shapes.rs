//! How each kind of bounds goes into a block.
//!
//! Bounds grow on the way in by more than the kernel's rounding, so it needs no margin of its own.
//! Those with a number that is not finite grow by infinity or NaN, and the kernel keeps both.

use std::hint::black_box;

use fearless_simd::{Level, Simd, dispatch};
use glam::{Affine3, Vec3};

use super::PlacedBox;
use super::batch::{Run, Source};
use super::block::{Columns, Group, LANES};
use super::rows::{BoxRows, PlacedRows, Rows, SphereRows};
use super::sieve::Sieve;
use super::stream::sift;
use crate::geometry::{Aabb, Sphere};

/// Growth relative to a coordinate. Rounding the normal, the growth itself and three steps of a dot
/// product cost half of `f32::EPSILON` each.
const GROWTH: f32 = 4.0 * f32::EPSILON;

/// What a batch can hold: points ([`Vec3`]), [`Sphere`], [`Aabb`] or [`PlacedBox`].
pub trait CullShape: Shape {}

impl<T: Shape> CullShape for T {}

pub trait Shape: Copy + Default + Send + Sync {
    type Rows: Rows;

    /// The bounds as the kernel reads them.
    fn column(&self) -> <Self::Rows as Columns>::Column;

    /// Fills a group. With a fixed count, the compiler vectorises the whole of this loop.
    #[inline(always)]
    fn lay_out<S: Simd>(_: S, objects: &[Self; LANES], group: &mut Self::Rows) {
        for (lane, object) in (0..LANES).zip(objects) {
            group.set_column(lane, object.column());
        }
    }

    /// Runs the kernel. This is not generic, so the kernel is compiled once, in this crate.
    fn sift(level: Level, source: Source<'_, Self>, sieves: &[Sieve], runs: &mut [Run]);
}

macro_rules! shape {
    ($shape:ty, $rows:ty, $column:ident $(, $lay_out:item)?) => {
        impl Shape for $shape {
            type Rows = $rows;

            #[inline(always)]
            fn column(&self) -> <$rows as Columns>::Column {
                $column(self)
            }

            $($lay_out)?

            fn sift(level: Level, source: Source<'_, Self>, sieves: &[Sieve], runs: &mut [Run]) {
                dispatch!(level, simd => sift(simd, source, sieves, runs));
            }
        }
    };
}

shape!(Vec3, SphereRows, point_column);
shape!(Sphere, SphereRows, sphere_column);
shape!(Aabb, BoxRows, box_column);
shape!(
    PlacedBox,
    PlacedRows,
    placed_column,
    // Left to itself, the compiler would fetch the numbers of so large a shape one by one.
    #[inline(always)]
    fn lay_out<S: Simd>(simd: S, objects: &[Self; LANES], group: &mut PlacedRows) {
        let mut columns = [[0.0; 18]; LANES];
        for (column, Self { aabb, world_from_local }) in columns.iter_mut().zip(objects) {
            aabb.min.write_to_slice(column);
            aabb.max.write_to_slice(&mut column[3..]);
            world_from_local.write_cols_to_slice(&mut column[6..]);
        }
        let numbers = Group::transposed(simd, black_box(&columns));
        for lane in 0..LANES {
            let [a, b, c, x, y, z, transform @ ..] = numbers.column(lane);
            let aabb = Aabb { min: Vec3::new(a, b, c), max: Vec3::new(x, y, z) };
            let object = Self { aabb, world_from_local: Affine3::from_cols_array(&transform) };
            group.set_column(lane, object.column());
        }
    }
);

#[inline(always)]
fn point_column(point: &Vec3) -> [f32; 4] {
    sphere_column(&Sphere { center: *point, radius: 0.0 })
}

#[inline(always)]
fn sphere_column(&Sphere { center, radius }: &Sphere) -> [f32; 4] {
    let magnitude = center.abs().element_sum() + radius.abs();
    [center.x, center.y, center.z, radius.abs() + magnitude * GROWTH]
}

#[inline(always)]
pub(super) fn box_column(&Aabb { min, max }: &Aabb) -> [f32; 6] {
    let growth = (min.abs() + max.abs()) * GROWTH;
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
    let margin = magnitude * (2.0 * GROWTH);
    [center.x, center.y, center.z, margin, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z]
}
