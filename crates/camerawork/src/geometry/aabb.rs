use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::OrZero;

/// An axis-aligned box in `f32`, as batches hold it. [`DAabb`] is the one to compute with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Aabb {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// The box between two opposite corners, given in either order.
    #[inline]
    pub fn new(a: impl Into<Vec3>, b: impl Into<Vec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box that reaches `half_size` to each side of `center`.
    #[inline]
    pub fn centered(center: impl Into<Vec3>, half_size: impl Into<Vec3>) -> Self {
        let (center, half_size) = (center.into(), half_size.into());
        Self::new(center - half_size, center + half_size)
    }
}

/// An axis-aligned box in `f64`: a scene's bounds, a volume, a thing to frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DAabb {
    /// The corner with the lowest coordinates.
    pub min: DVec3,
    /// The corner with the highest coordinates.
    pub max: DVec3,
}

impl DAabb {
    /// The box between two opposite corners, given in either order.
    pub fn new(a: impl Into<DVec3>, b: impl Into<DVec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box that reaches `half_size` to each side of `center`.
    pub fn centered(center: impl Into<DVec3>, half_size: impl Into<DVec3>) -> Self {
        let (center, half_size) = (center.into(), half_size.into());
        Self::new(center - half_size, center + half_size)
    }

    /// The smallest box that holds every point that has no NaN, or `None` when there is none.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points
            .into_iter()
            .filter(|point| !point.is_nan())
            .map(|point| Self { min: point, max: point })
            .reduce(Self::union)
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The point in the middle.
    pub fn center(&self) -> DVec3 {
        self.min.midpoint(self.max).or_zero()
    }

    /// The distance from the middle to the faces, along each axis.
    pub fn half_size(&self) -> DVec3 {
        ((self.max - self.min) * 0.5).or_zero()
    }

    /// Whether none of its numbers is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// The eight corners. Bits 0, 1 and 2 of the index choose `max` for x, y and z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            DVec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), self.max, self.min)
        })
    }

    /// Whether the point is inside or on a face.
    pub fn contains(&self, point: impl Into<DVec3>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// The same box, moved. An offset that is not finite is ignored.
    #[must_use]
    pub fn translated(self, offset: impl Into<DVec3>) -> Self {
        let offset = offset.into();
        if offset.is_finite() {
            Self { min: self.min + offset, max: self.max + offset }
        } else {
            self
        }
    }

    /// The smallest axis-aligned box that holds this one after a transform; all of space, if either
    /// is not finite.
    #[must_use]
    pub fn transformed(self, transform: &DAffine3) -> Self {
        let reach = DMat3::abs(&transform.matrix3) * self.half_size();
        let center = transform.transform_point3(self.center());
        if self.is_finite() && (center + reach).is_finite() {
            Self::centered(center, reach)
        } else {
            Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY }
        }
    }

    /// With a middle and a size, though a side is open, that is, infinitely far. `None` for a NaN.
    #[inline]
    pub(crate) fn closed(self) -> Option<Self> {
        /// Past the edge of any world, and near enough to leave the other side right to a millionth.
        const OPEN: f64 = 4e9;
        let Self { min, max } = self;
        if self.is_finite() {
            return Some(self);
        }
        let closed = Self {
            min: DVec3::select(min.cmpeq(DVec3::NEG_INFINITY), max.min(DVec3::ZERO) - OPEN, min),
            max: DVec3::select(max.cmpeq(DVec3::INFINITY), min.max(DVec3::ZERO) + OPEN, max),
        };
        closed.is_finite().then_some(closed)
    }

    /// The box in `f32`, rounded outwards so that it still holds all that this one does.
    pub fn as_aabb(&self) -> Aabb {
        let round_down = |exact: f64| {
            let nearest = exact as f32;
            if f64::from(nearest) > exact { nearest.next_down() } else { nearest }
        };
        Aabb {
            min: self.min.to_array().map(round_down).into(),
            max: self.max.to_array().map(|exact| -round_down(-exact)).into(),
        }
    }
}

impl From<Aabb> for DAabb {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self { min: aabb.min.into(), max: aabb.max.into() }
    }
}
