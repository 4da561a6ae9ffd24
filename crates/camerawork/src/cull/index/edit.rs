//! Changing the tree one object at a time, as an R-tree does.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};

use super::boxes::{Bounds, Boxes, EMPTY};
use super::build::{Item, divide};
use super::tree::{Slot, Tree};
use crate::cull::block::{BLOCK, LANES};

/// A leaf with fewer objects hands them to its neighbours, which keeps memory in step with them.
const FEWEST: usize = 12;

/// How much more a child's growth counts than its size, in choosing where an object goes.
const GROWTH_WEIGHT: f32 = 64.0;

impl Tree {
    /// Overwrites an object's bounds, if they stay within its leaf's. Most small moves do.
    #[inline]
    pub fn replace_in_leaf(&mut self, slot: Slot, bounds: Bounds) -> bool {
        let fits = self.nodes[slot.node()].parent.is_none_or(|parent| {
            let leaf = self.bounds[parent.node()].column(parent.column());
            joined(leaf, bounds) == leaf
        });
        if fits {
            self.bounds[slot.node()].set_column(slot.column(), bounds);
        }
        fits
    }

    pub fn insert(&mut self, object: u32, bounds: Bounds) {
        let mut node = self.root.unwrap_or_else(|| self.new_node(0));
        self.root = Some(node);
        while self.nodes[node].height > 0 {
            let (rows, len) = (&self.bounds[node], self.len(node));
            let column = dispatch!(Level::new(), simd => best_child(simd, rows, len, bounds));
            let grown = joined(rows.column(column), bounds);
            self.bounds[node].set_column(column, grown);
            node = self.children[node].0[column] as usize;
        }
        self.add_child(node, object, bounds);
    }

    pub fn remove(&mut self, slot: Slot) {
        let leaf = slot.node();
        self.take_out(slot);
        if self.len(leaf) >= FEWEST || self.root == Some(leaf) {
            return self.refit(leaf);
        }
        let mut orphans = [(0, EMPTY); FEWEST];
        let orphans = &mut orphans[..self.len(leaf)];
        orphans.fill_with(|| self.pop(leaf));
        self.remove_empty(leaf);
        for &mut (object, bounds) in orphans {
            self.insert(object, bounds);
        }
    }

    /// Adds a child to a node whose ancestors already hold its bounds, splitting it if it is full.
    fn add_child(&mut self, node: usize, child: u32, bounds: Bounds) {
        if self.len(node) < BLOCK {
            return self.push(node, child, bounds);
        }
        let mut entries = [(child, bounds); BLOCK + 1];
        entries[..BLOCK].fill_with(|| self.pop(node));
        let mut items: [Item; BLOCK + 1] =
            std::array::from_fn(|entry| Item::new(entry as u32, &entries[entry].1));
        let (low, high) = divide(&mut items, BLOCK / 2);
        let sibling = self.new_node(self.nodes[node].height);
        for (half, items) in [(node, low), (sibling, high)] {
            for item in items {
                let (child, bounds) = entries[item.number as usize];
                self.push(half, child, bounds);
            }
        }
        let parent = if let Some(slot) = self.nodes[node].parent {
            self.put(slot, node as u32, self.union(node));
            slot.node()
        } else {
            let root = self.new_node(self.nodes[node].height + 1);
            self.push(root, node as u32, self.union(node));
            self.root = Some(root);
            root
        };
        self.add_child(parent, sibling as u32, self.union(sibling));
    }

    /// Takes a child off its node, and fills the gap with the last one.
    fn take_out(&mut self, slot: Slot) {
        let (last, bounds) = self.pop(slot.node());
        if slot.column() < self.len(slot.node()) {
            self.put(slot, last, bounds);
        }
    }

    /// Removes a node that has no children, and each ancestor that this leaves with none.
    fn remove_empty(&mut self, mut node: usize) {
        while self.len(node) == 0 {
            self.spare_nodes.push(node);
            let Some(slot) = self.nodes[node].parent else {
                self.root = None;
                return;
            };
            self.take_out(slot);
            node = slot.node();
        }
        self.refit(node);
    }

    /// Shrinks the bounds of a node and its ancestors to what they hold.
    fn refit(&mut self, mut node: usize) {
        while let Some(slot) = self.nodes[node].parent {
            let union = self.union(node);
            if union == self.bounds[slot.node()].column(slot.column()) {
                return;
            }
            self.bounds[slot.node()].set_column(slot.column(), union);
            node = slot.node();
        }
    }
}

#[inline]
fn joined(a: Bounds, b: Bounds) -> Bounds {
    std::array::from_fn(|row| if (a[row] < b[row]) == (row < 3) { a[row] } else { b[row] })
}

/// The column that grows least by taking in `bounds`; among those that need not grow, the smallest.
#[inline(always)]
fn best_child<S: Simd>(simd: S, boxes: &Boxes, len: usize, bounds: Bounds) -> usize {
    const COLUMN_BITS: u32 = BLOCK as u32 - 1;
    let lanes = u32x16::from_fn(simd, |lane| lane as u32);
    let mut best = u32x16::splat(simd, u32::MAX);
    for (group, rows) in boxes.0.iter().enumerate() {
        let mut cost = f32x16::splat(simd, 0.0);
        for axis in 0..3 {
            let (low, high) = (rows.row(simd, axis), rows.row(simd, axis + 3));
            let growth = (low - bounds[axis]).max(0.0) + (-high + bounds[axis + 3]).max(0.0);
            cost += growth.mul_add(GROWTH_WEIGHT, high - low);
        }
        // Positive floats sort as their bits do, so one minimum finds the cost and its column.
        let columns = lanes + (group * LANES) as u32;
        let ranked = (cost.to_bits() & !COLUMN_BITS) | columns;
        best = columns.simd_lt(len as u32).select(best.min(ranked), best);
    }
    (best.reduce_min() & COLUMN_BITS) as usize
}
