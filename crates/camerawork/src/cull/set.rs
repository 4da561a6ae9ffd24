use super::CullShape;
use super::block::{Columns, LANES};
use crate::geometry::{Aabb, Sphere};

/// Bounds laid out for vector instructions: the fastest way to test every object.
///
/// Objects are numbered from zero like the items of a `Vec`. Collect one from an iterator, and
/// [`set`](Self::set) the objects that move.
#[derive(Clone, Debug, Default)]
pub struct CullSet<T: CullShape> {
    pub(super) groups: Vec<T::Rows>,
    len: usize,
}

/// A [`CullSet`] of boxes.
pub type BoxSet = CullSet<Aabb>;

/// A [`CullSet`] of spheres.
pub type SphereSet = CullSet<Sphere>;

impl<T: CullShape> CullSet<T> {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds an object at the end.
    #[inline]
    pub fn push(&mut self, bounds: T) {
        if self.len.is_multiple_of(LANES) {
            self.groups.push(T::Rows::default());
        }
        self.len += 1;
        self.set(self.len - 1, bounds);
    }

    /// Replaces an object's bounds. Returns false, and does nothing, when there is no such object.
    #[inline]
    pub fn set(&mut self, index: usize, bounds: T) -> bool {
        let exists = index < self.len;
        if exists {
            self.groups[index / LANES].set_column(index % LANES, bounds.column());
        }
        exists
    }

    /// Removes an object, and gives its number to the last one, as [`Vec::swap_remove`] does.
    /// Returns false, and does nothing, when there is no such object.
    pub fn swap_remove(&mut self, index: usize) -> bool {
        let exists = index < self.len;
        if exists {
            self.len -= 1;
            let last = self.groups[self.len / LANES].column(self.len % LANES);
            self.groups[index / LANES].set_column(index % LANES, last);
            self.groups.truncate(self.len.div_ceil(LANES));
        }
        exists
    }

    /// Removes every object, and keeps the memory.
    pub fn clear(&mut self) {
        self.groups.clear();
        self.len = 0;
    }
}

impl<T: CullShape> Extend<T> for CullSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, objects: I) {
        let objects = objects.into_iter();
        self.groups.reserve(objects.size_hint().0.div_ceil(LANES));
        objects.for_each(|bounds| self.push(bounds));
    }
}

impl<T: CullShape> FromIterator<T> for CullSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(objects: I) -> Self {
        let mut set = Self::new();
        set.extend(objects);
        set
    }
}
