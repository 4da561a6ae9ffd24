//! Finding the first contact among the leaves of a tree of boxes.

use std::cell::Cell;

use camerawork::glam::{DAffine3, DVec3};
use camerawork::{Contact, DAabb, Ray, SphereCast};
use parry3d::math::Vector;
use parry3d::partitioning::Bvh;

/// parry has its own version of glam.
pub(crate) fn ours(vector: Vector) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

pub(crate) fn theirs(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

/// Past this, the products of three lengths that parry works with overflow an `f32`.
pub(crate) const FURTHEST: f64 = 1e12;

/// Runs `cast` on the sphere, with its numbers brought to where parry can work with them.
pub(crate) fn checked(sphere: SphereCast, cast: impl FnOnce(SphereCast) -> Contact) -> Contact {
    let SphereCast { ray: Ray { origin, direction }, radius, length } = sphere;
    let [radius, length] = [radius, length].map(|size| size.clamp(0.0, FURTHEST));
    if !(origin + direction + radius + length).is_finite() {
        return Contact::Clear;
    }
    // With no direction it goes nowhere, and can still start inside something.
    let length = if direction == DVec3::ZERO { 0.0 } else { length };
    match cast(SphereCast { ray: Ray::new(origin, direction), radius, length }) {
        Contact::Hit(distance) if distance.is_nan() => Contact::Clear,
        Contact::Inside(push) if !push.is_finite() => Contact::Clear,
        contact => contact,
    }
}

/// The deepest overlap, or else the nearest hit, of what `cast_leaf` says for the leaves on the way.
///
/// `tree_from_world` may scale and shear. It takes the sphere's path to where the tree's boxes are.
pub(crate) fn first_contact(
    tree: &Bvh,
    tree_from_world: &DAffine3,
    sphere: SphereCast,
    cast_leaf: impl Fn(u32) -> Contact,
) -> Contact {
    // Not of unit length, so that distances along it are still the world's.
    let direction = tree_from_world.transform_vector3(sphere.ray.direction);
    let ray = Ray { origin: tree_from_world.transform_point3(sphere.ray.origin), direction };
    let rows = tree_from_world.matrix3.transpose();
    let reach = DVec3::from([rows.x_axis, rows.y_axis, rows.z_axis].map(DVec3::length));
    let reach = reach * sphere.radius;
    if !(ray.origin + direction + reach).is_finite() {
        return Contact::Clear;
    }
    let first = Cell::new((f32::INFINITY, Contact::Clear));
    tree.find_best(
        (sphere.length as f32).next_up(),
        |node, _| {
            let bounds = DAabb { min: ours(node.mins()) - reach, max: ours(node.maxs()) + reach };
            match ray.hit_box(bounds) {
                Some(0.0) => f32::MIN,
                Some(distance) => distance as f32,
                None => f32::INFINITY,
            }
        },
        |leaf, _| {
            let contact = cast_leaf(leaf);
            let order = match contact {
                Contact::Inside(push) if !push.is_finite() => return None,
                Contact::Inside(push) => -(push.length() as f32) - f32::MIN_POSITIVE,
                Contact::Hit(distance) => distance as f32,
                Contact::Clear => return None,
            };
            if order < first.get().0 {
                first.set((order, contact));
            }
            Some(order)
        },
    );
    first.get().1
}
