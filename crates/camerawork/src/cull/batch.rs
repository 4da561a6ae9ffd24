//! Culling many objects at once.

use fearless_simd::Level;

use super::block::{BLOCK, Block, low_bits};
use super::output::Sink;
use super::shapes::Shape;
use super::sieve::Sieve;
use super::{CullOutput, CullSet, Frustum, InstructionSet};

/// The most views that share one pass over the objects: enough for a cube's faces.
pub(super) const VIEWS_IN_A_PASS: usize = 8;

/// Blocks in a run.
pub(super) const RUN: usize = 64;

/// One view's result for a run of blocks, on its way to an output.
pub type Run = [u64; RUN];

/// Many objects' bounds: a slice, array or `Vec` of a [`CullShape`](super::CullShape), a
/// [`CullSet`] or a [`BoxIndex`](super::BoxIndex).
pub trait Cullable: Batch {}

impl<T: Batch + ?Sized> Cullable for T {}

pub trait Batch {
    /// Fills an output for each sieve. There are at most [`VIEWS_IN_A_PASS`].
    fn cull_into(&self, level: Level, sieves: &[Sieve], outputs: &mut [impl Sink]);
}

impl Frustum {
    /// Finds the objects that may be visible: those that reach to the front of every plane.
    ///
    /// Nothing visible is dropped, and nor are bounds that are NaN or infinite. To cover rounding,
    /// an object also passes when it misses by about a millionth of its distance from zero. Nothing
    /// is allocated once `visible` has been used for as many objects.
    pub fn cull(&self, objects: &(impl Cullable + ?Sized), visible: &mut impl CullOutput) {
        objects.cull_into(Level::new(), &[Sieve::new(self)], std::slice::from_mut(visible));
    }

    /// Does [`cull`](Self::cull) for several views in one pass over the objects: shadow cascades, the
    /// faces of a cube, two eyes.
    ///
    /// # Panics
    ///
    /// If there is not one output for each frustum.
    pub fn cull_each(
        frusta: &[Self],
        objects: &(impl Cullable + ?Sized),
        visible: &mut [impl CullOutput],
    ) {
        InstructionSet::best().cull_each(frusta, objects, visible);
    }
}

impl InstructionSet {
    /// [`Frustum::cull_each`], with these instructions.
    pub fn cull_each(
        self,
        frusta: &[Frustum],
        objects: &(impl Cullable + ?Sized),
        visible: &mut [impl CullOutput],
    ) {
        assert_eq!(frusta.len(), visible.len(), "each frustum needs an output of its own");
        let mut sieves = [Sieve::default(); VIEWS_IN_A_PASS];
        for (frusta, outputs) in
            frusta.chunks(VIEWS_IN_A_PASS).zip(visible.chunks_mut(VIEWS_IN_A_PASS))
        {
            for (sieve, frustum) in sieves.iter_mut().zip(frusta) {
                *sieve = Sieve::new(frustum);
            }
            objects.cull_into(self.0, &sieves[..frusta.len()], outputs);
        }
    }
}

/// Objects that lie one after another.
#[derive(Clone, Copy)]
pub enum Source<'a, T: Shape> {
    Plain(&'a [T]),
    Blocks { blocks: &'a [Block<T::Rows>], len: usize },
}

impl<T: Shape> Source<'_, T> {
    pub(super) fn len(&self) -> usize {
        match *self {
            Self::Plain(objects) => objects.len(),
            Self::Blocks { len, .. } => len,
        }
    }

    /// Culls the run that starts at a block, and returns how many blocks it has.
    pub(super) fn sift_run(
        &self,
        level: Level,
        first_block: usize,
        sieves: &[Sieve],
        runs: &mut [Run],
    ) -> usize {
        let len = (self.len() - first_block * BLOCK).min(RUN * BLOCK);
        let count = len.div_ceil(BLOCK);
        let part = match *self {
            Self::Plain(objects) => Self::Plain(&objects[first_block * BLOCK..][..len]),
            Self::Blocks { blocks, .. } => {
                Self::Blocks { blocks: &blocks[first_block..][..count], len }
            }
        };
        T::sift(level, part, sieves, runs);
        for run in runs {
            run[count - 1] &= low_bits(len - (count - 1) * BLOCK);
        }
        count
    }
}

/// Bounds that are all tested, in order.
pub trait Flat {
    type Shape: Shape;

    fn source(&self) -> Source<'_, Self::Shape>;
}

impl<F: Flat + ?Sized> Batch for F {
    fn cull_into(&self, level: Level, sieves: &[Sieve], outputs: &mut [impl Sink]) {
        let source = self.source();
        // Clearing room for every view would cost a small batch a tenth of its time.
        let runs: &mut [Run] = match sieves.len() {
            1 => &mut [[0; RUN]],
            views => &mut [[0; RUN]; VIEWS_IN_A_PASS][..views],
        };
        outputs.iter_mut().for_each(|output| output.reset(source.len()));
        for first_block in (0..source.len().div_ceil(BLOCK)).step_by(RUN) {
            let count = source.sift_run(level, first_block, sieves, runs);
            for (output, run) in outputs.iter_mut().zip(&*runs) {
                output.add_words(level, first_block, &run[..count]);
            }
        }
    }
}

impl<T: Shape> Flat for [T] {
    type Shape = T;

    fn source(&self) -> Source<'_, T> {
        Source::Plain(self)
    }
}

impl<T: Shape, const N: usize> Flat for [T; N] {
    type Shape = T;

    fn source(&self) -> Source<'_, T> {
        Source::Plain(self)
    }
}

impl<T: Shape> Flat for Vec<T> {
    type Shape = T;

    fn source(&self) -> Source<'_, T> {
        Source::Plain(self)
    }
}

impl<T: Shape> Flat for CullSet<T> {
    type Shape = T;

    fn source(&self) -> Source<'_, T> {
        Source::Blocks { blocks: &self.blocks, len: self.len() }
    }
}

impl<F: Flat + ?Sized> Flat for &F {
    type Shape = F::Shape;

    fn source(&self) -> Source<'_, F::Shape> {
        (**self).source()
    }
}
