//! The one culling kernel: a block of bounds against a frustum, on any instruction set.
//!
//! It drops an object only when a comparison is true, which it never is with NaN. Rounding is
//! covered by the bounds, which were grown when they were put in the block.

use fearless_simd::{f32x16, mask32x16, prelude::*};
use glam::DVec3;

use super::Frustum;
use super::block::{Block, GROUPS, LANES};
use super::frustum::Cutoff;
use super::single::ROUNDING;
use crate::geometry::DAabb;

/// The points where `normal · point` is not below `limit`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HalfSpace {
    pub normal: [f32; 3],
    pub limit: f32,
    /// For each axis, whether a box's `max` is further in than its `min`.
    pub rising: [bool; 3],
}

impl HalfSpace {
    /// Makes the kernel test the corner that is least far in, to find boxes that are partly behind.
    #[inline(always)]
    pub fn for_nearest_corner(self) -> Self {
        let [x, y, z] = self.rising;
        Self { rising: [!x, !y, !z], ..self }
    }
}

/// A [`Cutoff`] in `f32`, rounded so as to keep more.
#[derive(Clone, Copy, Debug)]
pub struct RoundedCutoff {
    /// The eye lies between these.
    pub eye: [[f32; 3]; 2],
    pub max_squared_distance: f32,
    pub min_size: f32,
    pub min_size_per_distance: f32,
}

/// A frustum in the form that the kernel reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sieve {
    half_spaces: [HalfSpace; 6],
    count: usize,
    pub cutoff: Option<RoundedCutoff>,
}

impl Sieve {
    #[inline]
    pub fn new(frustum: &Frustum) -> Self {
        let mut sieve = Self::default();
        let eye = frustum.eye;
        let eye_slack = eye.abs().element_sum() * ROUNDING + f64::from(f32::MIN_POSITIVE);
        for (half_space, plane) in sieve.half_spaces.iter_mut().zip(frustum.planes_from_eye()) {
            let limit = plane.normal.dot(eye) - plane.offset;
            let slack = limit.abs() * f64::from(f32::EPSILON) + eye_slack;
            *half_space = HalfSpace {
                normal: plane.normal.as_vec3().into(),
                limit: (limit - slack) as f32,
                rising: plane.normal.cmpge(DVec3::ZERO).into(),
            };
            sieve.count += 1;
        }
        if frustum.cutoff != Cutoff::NONE {
            sieve.cutoff = Some(RoundedCutoff::new(eye, frustum.cutoff));
        }
        sieve
    }

    #[inline(always)]
    pub fn half_spaces(&self) -> &[HalfSpace] {
        &self.half_spaces[..self.count]
    }
}

impl RoundedCutoff {
    fn new(eye: DVec3, cutoff: Cutoff) -> Self {
        // Covers the dozen roundings in a squared distance.
        const GENEROUS: f64 = 1.0 + 16.0 * f32::EPSILON as f64;
        let eye = DAabb { min: eye, max: eye }.as_aabb();
        Self {
            eye: [eye.min.into(), eye.max.into()],
            max_squared_distance: (cutoff.max_distance.powi(2) * GENEROUS) as f32,
            min_size: (cutoff.min_size / GENEROUS) as f32,
            min_size_per_distance: (cutoff.min_size_per_distance / GENEROUS) as f32,
        }
    }

    /// The squared distance from the eye to the boxes between `low` and `high`, along one axis.
    #[inline(always)]
    fn gap<S: Simd>(&self, axis: usize, low: f32x16<S>, high: f32x16<S>) -> f32x16<S> {
        let gap = (low - self.eye[1][axis]).max(-high + self.eye[0][axis]).max(0.0);
        gap * gap
    }
}

/// A block of one kind of bounds.
pub trait Rows: Copy + Default + std::fmt::Debug + Send + Sync {
    /// The greatest `normal · point` of each object in a group.
    fn furthest<S: Simd>(&self, simd: S, group: usize, plane: &HalfSpace) -> f32x16<S>;

    /// The squared distance from the eye and the squared size of each object in a group.
    fn distance_and_size<S: Simd>(
        &self,
        simd: S,
        group: usize,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2];

    /// A bit for each object that may be visible.
    #[inline(always)]
    fn visible<S: Simd>(&self, simd: S, sieve: &Sieve) -> u64 {
        let in_view = !self.behind(simd, sieve.half_spaces());
        match &sieve.cutoff {
            Some(cutoff) if in_view != 0 => in_view & !self.cut_off(simd, cutoff),
            _ => in_view,
        }
    }

