//! Finding the first object along a ray.

use fearless_simd::{Level, dispatch};
use glam::DVec3;

use super::BoxIndex;
use super::tree::Tree;
use crate::cull::block::{BLOCK, LANES, low_bits, set_bits};
use crate::cull::rows::BoxRows;
use crate::geometry::Ray;

/// The first object along a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picked {
    /// The object's number.
    pub object: u32,
    /// How far along the ray it was hit.
    pub distance: f64,
}

impl BoxIndex {
    /// The first box that a ray meets: at distance zero when the ray starts inside it.
    ///
    /// Boxes are held larger by a millionth of their coordinates, and those that are not finite are
    /// passed over.
    pub fn pick(&self, ray: Ray) -> Option<Picked> {
        Search::run(&self.tree, ray, &[], &mut |_, to_box| Some(to_box))
    }

    /// The first object that a ray meets, by a test of your own: of its triangles, for instance.
    ///
    /// `hit` gets an object's number and returns the distance along the ray to it, if the ray meets
    /// it. It is asked, roughly from near to far, about only the objects that could still be first.
    pub fn pick_with(&self, ray: Ray, mut hit: impl FnMut(u32) -> Option<f64>) -> Option<Picked> {
        Search::run(&self.tree, ray, &self.unbounded, &mut |object, _| hit(object))
    }
}

/// From an object and the distance to its box, to the distance to the object.
type Hit<'a> = &'a mut dyn FnMut(u32, f64) -> Option<f64>;

struct Search<'a> {
    tree: &'a Tree,
    origin: DVec3,
    /// The distance along the ray for a unit along each axis.
    slowness: DVec3,
    hit: Hit<'a>,
    first: Option<Picked>,
}

impl<'a> Search<'a> {
    fn run(tree: &'a Tree, ray: Ray, unbounded: &[u32], hit: Hit<'a>) -> Option<Picked> {
        if !(ray.origin.is_finite() && ray.direction.is_finite()) {
            return None;
        }
        let mut search =
            Self { tree, origin: ray.origin, slowness: ray.direction.recip(), hit, first: None };
        unbounded.iter().for_each(|&object| search.try_object(object, 0.0));
        tree.root.into_iter().for_each(|root| search.visit(root));
        search.first
    }

    fn reach(&self) -> f64 {
        self.first.map_or(f64::INFINITY, |first| first.distance)
    }

    fn try_object(&mut self, object: u32, to_box: f64) {
        if let Some(distance) = (self.hit)(object, to_box)
            && (0.0..self.reach()).contains(&distance)
        {
            self.first = Some(Picked { object, distance });
        }
    }

    fn visit(&mut self, node: usize) {
        let tree = self.tree;
        let mut entries = [0.0; BLOCK];
        let mut met = 0;
        let groups = tree.bounds[node].0.iter().zip(entries.as_chunks_mut().0);
        dispatch!(Level::new(), _ => for (group, (rows, entries)) in groups.enumerate() {
            met |= self.meet(rows, entries) << (group * LANES);
        });
        met &= low_bits(tree.len(node));
        while let Some(column) = set_bits(met).min_by(|&a, &b| entries[a].total_cmp(&entries[b]))
            && entries[column] < self.reach()
        {
            met &= !(1 << column);
            let child = tree.children[node].0[column];
            if tree.nodes[node].height == 0 {
                self.try_object(child, entries[column]);
            } else {
                self.visit(child as usize);
            }
        }
    }

    /// A bit for each box that the ray meets, and the distances at which it enters them.
    ///
    /// A plain loop, which the compiler vectorises. It is in `f64` as the ray may start far away.
    #[inline(always)]
    fn meet(&self, rows: &BoxRows, entries: &mut [f64; LANES]) -> u64 {
        let faces = |axis: usize| {
            let (low, high) = (&rows.0[axis], &rows.0[axis + 3]);
            if self.slowness[axis] < 0.0 { (high, low) } else { (low, high) }
        };
        let faces = [faces(0), faces(1), faces(2)];
        let (origin, slowness) = (self.origin.to_array(), self.slowness.to_array());
        let mut met = 0;
        for (column, entry) in entries.iter_mut().enumerate() {
            let (mut enter, mut leave) = (0.0, f64::INFINITY);
            for (axis, (front, back)) in faces.iter().enumerate() {
                let to_front = (f64::from(front[column]) - origin[axis]) * slowness[axis];
                let to_back = (f64::from(back[column]) - origin[axis]) * slowness[axis];
                // A ray that runs along a face gives NaN, which these pass over.
                enter = if to_front > enter { to_front } else { enter };
                leave = if to_back < leave { to_back } else { leave };
            }
            *entry = enter;
            met |= u64::from(enter <= leave) << column;
        }
        met
    }
}
