//! A scene kept ready for culling and picking.

use std::ops::Range;

use camerawork::glam::{DAffine3, DVec3};
use camerawork::{Aabb, DAabb, Frustum, Ray};
use camerawork_files::{Alpha, Instance, Scene, Topology};

use super::crowds::{Crowds, Look, Visible};

/// Where a ray meets an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The index into the scene's instances.
    pub instance: usize,
    /// The place on it, in the world.
    pub point: DVec3,
}

/// A scene and the boxes of its instances, which are kept in step as the instances move.
#[derive(Debug)]
pub struct Scenery {
    scene: Scene,
    /// The boxes are `f32`, so they are measured from a point among them.
    origin: DVec3,
    boxes: Crowds,
    /// Around everywhere that anything has been.
    reach: DAabb,
    is_reach_fixed: bool,
    /// Covers the instances that the renderer has yet to hear of, if anything has changed.
    changed: Option<Range<usize>>,
    /// The meshes that the renderer has yet to upload again, with their materials.
    remade: Vec<usize>,
}

impl From<Scene> for Scenery {
    fn from(scene: Scene) -> Self {
        let reach = scene.bounds.unwrap_or_default();
        let (origin, boxes) = (reach.center(), Crowds::new(std::iter::empty()));
        let mut scenery = Self {
            scene,
            origin,
            boxes,
            reach,
            is_reach_fixed: false,
            changed: None,
            remade: Vec::new(),
        };
        scenery.boxes = Crowds::new((0..scenery.scene.instances.len()).map(|i| scenery.entry(i)));
        scenery
    }
}

impl Scenery {
    /// The scene as it now stands.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The centre and radius of a sphere around all that has been in it; one unit if that is nothing.
    pub fn sphere(&self) -> (DVec3, f64) {
        let radius = self.reach.half_size().length();
        (self.reach.center(), if radius > 0.0 { radius } else { 1.0 })
    }

    /// Keeps that sphere around a box, whatever strays outside it or is placed at the far plane.
    pub fn fix_reach(&mut self, reach: DAabb) {
        (self.reach, self.is_reach_fixed) = (reach, true);
    }

    /// The box around an instance, in the world.
    pub fn bounds_of(&self, index: usize) -> DAabb {
        let instance = &self.scene.instances[index];
        let bounds = DAabb::from(self.scene.meshes[instance.mesh].bounds);
        bounds.transformed(&instance.world_from_mesh)
    }

    /// Moves an instance.
    pub fn place(&mut self, index: usize, world_from_mesh: DAffine3) {
        if self.scene.instances[index].world_from_mesh != world_from_mesh {
            self.edit([index], |scene| scene.instances[index].world_from_mesh = world_from_mesh);
        }
    }

    /// Changes the scene's cameras, or the place or mesh of the instances in `moved`.
    pub fn edit(&mut self, moved: impl IntoIterator<Item = usize>, edit: impl FnOnce(&mut Scene)) {
        edit(&mut self.scene);
        for index in moved {
            let (aabb, look) = self.entry(index);
            self.boxes.set(index, aabb, look);
            self.note_change(index);
        }
    }

    /// Changes a mesh, its material or that material's images. Push its instances afresh after.
    pub fn remake(&mut self, mesh: usize, edit: impl FnOnce(&mut Scene)) {
        edit(&mut self.scene);
        self.remade.push(mesh);
    }

    /// Adds an instance of one of the scene's meshes.
    pub fn push(&mut self, instance: Instance) {
        let index = self.scene.instances.len();
        self.edit([index], |scene| scene.instances.push(instance));
    }

    /// Keeps only the first `count` instances: a demo drops what moves, and pushes it afresh.
    pub fn truncate(&mut self, count: usize) {
        (count..self.scene.instances.len()).for_each(|index| self.note_change(index));
        self.boxes.truncate(count);
        self.scene.instances.truncate(count);
    }

    /// Whether anything has moved since it was last drawn.
    pub fn has_changed(&self) -> bool {
        self.changed.is_some() || !self.remade.is_empty()
    }

    /// The meshes to upload again.
    pub(crate) fn take_remade(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.remade)
    }

    /// The instances to upload again.
    pub(crate) fn take_changes(&mut self) -> Range<usize> {
        let (changed, count) = (self.changed.take().unwrap_or(0..0), self.scene.instances.len());
        changed.start.min(count)..changed.end.min(count)
    }

    /// Lists the instances that a frustum may see, less some that are not `smallest` across.
    pub fn cull(&self, frustum: Frustum, smallest: f64, visible: &mut Visible) {
        self.boxes.cull(&frustum.relative_to(self.origin), smallest, visible);
    }

    /// The nearest triangle on a ray. Points and lines count as their box.
    pub fn pick(&self, ray: Ray) -> Option<Hit> {
        let among_boxes = Ray { origin: ray.origin - self.origin, ..ray };
        let picked = self.boxes.pick(among_boxes, |index| self.hit(index, ray))?;
        Some(Hit { instance: picked.object as usize, point: ray.at(picked.distance) })
    }

    fn note_change(&mut self, index: usize) {
        if !self.is_reach_fixed {
            self.reach = self.reach.union(self.bounds_of(index));
        }
        let before = self.changed.take().unwrap_or(index..index);
        self.changed = Some(before.start.min(index)..before.end.max(index + 1));
    }

    fn hit(&self, index: usize, ray: Ray) -> Option<f64> {
        let instance = &self.scene.instances[index];
        let (mesh, transform) = (&self.scene.meshes[instance.mesh], &instance.world_from_mesh);
        let to_box = ray.hit_box(self.bounds_of(index))?;
        if mesh.topology != Topology::Triangles {
            return (to_box > 0.0).then_some(to_box);
        }
        // A back face that is not drawn must not be picked: one sees into a room through it.
        let double_sided = self.scene.materials[mesh.material].double_sided;
        let winding = transform.matrix3.determinant().signum();
        let drawn = |&[a, b, c]: &[DVec3; 3]| {
            double_sided || (b - a).cross(c - a).dot(ray.direction) * winding < 0.0
        };
        let corner = |index: u32| transform.transform_point3(mesh.positions[index as usize].into());
        let triangles = mesh.indices.as_chunks().0.iter().map(|triangle| triangle.map(corner));
        triangles.filter(drawn).filter_map(|corners| ray.hit_triangle(corners)).reduce(f64::min)
    }

    /// An instance's box, and its look unless it is blended and so drawn in an order of its own.
    fn entry(&self, index: usize) -> (Aabb, Option<Look>) {
        let look = Look::of(&self.scene.instances[index]);
        let alpha = self.scene.materials[self.scene.meshes[look.mesh].material].alpha;
        let aabb = self.bounds_of(index).translated(-self.origin).as_aabb();
        (aabb, (alpha != Alpha::Blend).then_some(look))
    }
}
