//! The test that has no false positives.

use glam::{DVec3, DVec4, Vec4Swizzles};

use super::single::Solid;
use super::{BoundingVolume, Frustum};
use crate::geometry::Plane;

impl Frustum {
    /// Whether any part of one object is in view, with no false positives beside the frustum's edges.
    ///
    /// Worth its cost for large objects, and for selecting. It is quick for an object that is all in
    /// view or behind one plane, and tries up to a hundred more planes for the others.
    pub fn sees_exactly(&self, bounds: impl BoundingVolume) -> bool {
        if !bounds.is_finite() {
            return true;
        }
        let Solid { center, half_edges, radius } = bounds.solid();
        let slack = self.slack(&bounds);
        // Only the planes that cut through the object can still keep it out.
        let mut cutting = [Plane { normal: DVec3::ZERO, offset: 0.0 }; 6];
        let mut count = 0;
        for Plane { normal, offset } in self.planes_from_eye() {
            let offset = offset + normal.dot(center - self.eye) + slack;
            let reach = bounds.reach(normal);
            if offset < -reach {
                return false;
            }
            if offset < reach {
                cutting[count] = Plane { normal, offset };
                count += 1;
            }
        }
        let touches = if radius > 0.0 {
            reaches_ball(&cutting[..count], radius, slack)
        } else {
            let in_box_space = cutting
                .map(|plane| half_edges.transpose_mul_vec3(plane.normal).extend(plane.offset));
            !separates_cube(&in_box_space[..count])
        };
        touches && !self.cuts_off(&bounds)
    }
}

/// Whether no point of the cube from -1 to 1 is in front of all the planes.
///
/// What is in front of several planes is also in front of any sum of them with positive weights. If
/// there is no such point, some sum has the whole cube behind it: either of two planes, weighted to
/// run along one axis, or of three, weighted to run along two. Rounding in the weights does no
/// harm, and the region need not be bounded.
fn separates_cube(planes: &[DVec4]) -> bool {
    let cube_is_behind = |plane: DVec4| plane.w + plane.xyz().abs().element_sum() < 0.0;
    pairs(planes).any(|(a, b, rest)| {
        (0..3).any(|axis| {
            cube_is_behind(a * b[axis].abs() + b * a[axis].abs())
                || rest.iter().any(|&c| {
                    let column = |axis: usize| DVec3::new(a[axis % 3], b[axis % 3], c[axis % 3]);
                    let weights = column(axis + 1).cross(column(axis + 2)).abs();
                    cube_is_behind(a * weights.x + b * weights.y + c * weights.z)
                })
        })
    })
}

/// Whether some point within `radius` of zero is in front of all the planes.
///
/// The nearest such point is zero itself, or the point nearest to zero on one, two or three planes.
fn reaches_ball(planes: &[Plane], radius: f64, slack: f64) -> bool {
    // Solving for a point on several planes loses digits when they are nearly parallel.
    let tolerance = slack + radius * 1e-9;
    let fits = |point: DVec3| {
        point.length() <= radius && planes.iter().all(|plane| plane.height_of(point) >= -tolerance)
    };
    let meeting = |a: Plane, b: Plane, c: Plane| {
        let sum = b.normal.cross(c.normal) * a.offset
            + c.normal.cross(a.normal) * b.offset
            + a.normal.cross(b.normal) * c.offset;
        -sum / a.normal.dot(b.normal.cross(c.normal))
    };
    fits(DVec3::ZERO)
        || planes.iter().any(|plane| fits(plane.normal * -plane.offset))
        || pairs(planes).any(|(a, b, rest)| {
            let across = Plane { normal: a.normal.cross(b.normal), offset: 0.0 };
            fits(meeting(a, b, across)) || rest.iter().any(|&c| fits(meeting(a, b, c)))
        })
}

/// Every two items, with those that come after both.
fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T, &[T])> {
    (0..items.len()).flat_map(move |second| {
        items[..second].iter().map(move |&first| (first, items[second], &items[second + 1..]))
    })
}