    /// A bit for each object that is all behind one of the planes.
    #[inline(always)]
    fn behind<S: Simd>(&self, simd: S, planes: &[HalfSpace]) -> u64 {
        // With the planes in the outer loop, only one plane needs registers at a time.
        let mut behind = [mask32x16::splat(simd, false); GROUPS];
        for plane in planes {
            for (group, behind) in behind.iter_mut().enumerate() {
                *behind |= self.furthest(simd, group, plane).simd_lt(plane.limit);
            }
        }
        let mut word = 0;
        for (group, behind) in behind.iter().enumerate() {
            word |= behind.to_bitmask() << (group * LANES);
        }
        word
    }

    /// A bit for each object that is too far away or too small.
    #[inline(always)]
    fn cut_off<S: Simd>(&self, simd: S, cutoff: &RoundedCutoff) -> u64 {
        let mut word = 0;
        for group in 0..GROUPS {
            let [distance, size] = self.distance_and_size(simd, group, cutoff);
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
fn dot<S: Simd, const ROWS: usize>(
    simd: S,
    block: &Block<ROWS>,
    group: usize,
    [x, y, z]: [usize; 3],
    normal: [f32; 3],
) -> f32x16<S> {
    let sum = block.load(simd, x, group) * normal[0];
    let sum = block.load(simd, y, group).mul_add(normal[1], sum);
    block.load(simd, z, group).mul_add(normal[2], sum)
}

/// Rows: `min`, then `max`.
pub type BoxRows = Block<6>;

impl Rows for BoxRows {
    /// Only the corner that is furthest in matters, and which one that is depends on the plane
    /// alone. Each step keeps order, so a box around others never scores below one of them.
    #[inline(always)]
    fn furthest<S: Simd>(&self, simd: S, group: usize, plane: &HalfSpace) -> f32x16<S> {
        let row = |axis: usize| axis + 3 * usize::from(plane.rising[axis]);
        dot(simd, self, group, [row(0), row(1), row(2)], plane.normal)
    }

    #[inline(always)]
    fn distance_and_size<S: Simd>(
        &self,
        simd: S,
        group: usize,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2] {
        let [mut distance, mut size] = [f32x16::splat(simd, 0.0); 2];
        for axis in 0..3 {
            let (low, high) = (self.load(simd, axis, group), self.load(simd, axis + 3, group));
            distance += cutoff.gap(axis, low, high);
            size += (high - low) * (high - low);
        }
        [distance, size]
    }
}

/// Rows: the centre, then the radius.
pub type SphereRows = Block<4>;

impl Rows for SphereRows {
    #[inline(always)]
    fn furthest<S: Simd>(&self, simd: S, group: usize, plane: &HalfSpace) -> f32x16<S> {
        let mut sum = self.load(simd, 3, group);
        for axis in 0..3 {
            sum = self.load(simd, axis, group).mul_add(plane.normal[axis], sum);
        }
        sum
    }

    #[inline(always)]
    fn distance_and_size<S: Simd>(
        &self,
        simd: S,
        group: usize,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2] {
        let mut to_center = f32x16::splat(simd, 0.0);
        for axis in 0..3 {
            let center = self.load(simd, axis, group);
            to_center += cutoff.gap(axis, center, center);
        }
        let radius = self.load(simd, 3, group);
        let distance = (to_center.sqrt() - radius).max(0.0);
        [distance * distance, radius * radius * 4.0]
    }
}

/// Rows: the centre, a margin for rounding, then three half edges.
pub type PlacedRows = Block<13>;

impl Rows for PlacedRows {
    #[inline(always)]
    fn furthest<S: Simd>(&self, simd: S, group: usize, plane: &HalfSpace) -> f32x16<S> {
        let mut sum = self.load(simd, 3, group);
        for axis in 0..3 {
            sum = self.load(simd, axis, group).mul_add(plane.normal[axis], sum);
        }
        for edge in [4, 7, 10] {
            sum += dot(simd, self, group, [edge, edge + 1, edge + 2], plane.normal).abs();
        }
        sum
    }

    #[inline(always)]
    fn distance_and_size<S: Simd>(
        &self,
        simd: S,
        group: usize,
        cutoff: &RoundedCutoff,
    ) -> [f32x16<S>; 2] {
        let [mut distance, mut size] = [f32x16::splat(simd, 0.0); 2];
        for axis in 0..3 {
            let mut half_size = self.load(simd, 3, group);
            for edge in [4, 7, 10] {
                half_size += self.load(simd, edge + axis, group).abs();
            }
            let center = self.load(simd, axis, group);
            distance += cutoff.gap(axis, center - half_size, center + half_size);
            size += half_size * half_size * 4.0;
        }
        [distance, size]
    }
}
