//! Other crates' trees, each walked in the quickest way that its interface allows.
//!
//! None has a frustum query. They share one that tests four planes at a time, and that lists a
//! subtree with no more tests once it is all in view.

use bvh::bounding_hierarchy::BHShape;
use camerawork::glam::{Vec3, Vec4};
use camerawork::{Aabb, Frustum, Ray};
use obvhs::BvhBuildParams;
use parry3d::partitioning::{BvhBuildStrategy, TraversalAction};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Outside,
    Crossing,
    Inside,
}

/// Two groups of planes, each as its x, y, z and offset.
pub struct Planes([[Vec4; 4]; 2]);

impl Planes {
    pub fn new(frustum: &Frustum) -> Self {
        let planes = frustum.shader_planes();
        Self([[0, 1, 2, 3], [4, 5, 4, 5]].map(|group| {
            [0, 1, 2, 3].map(|number| Vec4::from(group.map(|plane| planes[plane][number])))
        }))
    }

    #[inline(always)]
    fn side(&self, min: [f32; 3], max: [f32; 3]) -> Side {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let (center, half) = ((min + max) * 0.5, (max - min) * 0.5);
        let (mut furthest, mut nearest) = (Vec4::MAX, Vec4::MAX);
        for [x, y, z, offset] in self.0 {
            let distance = x * center.x + y * center.y + z * center.z + offset;
            let reach = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
            (furthest, nearest) = (furthest.min(distance + reach), nearest.min(distance - reach));
        }
        match (furthest.cmplt(Vec4::ZERO).any(), nearest.cmplt(Vec4::ZERO).any()) {
            (true, _) => Side::Outside,
            (_, true) => Side::Crossing,
            _ => Side::Inside,
        }
    }
}

/// Adds the visible objects to a list.
pub trait Tree {
    fn cull(&self, planes: &Planes, visible: &mut Vec<u32>);
}

fn in_f32(ray: Ray) -> [[f32; 3]; 2] {
    [ray.origin, ray.direction].map(|vector| vector.as_vec3().into())
}

pub struct Parry(pub parry3d::partitioning::Bvh);

impl Parry {
    pub fn aabb(aabb: &Aabb) -> parry3d::bounding_volume::Aabb {
        parry3d::bounding_volume::Aabb::new(aabb.min.to_array().into(), aabb.max.to_array().into())
    }

    pub fn new(boxes: &[Aabb], strategy: BvhBuildStrategy) -> Self {
        Self(parry3d::partitioning::Bvh::from_iter(
            strategy,
            boxes.iter().map(Self::aabb).enumerate(),
        ))
    }

    pub fn pick(&self, ray: Ray) -> Option<u32> {
        let [origin, direction] = in_f32(ray);
        let ray = parry3d::query::Ray::new(origin.into(), direction.into());
        let to_box = |object, reach| Some(self.0.leaf_node(object)?.cast_ray(&ray, reach));
        self.0.cast_ray(&ray, f32::MAX, to_box).map(|hit| hit.0)
    }
}

impl Tree for Parry {
    fn cull(&self, planes: &Planes, visible: &mut Vec<u32>) {
        self.0.traverse_indexed(None, |node, index| {
            match (planes.side(node.mins().into(), node.maxs().into()), node.leaf_data()) {
                (Side::Outside, _) => {}
                (_, Some(object)) => visible.push(object),
                (Side::Crossing, None) => return TraversalAction::Continue,
                (Side::Inside, None) => self.0.traverse_indexed(Some(index), |node, _| {
                    visible.extend(node.leaf_data());
                    TraversalAction::Continue
                }),
            }
            TraversalAction::Prune
        });
    }
}

pub struct Obvhs {
    pub tree: obvhs::bvh2::Bvh2,
    /// The boxes in the order of the leaves, for a tree with several in a leaf.
    boxes: Vec<obvhs::aabb::Aabb>,
}

impl Obvhs {
    pub fn aabb(aabb: &Aabb) -> obvhs::aabb::Aabb {
        obvhs::aabb::Aabb::new(aabb.min.to_array().into(), aabb.max.to_array().into())
    }

    /// The tree that is quickest to build, with one box in a leaf.
    pub fn quick_to_build(boxes: &[obvhs::aabb::Aabb]) -> Self {
        let settings = BvhBuildParams::fastest_build();
        let tree = obvhs::ploc::PlocBuilder::with_capacity(boxes.len()).build(
            settings.ploc_search_distance,
            boxes,
            (0..boxes.len() as u32).collect(),
            settings.sort_precision,
            settings.search_depth_threshold,
        );
        Self { tree, boxes: Vec::new() }
    }

