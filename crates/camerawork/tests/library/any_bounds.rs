//! Many objects of each shape, and what a plain `f64` loop over their corners makes of them.

use camerawork::glam::{Affine3A, DAffine3, DVec3, Mat3, Vec3};
use camerawork::{Aabb, BoundingVolume, CullShape, DAabb, Frustum, PlacedBox, Sphere};
use proptest::prelude::*;

use crate::any_view::seeded;

/// For tests in which each case has thousands of objects.
pub fn few(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, max_shrink_iters: 0, ..seeded() }
}

/// Numbers from a seed, far quicker than a strategy for each.
pub struct Dice(pub u64);

impl Dice {
    /// From 0 to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.unit() * end as f64) as usize
    }

    pub fn point(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.unit() as f32 * 2.0 - 1.0)) * reach
    }

    /// Objects round the origin: mostly small, and a few as large as a view.
    pub fn scatter<T: Shape>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.object()).collect()
    }

    pub fn object<T: Shape>(&mut self) -> T {
        let (center, size) = (self.point(60.0), 30.0 * self.unit().powi(6) as f32);
        T::around(center, size, self)
    }
}

pub trait Shape: CullShape + BoundingVolume + std::fmt::Debug {
    fn around(center: Vec3, size: f32, dice: &mut Dice) -> Self;

    /// It is all that lies within a radius of the hull of some points.
    fn hull(&self) -> (Vec<DVec3>, f64);

    /// How far it reaches past the plane that it is most behind; negative when all behind one.
    fn margin(&self, frustum: &Frustum) -> f64 {
        let (points, radius) = self.hull();
        let reaches = frustum.planes().map(|plane| {
            points.iter().map(|&point| plane.distance(point)).fold(f64::MIN, f64::max)
        });
        reaches.fold(f64::MAX, f64::min) + radius
    }
}

impl Shape for Vec3 {
    fn around(center: Vec3, _: f32, _: &mut Dice) -> Self {
        center
    }

    fn hull(&self) -> (Vec<DVec3>, f64) {
        (vec![self.as_dvec3()], 0.0)
    }
}

impl Shape for Sphere {
    fn around(center: Vec3, size: f32, _: &mut Dice) -> Self {
        Self::new(center, size)
    }

    fn hull(&self) -> (Vec<DVec3>, f64) {
        (vec![self.center.as_dvec3()], self.radius.into())
    }
}

impl Shape for Aabb {
    fn around(center: Vec3, size: f32, dice: &mut Dice) -> Self {
        Self::centered(center, dice.point(size))
    }

    fn hull(&self) -> (Vec<DVec3>, f64) {
        (DAabb::from(*self).corners().into(), 0.0)
    }
}

impl Shape for PlacedBox {
    /// Turned, sheared and perhaps mirrored, with a box that is off its own origin.
    fn around(center: Vec3, size: f32, dice: &mut Dice) -> Self {
        let matrix = Mat3::from_cols(dice.point(1.0), dice.point(1.0), dice.point(1.0));
        let middle = dice.point(10.0);
        let transform = Affine3A::from_mat3_translation(matrix, center - matrix * middle);
        Self::new(Aabb::around(middle, size, dice), transform)
    }

    fn hull(&self) -> (Vec<DVec3>, f64) {
        let transform =
            DAffine3::from_cols_array(&self.world_from_local.to_cols_array().map(f64::from));
        (self.aabb.hull().0.into_iter().map(|at| transform.transform_point3(at)).collect(), 0.0)
    }
}

/// The numbers of the objects that culling keeps, rising.
pub fn culled(frustum: &Frustum, objects: &(impl camerawork::Cullable + ?Sized)) -> Vec<u32> {
    let mut visible = Vec::new();
    frustum.cull(objects, &mut visible);
    visible.sort_unstable();
    visible
}
