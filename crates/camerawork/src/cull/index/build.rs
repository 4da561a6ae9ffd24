//! Building the whole tree at once, by halving the objects along their widest axis.

use glam::Vec3;

use super::boxes::Bounds;
use super::tree::Tree;
use crate::cull::shapes::box_column;
use crate::geometry::Aabb;

/// Children in a new node. The rest is room for objects that move in.
const FILL: usize = 60;

/// Enough items to tell which axis is the widest.
const SAMPLES: usize = 32;

/// Something to sort by place.
#[derive(Clone, Copy)]
pub struct Item {
    center: [f32; 3],
    pub number: u32,
}

impl Item {
    #[inline]
    pub fn new(number: u32, bounds: &Bounds) -> Self {
        Self { center: [0, 1, 2].map(|axis| bounds[axis] * 0.5 + bounds[axis + 3] * 0.5), number }
    }
}

/// Parts the items along their widest axis, with `count` of them on the low side.
pub fn divide(items: &mut [Item], count: usize) -> (&mut [Item], &mut [Item]) {
    let samples = items.iter().step_by(items.len().div_ceil(SAMPLES));
    let (low, high) = samples.fold((Vec3::MAX, Vec3::MIN), |(low, high), item| {
        (low.min(item.center.into()), high.max(item.center.into()))
    });
    let axis = (high - low).max_position();
    items.select_nth_unstable_by(count, |a, b| {
        // Centres are finite, and this plain comparison is quicker than `total_cmp`.
        let (a, b) = (a.center[axis], b.center[axis]);
        if a < b { std::cmp::Ordering::Less } else { (a > b).cmp(&false) }
    });
    items.split_at_mut(count)
}

impl Tree {
    /// Fills an empty tree. An item's number is its position in `boxes`.
    pub fn build(&mut self, items: &mut [Item], boxes: &[Aabb]) {
        if items.is_empty() {
            return;
        }
        let height = (items.len() - 1).max(1).ilog(FILL) as u8;
        // Uneven shares leave some nodes short of `FILL`, by under one part in sixteen of the whole.
        let nodes = items.len() / FILL + items.len() / (16 * FILL) + 4;
        self.nodes.reserve(nodes);
        self.bounds.reserve(nodes);
        self.children.reserve(nodes);
        self.root = Some(self.build_node(height, items, boxes));
    }

    fn build_node(&mut self, height: u8, items: &mut [Item], boxes: &[Aabb]) -> usize {
        let node = self.new_node(height);
        if height == 0 {
            // Reading all the boxes first lets their cache misses overlap.
            let mut gathered = [Aabb::default(); FILL];
            for (aabb, item) in gathered.iter_mut().zip(&*items) {
                *aabb = boxes[item.number as usize];
            }
            for (aabb, item) in gathered.iter().zip(&*items) {
                self.push(node, item.number, box_column(aabb));
            }
        } else {
            self.build_children(node, items.len().div_ceil(FILL.pow(height.into())), items, boxes);
        }
        node
    }

    fn build_children(&mut self, node: usize, count: usize, items: &mut [Item], boxes: &[Aabb]) {
        if count == 1 {
            let child = self.build_node(self.nodes[node].height - 1, items, boxes);
            self.push(node, child as u32, self.union(child));
        } else {
            let share = items.len() as u64 * (count / 2) as u64 / count as u64;
            let (low, high) = divide(items, share as usize);
            self.build_children(node, count / 2, low, boxes);
            self.build_children(node, count - count / 2, high, boxes);
        }
    }
}
