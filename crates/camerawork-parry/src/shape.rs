//! Casting a sphere at one of parry's shapes.

use camerawork::glam::{DAffine3, DQuat};
use camerawork::{Contact, Obstacles, SphereCast};
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, ShapeCastOptions};
use parry3d::shape::{Ball, CompositeShape, Shape};

use crate::search::{first_contact, ours, theirs};

/// Anything of parry's that is made of parts, as obstacles: a `TriMesh`, a `Compound`, or rapier's
/// `QueryPipeline`, whose filter is the place to leave the player out.
#[derive(Debug)]
pub struct Composite<'a, S: ?Sized>(pub &'a S);

impl<S: CompositeShape + ?Sized> Obstacles for Composite<'_, S> {
    fn cast(&self, sphere: SphereCast) -> Contact {
        cast_parts(self.0, &Pose::IDENTITY, sphere)
    }
}

fn cast_parts(parts: &(impl CompositeShape + ?Sized), pose: &Pose, sphere: SphereCast) -> Contact {
    let rotation = DQuat::from_array(pose.rotation.to_array().map(f64::from)).normalize();
    let world_from_parts = DAffine3::from_rotation_translation(rotation, ours(pose.translation));
    first_contact(parts.bvh(), &world_from_parts.inverse(), sphere, |index| {
        let mut contact = Contact::Clear;
        parts.map_part_at(index, &mut |own_pose, part, _| {
            contact = cast_shape(part, &own_pose.map_or(*pose, |own| pose * own), sphere);
        });
        contact
    })
}

pub(crate) fn cast_shape(shape: &dyn Shape, pose: &Pose, sphere: SphereCast) -> Contact {
    if let Some(parts) = shape.as_composite_shape() {
        return cast_parts(parts, pose, sphere);
    }
    // From here on the sphere starts at the origin, where `f32` is at its best.
    let pose = Pose { translation: theirs(ours(pose.translation) - sphere.ray.origin), ..*pose };
    let (radius, length) = (sphere.radius as f32, sphere.length as f32);
    let direction = theirs(sphere.ray.direction);

    let nearest = shape.project_point(&pose, Vector::ZERO, false);
    let (towards, distance) = ours(nearest.point).normalize_and_length();
    if nearest.is_inside && distance > 0.0 {
        return Contact::Inside(towards * (distance + sphere.radius));
    } else if distance < sphere.radius {
        return Contact::Inside(towards * (distance - sphere.radius));
    }
    let hit = if radius <= 0.0 {
        shape.cast_ray(&pose, &query::Ray::new(Vector::ZERO, direction), length, true)
    } else if shape.is_convex() {
        approach(shape, &pose, nearest.point, direction, radius, length)
    } else {
        let (ball, options) =
            (Ball::new(radius), ShapeCastOptions::with_max_time_of_impact(length));
        query::cast_shapes(&pose, Vector::ZERO, shape, &Pose::IDENTITY, direction, &ball, options)
            .ok()
            .and_then(|hit| Some(hit?.time_of_impact))
    };
    hit.map_or(Contact::Clear, |distance| Contact::Hit(distance.into()))
}

/// How far a sphere goes before it touches a convex shape, of which `nearest` is the nearest point.
///
/// Each step goes up to the plane that touches the shape at that point, which is exact on a face
/// and never goes too far. A general shape cast stops anywhere within its tolerance, and a camera
/// that rests on its answer shivers.
fn approach(
    shape: &dyn Shape,
    pose: &Pose,
    mut nearest: Vector,
    direction: Vector,
    radius: f32,
    length: f32,
) -> Option<f32> {
    const MAX_STEPS: usize = 32;
    const TOUCHING: f32 = 1e-4;
    let mut travelled = 0.0;
    for _ in 0..MAX_STEPS {
        let (towards, distance) = (nearest - direction * travelled).normalize_and_length();
        let (gap, closing) = (distance - radius, towards.dot(direction));
        if gap <= radius * TOUCHING && (closing > 0.0 || travelled > 0.0) {
            break;
        }
        travelled += gap / closing;
        if !(closing > 0.0 && travelled <= length) {
            return None;
        }
        nearest = shape.project_point(pose, direction * travelled, true).point;
    }
    Some(travelled)
}
