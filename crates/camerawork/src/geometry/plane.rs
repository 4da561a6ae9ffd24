use glam::DVec3;

use super::OrZero;

/// A plane with a front and a back: the points where `normal.dot(point) + offset` is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plane {
    /// Points to the front, and has unit length.
    pub normal: DVec3,
    /// How far in front of the plane the origin lies.
    pub offset: f64,
}

impl Plane {
    /// The plane through `point` that faces along `normal`. A normal with no direction means +Y.
    pub fn through(point: impl Into<DVec3>, normal: impl Into<DVec3>) -> Self {
        let normal = normal.into().normalize_or(DVec3::Y);
        Self { normal, offset: -normal.dot(point.into()) }
    }

    /// How far in front of the plane a point lies; negative behind it.
    #[inline]
    pub fn distance(&self, point: impl Into<DVec3>) -> f64 {
        self.height_of(point.into()).or_zero()
    }

    /// Like [`Plane::distance`], but NaN where there is no answer, which fails every comparison.
    #[inline]
    pub(crate) fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The same plane, moved.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<DVec3>) -> Self {
        Self { offset: (self.offset - self.normal.dot(offset.into())).or_zero(), ..self }
    }
}
