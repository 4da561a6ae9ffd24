//! How the tree is stored.

use super::boxes::{Bounds, Boxes, EMPTY};
use crate::cull::block::BLOCK;

/// One column of one node.
#[derive(Clone, Copy, Debug)]
pub struct Slot(u32);

impl Slot {
    pub fn new(node: usize, column: usize) -> Self {
        Self(u32::try_from(node * BLOCK + column).expect("an index holds 2²⁶ nodes"))
    }

    pub fn node(self) -> usize {
        self.0 as usize / BLOCK
    }

    pub fn column(self) -> usize {
        self.0 as usize % BLOCK
    }
}

/// Where an object is kept.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Nowhere,
    InTree(Slot),
    /// At this position in the list of objects whose bounds are not finite.
    Unbounded(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The column that bounds this node; the root has none.
    pub parent: Option<Slot>,
    pub len: u8,
    /// Zero for a leaf. All leaves are equally deep.
    pub height: u8,
}

/// Objects in a leaf, and nodes in any other node.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Children(pub [u32; BLOCK]);

/// A node's parts are in three lists, as a leaf that is all in view needs only its children.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub bounds: Vec<Boxes>,
    pub children: Vec<Children>,
    pub root: Option<usize>,
    pub spare_nodes: Vec<usize>,
    pub places: Vec<Place>,
}

impl Tree {
    pub fn new_node(&mut self, height: u8) -> usize {
        let node = Node { parent: None, len: 0, height };
        if let Some(spare) = self.spare_nodes.pop() {
            self.nodes[spare] = node;
            return spare;
        }
        self.nodes.push(node);
        self.bounds.push(Boxes::empty());
        self.children.push(Children([0; BLOCK]));
        self.nodes.len() - 1
    }

    #[inline(always)]
    pub fn len(&self, node: usize) -> usize {
        self.nodes[node].len.into()
    }

    /// Adds a child to a node that has room, and leaves the nodes above as they are.
    #[inline]
    pub fn push(&mut self, node: usize, child: u32, bounds: Bounds) {
        self.put(Slot::new(node, self.len(node)), child, bounds);
        self.nodes[node].len += 1;
    }

    /// Takes the last child off a node, and leaves the nodes above as they are.
    pub fn pop(&mut self, node: usize) -> (u32, Bounds) {
        self.nodes[node].len -= 1;
        let column = self.len(node);
        let bounds = self.bounds[node].column(column);
        self.bounds[node].set_column(column, EMPTY);
        (self.children[node].0[column], bounds)
    }

    #[inline]
    pub fn put(&mut self, slot: Slot, child: u32, bounds: Bounds) {
        self.bounds[slot.node()].set_column(slot.column(), bounds);
        self.children[slot.node()].0[slot.column()] = child;
        if self.nodes[slot.node()].height == 0 {
            self.places[child as usize] = Place::InTree(slot);
        } else {
            self.nodes[child as usize].parent = Some(slot);
        }
    }

    /// The box around all of a node's children.
    pub fn union(&self, node: usize) -> Bounds {
        self.bounds[node].union()
    }
}
