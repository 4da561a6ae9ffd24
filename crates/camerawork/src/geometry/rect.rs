use glam::DVec2;

use super::OrZero;

/// An axis-aligned rectangle: of pixels, or of a 2D world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The corner with the lowest coordinates; on screen, the top left.
    pub min: DVec2,
    /// The corner with the highest coordinates.
    pub max: DVec2,
}

impl Rect {
    /// The rectangle between two opposite corners, given in either order.
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The rectangle that reaches `half_size` to each side of `center`.
    #[inline]
    pub fn centered(center: impl Into<DVec2>, half_size: impl Into<DVec2>) -> Self {
        let (center, half_size) = (center.into(), half_size.into().abs());
        Self { min: center - half_size, max: center + half_size }
    }

    /// The point in the middle.
    #[inline]
    pub fn center(&self) -> DVec2 {
        self.min.midpoint(self.max).or_zero()
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> DVec2 {
        (self.max - self.min).or_zero()
    }

    /// The point at a fraction of the way from `min` to `max`, along each axis.
    #[inline]
    pub fn at(&self, fraction: impl Into<DVec2>) -> DVec2 {
        (self.min + self.size() * fraction.into()).or_zero()
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}
