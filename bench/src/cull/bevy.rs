//! Bevy's culling, on the same objects and cameras.

use std::hint::black_box;

use bevy_camera::primitives::{Aabb, Frustum, Sphere};
use bevy_math::primitives::ViewFrustum;
use bevy_math::{Affine3A, Mat4};
use camerawork::{PlacedBox, View};

use crate::harness::Case;

/// A kind of bounds that Bevy has too.
pub trait InBevy {
    type Bounds: 'static;

    fn in_bevy(&self) -> Self::Bounds;
    fn test(frustum: &Frustum, bounds: &Self::Bounds) -> bool;
}

impl InBevy for camerawork::Aabb {
    type Bounds = Aabb;

    fn in_bevy(&self) -> Aabb {
        Aabb::from_min_max(self.min.to_array().into(), self.max.to_array().into())
    }

    #[inline(always)]
    fn test(frustum: &Frustum, aabb: &Aabb) -> bool {
        frustum.intersects_obb_identity(aabb)
    }
}

impl InBevy for camerawork::Sphere {
    type Bounds = Sphere;

    fn in_bevy(&self) -> Sphere {
        Sphere { center: self.center.to_array().into(), radius: self.radius }
    }

    #[inline(always)]
    fn test(frustum: &Frustum, sphere: &Sphere) -> bool {
        frustum.intersects_sphere(sphere, true)
    }
}

impl InBevy for PlacedBox {
    type Bounds = (Aabb, Affine3A);

    fn in_bevy(&self) -> Self::Bounds {
        (self.aabb.in_bevy(), Affine3A::from_cols_array(&self.world_from_local.to_cols_array()))
    }

    #[inline(always)]
    fn test(frustum: &Frustum, (aabb, world_from_local): &Self::Bounds) -> bool {
        frustum.intersects_obb(aabb, world_from_local, true, true)
    }
}

/// Adds Bevy's loop to a case, after checking that it finds what we do.
pub fn add_peer<'a, T>(case: Case<'a>, objects: &[T], views: &[View]) -> Case<'a>
where
    T: InBevy + camerawork::CullShape,
{
    let bounds: Vec<_> = objects.iter().map(T::in_bevy).collect();
    let frusta: Vec<_> = views.iter().map(frustum).collect();
    let (mut visible, mut ours) = (Vec::with_capacity(objects.len()), Vec::new());
    list::<T>(&frusta[0], &bounds, &mut visible);
    views[0].frustum().cull(objects, &mut ours);
    super::assert_alike("Bevy", visible.len(), ours.len());
    case.peer("Bevy", move || {
        for frustum in black_box(&frusta) {
            list::<T>(frustum, black_box(&bounds), black_box(&mut visible));
        }
    })
}

fn frustum(view: &View) -> Frustum {
    let matrix = Mat4::from_cols_array(&view.clip_from_world().to_cols_array());
    Frustum(ViewFrustum::from_clip_from_world(&matrix))
}

fn list<T: InBevy>(frustum: &Frustum, objects: &[T::Bounds], visible: &mut Vec<u32>) {
    visible.clear();
    for (number, bounds) in (0..).zip(objects) {
        if T::test(frustum, bounds) {
            visible.push(number);
        }
    }
}
