//! Culling many objects at once.

use fearless_simd::Level;

use super::block::{BLOCK, GROUPS, LANES, low_bits};
use super::output::Sink;
use super::shapes::Shape;
use super::sieve::Sieve;
use super::{CullOutput, CullSet, Frustum, InstructionSet};

/// The most views that share one pass over the objects: enough for a cube's faces.
const VIEWS_IN_A_PASS: usize = 8;

/// One view's result for as many objects as stay in the cache for the next view.
#[derive(Clone, Copy)]
pub struct Run([[u16; GROUPS]; Self::BLOCKS]);

impl Run {
    const BLOCKS: usize = 64;
    pub const GROUPS: usize = Self::BLOCKS * GROUPS;
    pub const OBJECTS: usize = Self::BLOCKS * BLOCK;
    pub const EMPTY: Self = Self([[0; GROUPS]; Self::BLOCKS]);

    /// The bits of each group.
    #[inline(always)]
    pub fn groups(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }

    /// Hands the result to an output, for the run that starts at `first` of `len` objects.
    pub fn add_to(&mut self, output: &mut impl Sink, level: Level, first: usize, len: usize) {
        let len = (len - first).min(Self::OBJECTS);
        if !len.is_multiple_of(LANES) {
            self.groups()[len / LANES] &= low_bits(len % LANES) as u16;
        }
        self.groups()[len.div_ceil(LANES)..len.div_ceil(BLOCK) * GROUPS].fill(0);
        output.add_blocks(level, first / BLOCK, &self.0[..len.div_ceil(BLOCK)]);
    }
}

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
    Groups { groups: &'a [T::Rows], len: usize },
}

impl<T: Shape> Source<'_, T> {
    pub(super) fn len(&self) -> usize {
        match *self {
            Self::Plain(objects) => objects.len(),
            Self::Groups { len, .. } => len,
        }
    }

    /// Culls the run that starts at an object.
    pub(super) fn sift_run(&self, level: Level, first: usize, sieves: &[Sieve], runs: &mut [Run]) {
        let end = self.len().min(first + Run::OBJECTS);
        let run = match *self {
            Self::Plain(objects) => Self::Plain(&objects[first..end]),
            Self::Groups { groups, .. } => Self::Groups {
                groups: &groups[first / LANES..end.div_ceil(LANES)],
                len: end - first,
            },
        };
        let mut done = 0;
        for parallel in sieves.chunk_by(Sieve::is_parallel_to) {
            T::sift(level, run, parallel, &mut runs[done..]);
            done += parallel.len();
        }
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
            1 => &mut [Run::EMPTY],
            views => &mut [Run::EMPTY; VIEWS_IN_A_PASS][..views],
        };
        outputs.iter_mut().for_each(|output| output.reset(source.len()));
        for first in (0..source.len()).step_by(Run::OBJECTS) {
            source.sift_run(level, first, sieves, runs);
            for (output, run) in outputs.iter_mut().zip(&mut *runs) {
                run.add_to(output, level, first, source.len());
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
        Source::Groups { groups: &self.groups, len: self.len() }
    }
}

impl<F: Flat + ?Sized> Flat for &F {
    type Shape = F::Shape;

    fn source(&self) -> Source<'_, F::Shape> {
        (**self).source()
    }
}
