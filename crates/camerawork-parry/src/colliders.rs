use std::sync::Arc;

use camerawork::glam::{DAffine3, DVec3, Vec3};
use camerawork::{Contact, DAabb, Obstacles, Ray, SphereCast};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::shape::{SharedShape, Triangle};

use crate::search::{FURTHEST, checked, first_contact, ours, theirs};
use crate::shape::cast_shape;

/// Triangles to collide with from either side. Collect it once; its clones share them.
///
/// A triangle that is not finite, or that has no area, is left out.
#[derive(Clone, Debug)]
pub struct ColliderMesh(Arc<(Vec<[Vec3; 3]>, Bvh)>);

impl<Corner: Into<Vec3>> FromIterator<[Corner; 3]> for ColliderMesh {
    fn from_iter<I: IntoIterator<Item = [Corner; 3]>>(triangles: I) -> Self {
        let has_area = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(DVec3::from);
            (b - a).cross(c - a).length_squared().is_normal()
        };
        let triangles: Vec<_> =
            triangles.into_iter().map(|corners| corners.map(Into::into)).filter(has_area).collect();
        let tree =
            tree_of(triangles.iter().filter_map(|corners| DAabb::around(corners.map(DVec3::from))));
        Self(Arc::new((triangles, tree)))
    }
}

/// A shape or a mesh, placed in the world.
#[derive(Clone, Debug)]
pub struct Collider(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Shape(SharedShape, Pose),
    Mesh { mesh: ColliderMesh, world_from_mesh: DAffine3, mesh_from_world: DAffine3 },
}

impl Collider {
    /// Any of parry's shapes. A convex one is solid: a camera inside it is pushed out.
    pub fn shape(shape: SharedShape, pose: Pose) -> Self {
        Self(Kind::Shape(shape, pose))
    }

    /// A mesh under any transform, which may scale, shear or mirror it. No triangle is copied.
    pub fn mesh(mesh: &ColliderMesh, world_from_mesh: DAffine3) -> Self {
        let DAffine3 { matrix3, translation } = world_from_mesh;
        if matrix3.determinant() == 0.0 {
            // Squashed flat, it has no inverse, so its triangles are squashed instead.
            let squashed = |corners: &[Vec3; 3]| corners.map(|at| matrix3.as_mat3() * at);
            let flat = mesh.0.0.iter().map(squashed).collect();
            return Self::mesh(&flat, DAffine3::from_translation(translation));
        }
        let mesh_from_world = world_from_mesh.inverse();
        Self(Kind::Mesh { mesh: mesh.clone(), world_from_mesh, mesh_from_world })
    }

    fn bounds(&self) -> Option<DAabb> {
        let exact = |aabb: Aabb| DAabb { min: ours(aabb.mins), max: ours(aabb.maxs) };
        match &self.0 {
            Kind::Shape(shape, pose) => Some(exact(shape.compute_aabb(pose))),
            Kind::Mesh { mesh, world_from_mesh, .. } => (!mesh.0.0.is_empty())
                .then(|| exact(mesh.0.1.root_aabb()).transformed(world_from_mesh)),
        }
    }

    fn meet(&self, sphere: SphereCast) -> Contact {
        match &self.0 {
            Kind::Shape(shape, pose) => cast_shape(shape.as_ref(), pose, sphere),
            Kind::Mesh { mesh, world_from_mesh, mesh_from_world } => {
                let (triangles, tree) = &*mesh.0;
                let from_origin =
                    SphereCast { ray: Ray { origin: DVec3::ZERO, ..sphere.ray }, ..sphere };
                first_contact(tree, mesh_from_world, sphere, |index| {
                    let corners = triangles[index as usize]
                        .map(|at| world_from_mesh.transform_point3(at.into()) - sphere.ray.origin);
                    if sphere.radius <= 0.0 {
                        let hit = from_origin.ray.hit_triangle(corners);
                        return hit
                            .filter(|&at| at <= sphere.length)
                            .map_or(Contact::Clear, Contact::Hit);
                    }
                    let [a, b, c] = corners.map(theirs);
                    cast_shape(&Triangle::new(a, b, c), &Pose::IDENTITY, from_origin)
                })
            }
        }
    }
}

impl Obstacles for Collider {
    fn cast(&self, sphere: SphereCast) -> Contact {
        checked(sphere, |sphere| self.meet(sphere))
    }
}

/// A level that stands still, collected from its [`Collider`]s. A cast costs the log of their number.
#[derive(Clone, Debug, Default)]
pub struct Colliders {
    colliders: Vec<Collider>,
    tree: Bvh,
}

impl FromIterator<Collider> for Colliders {
    fn from_iter<I: IntoIterator<Item = Collider>>(colliders: I) -> Self {
        let bounded = |collider: Collider| {
            let bounds = collider.bounds().filter(|bounds| bounds.min.cmple(bounds.max).all())?;
            Some((collider, bounds))
        };
        let (colliders, boxes): (_, Vec<_>) = colliders.into_iter().filter_map(bounded).unzip();
        Self { colliders, tree: tree_of(boxes.into_iter()) }
    }
}

impl Obstacles for Colliders {
    fn cast(&self, sphere: SphereCast) -> Contact {
        checked(sphere, |sphere| {
            first_contact(&self.tree, &DAffine3::IDENTITY, sphere, |index| {
                self.colliders[index as usize].meet(sphere)
            })
        })
    }
}

/// A tree whose leaves are the indices of these boxes.
fn tree_of(boxes: impl Iterator<Item = DAabb>) -> Bvh {
    // A half-space has no end.
    let end = DVec3::splat(FURTHEST);
    let leaves = boxes.enumerate().map(|(index, DAabb { min, max })| {
        let [min, max] = [min, max].map(|corner| corner.clamp(-end, end));
        let rounded = DAabb::from(DAabb { min, max }.as_aabb());
        (index, Aabb::new(theirs(rounded.min), theirs(rounded.max)))
    });
    Bvh::from_iter(BvhBuildStrategy::Binned, leaves)
}
