//! Casting a sphere at one of parry's shapes.

use camerawork::glam::{DAffine3, DQuat, DVec3};
use camerawork::{Contact, Obstacles, SphereCast};
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, ShapeCastOptions};
use parry3d::shape::{Ball, CompositeShape, Shape};

use crate::search::{FURTHEST, checked, first_contact, ours, theirs};

/// Anything of parry's that is made of parts, as obstacles: a `TriMesh`, a `Compound`, or rapier's
/// `QueryPipeline`, whose filter is the place to leave out the player and sensors.
#[derive(Debug)]
pub struct Composite<'a, S: ?Sized>(pub &'a S);

impl<S: CompositeShape + ?Sized> Obstacles for Composite<'_, S> {
    fn cast(&self, sphere: SphereCast) -> Contact {
        checked(sphere, |sphere| cast_parts(self.0, &Pose::IDENTITY, sphere))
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
    if !is_in_reach(shape, &pose) {
        return Contact::Clear;
    }
    let (radius, length) = (sphere.radius as f32, sphere.length as f32);
    let direction = theirs(sphere.ray.direction);
    let sweep = Sweep { direction, radius, length };

    let nearest = shape.project_point(&pose, Vector::ZERO, false);
    let (towards, distance) = ours(nearest.point).normalize_and_length();
    if !nearest.point.is_finite() {
        return Contact::Clear;
    } else if distance < sphere.radius * f64::from(TOUCHING) {
        return Contact::Inside(normal_at_origin(shape, &pose) * sphere.radius);
    } else if nearest.is_inside && distance > 0.0 {
        return Contact::Inside(towards * (distance + sphere.radius));
    } else if distance < sphere.radius {
        return Contact::Inside(towards * (distance - sphere.radius));
    }
    let hit = if radius <= 0.0 {
        shape.cast_ray(&pose, &query::Ray::new(Vector::ZERO, direction), length, true)
    } else if shape.is_convex() {
        sweep.approach(shape, &pose, nearest.point)
    } else if let Some(field) = shape.as_heightfield() {
        sweep.through(field, &pose)
    } else if let Some(voxels) = shape.as_voxels() {
        sweep.through(voxels, &pose)
    } else {
        let (ball, options) =
            (Ball::new(radius), ShapeCastOptions::with_max_time_of_impact(length));
        query::cast_shapes(&pose, Vector::ZERO, shape, &Pose::IDENTITY, direction, &ball, options)
            .ok()
            .and_then(|hit| Some(hit?.time_of_impact))
    };
    hit.map_or(Contact::Clear, |distance| Contact::Hit(distance.into()))
}

/// parry may panic at a convex shape that is not.
fn is_in_reach(shape: &dyn Shape, pose: &Pose) -> bool {
    let is_near = |vector| ours(vector).length_squared() <= FURTHEST * FURTHEST;
    let has_size = |_| is_near(shape.compute_local_aabb().extents());
    is_near(pose.translation)
        && pose.rotation.is_normalized()
        && shape.as_support_map().is_none_or(has_size)
}

/// The way out for a centre that lies on the surface, as a character's feet do; zero if unknown.
fn normal_at_origin(shape: &dyn Shape, pose: &Pose) -> DVec3 {
    let (on_surface, feature) =
        shape.project_local_point_and_get_feature(pose.inverse_transform_point(Vector::ZERO));
    let normal = shape.feature_normal_at_point(on_surface.subshape, feature, on_surface.point);
    normal.map_or(DVec3::ZERO, |normal| ours(pose.rotation * normal).normalize_or_zero())
}

/// A gap of this share of the radius counts as none.
const TOUCHING: f32 = 1e-4;

/// A sphere that starts at the origin, clear of the shape that it is moved towards.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub direction: Vector,
    pub radius: f32,
    pub length: f32,
}

impl Sweep {
    /// How far it goes before it touches a convex shape, of which `nearest` is the nearest point.
    ///
    /// Each step goes up to the plane that touches the shape at that point, which is exact on a
    /// face and never goes too far. A general shape cast stops anywhere within its tolerance, and a
    /// camera that rests on its answer shivers.
    pub fn approach(self, shape: &dyn Shape, pose: &Pose, mut nearest: Vector) -> Option<f32> {
        const MAX_STEPS: usize = 32;
        let Self { direction, radius, length } = self;
        let mut travelled = 0.0;
        for _ in 0..MAX_STEPS {
            if !nearest.is_finite() {
                return None;
            }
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
}
