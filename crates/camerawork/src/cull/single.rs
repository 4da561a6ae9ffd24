//! Tests of one object at a time, in `f64`.

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::frustum::Cutoff;
use super::{Frustum, PlacedBox};
use crate::geometry::{Aabb, DAabb, Sphere};

/// Covers the rounding of a handful of `f64` operations, relative to their operands.
pub(super) const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// The bounds of one object: a point ([`Vec3`], [`DVec3`]), a [`Sphere`], a box ([`Aabb`],
/// [`DAabb`]) or a placed box ([`PlacedBox`], or a pair of a [`DAabb`] and a [`DAffine3`]).
pub trait BoundingVolume: Measure {}

impl<T: Measure> BoundingVolume for T {}

/// A box with any three edges, grown by a radius: every [`BoundingVolume`] is one.
pub struct Solid {
    pub center: DVec3,
    /// From the middle to three faces, as columns.
    pub half_edges: DMat3,
    pub radius: f64,
}

pub trait Measure {
    fn solid(&self) -> Solid;

    /// How far it reaches from its middle along a unit direction.
    #[inline]
    fn reach(&self, direction: DVec3) -> f64 {
        self.solid().half_edges.transpose_mul_vec3(direction).abs().element_sum()
    }

    /// Half the size of the axis-aligned box around it, less its radius.
    #[inline]
    fn half_size(&self) -> DVec3 {
        self.solid().half_edges.abs() * DVec3::ONE
    }

    #[inline]
    fn is_finite(&self) -> bool {
        let Solid { center, radius, .. } = self.solid();
        ((center.abs() + self.half_size()).element_sum() + radius).is_finite()
    }

    /// The longest way across. For a placed box, that of the axis-aligned box around it.
    #[inline]
    fn size(&self) -> f64 {
        2.0 * (self.half_size().length() + self.solid().radius)
    }

    /// From a point to its nearest point. For a placed box, to the axis-aligned box around it.
    #[inline]
    fn distance(&self, point: DVec3) -> f64 {
        let Solid { center, radius, .. } = self.solid();
        let gap = ((center - point).abs() - self.half_size()).max(DVec3::ZERO);
        (gap.length() - radius).max(0.0)
    }
}

/// Writes [`Measure`] for a shape with no turn, where the general formulas would multiply by zero.
macro_rules! measure_upright {
    ($shape:ty, |$it:ident| $parts:expr) => {
        impl Measure for $shape {
            #[inline]
            fn solid(&self) -> Solid {
                let $it = *self;
                let (center, half_size, radius): (DVec3, DVec3, f64) = $parts;
                Solid { center, half_edges: DMat3::from_diagonal(half_size), radius: radius.abs() }
            }

            #[inline]
            fn reach(&self, direction: DVec3) -> f64 {
                self.half_size().dot(direction.abs()) + self.solid().radius
            }

            #[inline]
            fn half_size(&self) -> DVec3 {
                self.solid().half_edges.diagonal().abs()
            }
        }
    };
}

measure_upright!(DVec3, |point| (point, DVec3::ZERO, 0.0));
measure_upright!(Vec3, |point| (point.into(), DVec3::ZERO, 0.0));
measure_upright!(Sphere, |sphere| (sphere.center.into(), DVec3::ZERO, sphere.radius.into()));
measure_upright!(DAabb, |aabb| parts_of(aabb));
measure_upright!(Aabb, |aabb| parts_of(aabb.into()));

/// Unlike `DAabb::center` and `half_size`, it keeps a NaN, by which bad bounds count as visible.
#[inline(always)]
fn parts_of(DAabb { min, max }: DAabb) -> (DVec3, DVec3, f64) {
    (min.midpoint(max), (max - min) * 0.5, 0.0)
}

impl Measure for (DAabb, DAffine3) {
    #[inline]
    fn solid(&self) -> Solid {
        let ((center, half_size, _), world_from_local) = (parts_of(self.0), &self.1);
        Solid {
            center: world_from_local.transform_point3(center),
            half_edges: world_from_local.matrix3.mul_diagonal_scale(half_size),
            radius: 0.0,
        }
    }
}

impl Measure for PlacedBox {
    #[inline]
    fn solid(&self) -> Solid {
        self.in_f64().solid()
    }
}

impl Frustum {
    /// Whether one object may be visible: whether it reaches to the front of every plane.
    ///
    /// A large object beside an edge of the frustum can pass without being in view;
    /// [`sees_exactly`](Self::sees_exactly) tells those apart.
    #[inline]
    pub fn sees(&self, bounds: impl BoundingVolume) -> bool {
        let center = bounds.solid().center - self.eye;
        // Bounds that are not finite make this NaN or infinite, and so are behind no plane.
        let slack = self.slack(&bounds);
        let mut behind_a_plane = false;
        for plane in &self.six_planes() {
            behind_a_plane |= plane.height_of(center) + bounds.reach(plane.normal) < -slack;
        }
        !(behind_a_plane || self.cuts_off(&bounds) && bounds.is_finite())
    }

    /// Whether all of one object is in view. Bounds that are NaN or infinite never are.
    #[inline]
    pub fn contains(&self, bounds: impl BoundingVolume) -> bool {
        let center = bounds.solid().center - self.eye;
        bounds.is_finite()
            && self
                .planes_from_eye()
                .all(|plane| plane.height_of(center) >= bounds.reach(plane.normal))
            && !self.cuts_off(&bounds)
    }

    /// The most that rounding can change a distance from these bounds to a plane.
    #[inline]
    pub(super) fn slack(&self, bounds: &impl Measure) -> f64 {
        let Solid { center, radius, .. } = bounds.solid();
        ROUNDING * ((center.abs() + bounds.half_size() + self.eye.abs()).element_sum() + radius)
    }

    #[inline]
    pub(super) fn cuts_off(&self, bounds: &impl Measure) -> bool {
        let Cutoff { max_distance, min_size, min_size_per_distance } = self.cutoff;
        self.cutoff != Cutoff::NONE && {
            let (distance, size) = (bounds.distance(self.eye), bounds.size());
            distance > max_distance || size < min_size + min_size_per_distance * distance
        }
    }
}