    /// A tree that is quick to walk: about `leaf_size` boxes in a leaf, and nodes in walking order.
    pub fn quick_to_walk(boxes: &[Aabb], leaf_size: u32) -> Self {
        let boxes: Vec<_> = boxes.iter().map(Self::aabb).collect();
        let settings = BvhBuildParams {
            max_prims_per_leaf: leaf_size,
            // So high that leaves are always filled.
            collapse_traversal_cost: 1e3,
            ..BvhBuildParams::fast_build()
        };
        let mut tree = obvhs::bvh2::builder::build_bvh2(&boxes, settings, &mut Default::default());
        tree.reorder_in_stack_traversal_order();
        let boxes = tree.primitive_indices.iter().map(|&object| boxes[object as usize]).collect();
        Self { tree, boxes }
    }

    pub fn pick(&self, ray: Ray) -> Option<u32> {
        let [origin, direction] = in_f32(ray);
        let ray = obvhs::ray::Ray::new_inf(origin.into(), direction.into());
        let mut hit = obvhs::ray::RayHit::none();
        self.tree
            .ray_traverse(ray, &mut hit, |ray, leaf| self.boxes[leaf].intersect_ray(ray))
            .then(|| self.tree.primitive_indices[hit.primitive_id as usize])
    }

    fn visit(&self, node: usize, planes: Option<&Planes>, visible: &mut Vec<u32>) {
        let side = |aabb: &obvhs::aabb::Aabb, planes: &Planes| {
            planes.side(aabb.min.into(), aabb.max.into())
        };
        let node = &self.tree.nodes[node];
        let planes = match planes.map(|planes| side(node.aabb(), planes)) {
            Some(Side::Outside) => return,
            Some(Side::Crossing) => planes,
            _ => None,
        };
        let first = node.first_index as usize;
        if !node.is_leaf() {
            self.visit(first, planes, visible);
            return self.visit(first + 1, planes, visible);
        }
        let objects = &self.tree.primitive_indices[first..][..node.prim_count as usize];
        let Some(planes) = planes else { return visible.extend_from_slice(objects) };
        for (&object, aabb) in objects.iter().zip(&self.boxes[first..]) {
            if side(aabb, planes) != Side::Outside {
                visible.push(object);
            }
        }
    }
}

impl Tree for Obvhs {
    fn cull(&self, planes: &Planes, visible: &mut Vec<u32>) {
        self.visit(0, Some(planes), visible);
    }
}

pub struct Bvh(bvh::bvh::Bvh<f32, 3>);

struct BvhShape(bvh::aabb::Aabb<f32, 3>, usize);

impl bvh::aabb::Bounded<f32, 3> for BvhShape {
    fn aabb(&self) -> bvh::aabb::Aabb<f32, 3> {
        self.0
    }
}

impl BHShape<f32, 3> for BvhShape {
    fn set_bh_node_index(&mut self, node: usize) {
        self.1 = node;
    }

    fn bh_node_index(&self) -> usize {
        self.1
    }
}

impl Bvh {
    pub fn new(boxes: &[Aabb]) -> Self {
        let shape = |aabb: &Aabb| {
            let (min, max) = (aabb.min.to_array(), aabb.max.to_array());
            BvhShape(bvh::aabb::Aabb::with_bounds(min.into(), max.into()), 0)
        };
        Self(bvh::bvh::Bvh::build(&mut boxes.iter().map(shape).collect::<Vec<_>>()))
    }

    fn visit(&self, node: usize, planes: Option<&Planes>, visible: &mut Vec<u32>) {
        use bvh::bvh::BvhNode::{Leaf, Node};
        match &self.0.nodes[node] {
            Leaf { shape_index, .. } => visible.push(*shape_index as u32),
            Node { child_l_index, child_l_aabb, child_r_index, child_r_aabb, .. } => {
                for (&child, aabb) in [(child_l_index, child_l_aabb), (child_r_index, child_r_aabb)]
                {
                    match planes.map(|planes| planes.side(aabb.min.into(), aabb.max.into())) {
                        Some(Side::Outside) => {}
                        Some(Side::Crossing) => self.visit(child, planes, visible),
                        _ => self.visit(child, None, visible),
                    }
                }
            }
        }
    }
}

impl Tree for Bvh {
    fn cull(&self, planes: &Planes, visible: &mut Vec<u32>) {
        self.visit(0, Some(planes), visible);
    }
}
