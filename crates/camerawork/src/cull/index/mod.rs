//! A tree of boxes for large scenes.
//!
//! Every node is a block of the flat kernel, so one call tests 64 children, and the leaves give the
//! flat kernel's own answers.

mod boxes;
mod build;
mod edit;
mod pick;
mod tree;
mod walk;

use boxes::Bounds;
pub use pick::Picked;
use tree::{Place, Tree};

use super::shapes::box_column;
use crate::geometry::Aabb;

/// Boxes sorted by place, so that the cost of culling follows what is visible.
///
/// Collect one from boxes, which numbers them from zero, and give it to [`Frustum::cull`]. It finds
/// the same objects as a [`BoxSet`] would, but lists them in no particular order. Objects can be
/// moved, added and removed at any time, and it stays balanced.
///
/// [`Frustum::cull`]: super::Frustum::cull
/// [`BoxSet`]: super::BoxSet
#[derive(Clone, Debug, Default)]
pub struct BoxIndex {
    tree: Tree,
    /// Objects with bounds that are not finite. They are always visible.
    unbounded: Vec<u32>,
    /// The numbers of removed objects, to use again.
    vacant: Vec<u32>,
}

impl BoxIndex {
    /// An empty index.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.tree.places.len() - self.vacant.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an object and returns its number: that of a removed object, or else the next unused one.
    pub fn add(&mut self, aabb: Aabb) -> u32 {
        let object = self.vacant.pop().unwrap_or_else(|| self.new_number());
        self.attach(object, bounds_of(&aabb));
        object
    }

    /// Moves or resizes an object. Returns false, and does nothing, when there is no such object.
    pub fn set(&mut self, object: u32, aabb: Aabb) -> bool {
        let bounds = bounds_of(&aabb);
        if let (Some(&Place::InTree(slot)), Some(bounds)) =
            (self.tree.places.get(object as usize), bounds)
            && self.tree.replace_in_leaf(slot, bounds)
        {
            return true;
        }
        let exists = self.detach(object);
        if exists {
            self.attach(object, bounds);
        }
        exists
    }

    /// Removes an object; the others keep their numbers. Returns false when there is no such object.
    pub fn remove(&mut self, object: u32) -> bool {
        let exists = self.detach(object);
        if exists {
            self.vacant.push(object);
        }
        exists
    }

    fn new_number(&mut self) -> u32 {
        let object = u32::try_from(self.tree.places.len()).expect("an index holds 2³² objects");
        self.tree.places.push(Place::Nowhere);
        object
    }

    fn attach(&mut self, object: u32, bounds: Option<Bounds>) {
        if let Some(bounds) = bounds {
            self.tree.insert(object, bounds);
        } else {
            self.tree.places[object as usize] = Place::Unbounded(self.unbounded.len() as u32);
            self.unbounded.push(object);
        }
    }

    fn detach(&mut self, object: u32) -> bool {
        match self.tree.places.get(object as usize) {
            None | Some(Place::Nowhere) => return false,
            Some(&Place::InTree(slot)) => self.tree.remove(slot),
            Some(&Place::Unbounded(position)) => {
                self.unbounded.swap_remove(position as usize);
                if let Some(&moved) = self.unbounded.get(position as usize) {
                    self.tree.places[moved as usize] = Place::Unbounded(position);
                }
            }
        }
        self.tree.places[object as usize] = Place::Nowhere;
        true
    }
}

/// The box as the kernel holds it, unless that is not finite.
#[inline]
fn bounds_of(aabb: &Aabb) -> Option<Bounds> {
    let bounds = box_column(aabb);
    bounds.iter().fold(true, |finite, number| finite & number.is_finite()).then_some(bounds)
}

impl FromIterator<Aabb> for BoxIndex {
    fn from_iter<I: IntoIterator<Item = Aabb>>(boxes: I) -> Self {
        Self::from(boxes.into_iter().collect::<Vec<_>>().as_slice())
    }
}

impl From<&[Aabb]> for BoxIndex {
    fn from(boxes: &[Aabb]) -> Self {
        let mut index = Self::new();
        index.tree.places.reserve(boxes.len());
        let mut items = Vec::with_capacity(boxes.len());
        for aabb in boxes {
            let object = index.new_number();
            match bounds_of(aabb) {
                Some(bounds) => items.push(build::Item::new(object, &bounds)),
                None => index.attach(object, None),
            }
        }
        index.tree.build(&mut items, boxes);
        index
    }
}
