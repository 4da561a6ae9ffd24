use glam::DVec3;

use super::{DAabb, OrZero, Plane};

/// A half-line, for picking. Each `hit_` method returns the distance along it to the first hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Where it points; of unit length.
    pub direction: DVec3,
}

impl Ray {
    /// The ray from `origin` along `direction`, of any length. No direction at all means -Z.
    pub fn new(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into().normalize_or(DVec3::NEG_Z) }
    }

    /// The point at a distance along the ray.
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        (self.origin + (self.direction * distance).or_zero()).or_zero()
    }

    /// Meets a plane from either side; `None` when it runs along it or away from it.
    pub fn hit_plane(&self, plane: Plane) -> Option<f64> {
        let distance = -plane.height_of(self.origin) / plane.normal.dot(self.direction);
        (distance.is_finite() && distance >= 0.0).then_some(distance)
    }

    /// Meets a solid box: zero when the ray starts inside.
    pub fn hit_box(&self, aabb: impl Into<DAabb>) -> Option<f64> {
        let aabb = aabb.into();
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            let (low, high) =
                (aabb.min[axis] - self.origin[axis], aabb.max[axis] - self.origin[axis]);
            let speed = self.direction[axis];
            if speed == 0.0 && low <= 0.0 && high >= 0.0 {
                continue;
            }
            let (first, second) = (low / speed, high / speed);
            if first.is_nan() || second.is_nan() {
                return None;
            }
            enter = first.min(second).max(enter);
            leave = first.max(second).min(leave);
        }
        (enter <= leave && enter.is_finite()).then_some(enter)
    }

    /// Meets a solid sphere: zero when the ray starts inside.
    pub fn hit_sphere(&self, center: impl Into<DVec3>, radius: f64) -> Option<f64> {
        let to_center = center.into() - self.origin;
        let closest = to_center.dot(self.direction);
        let miss_squared = (to_center - self.direction * closest).length_squared();
        let half_chord = (radius * radius - miss_squared).sqrt();
        (closest + half_chord >= 0.0).then(|| (closest - half_chord).max(0.0))
    }

    /// Meets a triangle from either side.
    pub fn hit_triangle(&self, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let (a, b, c) = (a - self.origin, b - self.origin, c - self.origin);
        // The ray passes on the same side of all three edges exactly when it passes inside. Two
        // triangles compute the same number for an edge that they share, so no ray slips between.
        let sides =
            DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|n| n.dot(self.direction)));
        let inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
        let point = (a * sides.x + b * sides.y + c * sides.z) / sides.element_sum();
        let distance = point.dot(self.direction);
        (inside && distance.is_finite() && distance >= 0.0).then_some(distance)
    }
}
