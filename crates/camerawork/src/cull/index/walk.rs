//! Culling and selecting through the tree.

use fearless_simd::{Level, dispatch, prelude::*};

use super::BoxIndex;
use super::tree::Tree;
use crate::cull::batch::Batch;
use crate::cull::block::{BLOCK, low_bits, set_bits};
use crate::cull::output::{Sink, store_chosen};
use crate::cull::sieve::{PLANES, Sieve};
use crate::cull::{CullOutput, Frustum};
use crate::geometry::Aabb;

/// Objects that are handed to the output at a time.
const HANDFUL: usize = 512;

impl Batch for BoxIndex {
    fn cull_into(&self, level: Level, sieves: &[Sieve], outputs: &mut [impl Sink]) {
        for (sieve, output) in sieves.iter().zip(outputs) {
            self.walk(level, sieve, None, output);
            output.add_objects(&self.unbounded);
        }
    }
}

impl BoxIndex {
    /// Finds the boxes that really are partly in a frustum, as [`Frustum::sees_exactly`] does.
    ///
    /// With the frustum of a rectangle on the screen, this is selection by dragging. Boxes that are
    /// not finite are left out.
    pub fn select(&self, frustum: &Frustum, selected: &mut impl CullOutput) {
        self.walk(Level::new(), &Sieve::new(frustum), Some(frustum), selected);
    }

    fn walk(&self, level: Level, sieve: &Sieve, exact: Option<&Frustum>, output: &mut dyn Sink) {
        let tree = &self.tree;
        output.reset(tree.places.len());
        let Some(root) = tree.root else { return };
        let mut walk = Walk { tree, sieve, exact, output, found: [0; HANDFUL + BLOCK], count: 0 };
        dispatch!(level, simd => walk.visit(simd, root, low_bits(PLANES)));
        walk.flush();
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    sieve: &'a Sieve,
    exact: Option<&'a Frustum>,
    output: &'a mut dyn Sink,
    found: [u32; HANDFUL + BLOCK],
    count: usize,
}

impl Walk<'_> {
    /// `planes` has a bit for each plane that the node is not all in front of.
    fn visit<S: Simd>(&mut self, simd: S, node: usize, planes: u64) {
        simd.vectorize(
            #[inline(always)]
            || self.visit_inline(simd, node, planes),
        );
    }

    #[inline(always)]
    fn visit_inline<S: Simd>(&mut self, simd: S, node: usize, planes: u64) {
        let (tree, half_spaces) = (self.tree, &self.sieve.planes);
        let (rows, children) = (&tree.bounds[node], &tree.children[node].0);
        let mut kept = low_bits(tree.len(node));
        // For each plane, the children that reach behind it.
        let mut crossing = [0; PLANES];
        for plane in set_bits(planes) {
            kept &= rows.in_front(simd, half_spaces[plane]);
            crossing[plane] = !rows.in_front(simd, half_spaces[plane].for_nearest_corner());
        }
        if tree.nodes[node].height == 0 {
            return self.report(simd, node, kept, true);
        }
        if let Some(cutoff) = &self.sieve.cutoff {
            kept &= rows.worth_drawing(simd, cutoff);
        }
        if tree.nodes[node].height > 1 {
            for column in set_bits(kept) {
                let planes = crossing.iter().rfold(0, |all, word| all << 1 | word >> column & 1);
                self.visit(simd, children[column] as usize, planes);
            }
            return;
        }
        // Going plane by plane leaves no branch between one leaf and the next to mispredict, so
        // the reads of several leaves overlap.
        let mut behind = [0; BLOCK];
        for plane in set_bits(planes) {
            let half_space = half_spaces[plane];
            for column in set_bits(crossing[plane] & kept) {
                behind[column] |=
                    !tree.bounds[children[column] as usize].in_front(simd, half_space);
            }
        }
        let crosses_any = crossing.iter().fold(0, |all, word| all | word);
        for column in set_bits(kept) {
            let leaf = children[column] as usize;
            let kept = low_bits(tree.len(leaf)) & !behind[column];
            self.report(simd, leaf, kept, crosses_any >> column & 1 == 1);
        }
    }

    /// Passes on the objects of a leaf that the planes have kept.
    #[inline(always)]
    fn report<S: Simd>(&mut self, simd: S, leaf: usize, mut kept: u64, crosses_a_plane: bool) {
        if let Some(cutoff) = &self.sieve.cutoff {
            kept &= self.tree.bounds[leaf].worth_drawing(simd, cutoff);
        }
        if let Some(frustum) = self.exact
            && crosses_a_plane
        {
            kept = self.seen_exactly(frustum, leaf, kept);
        }
        let objects = &self.tree.children[leaf].0;
        self.count += store_chosen(simd, kept, &mut self.found[self.count..], |first| {
            S::u32s::from_slice(simd, &objects[first..][..S::u32s::LEN])
        });
        if self.count >= HANDFUL {
            self.flush();
        }
    }

    #[inline(never)]
    fn seen_exactly(&self, frustum: &Frustum, leaf: usize, kept: u64) -> u64 {
        set_bits(kept).fold(0, |seen, column| {
            let [a, b, c, x, y, z] = self.tree.bounds[leaf].column(column);
            seen | u64::from(frustum.sees_exactly(Aabb::new([a, b, c], [x, y, z]))) << column
        })
    }

    fn flush(&mut self) {
        self.output.add_objects(&self.found[..self.count]);
        self.count = 0;
    }
}
