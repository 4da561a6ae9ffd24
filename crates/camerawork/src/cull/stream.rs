//! Feeding the kernel with one block after another.

use fearless_simd::Simd;

use super::batch::{RUN, Run, Source, VIEWS_IN_A_PASS};
use super::block::{BLOCK, Block, LANES};
use super::shapes::Shape;
use super::sieve::Sieve;

/// Runs the kernel over at most a run of objects. Bits past the last object are left over.
#[inline(always)]
pub fn sift<S: Simd, T: Shape>(simd: S, source: Source<'_, T>, sieves: &[Sieve], runs: &mut [Run]) {
    if let (Source::Blocks { blocks, .. }, &[Sieve { planes, cutoff: None }]) = (source, sieves) {
        // The commonest case has a loop of its own, which keeps the planes in registers.
        for (word, block) in runs[0].iter_mut().zip(blocks) {
            *word = block.in_front(simd, &planes);
        }
        return;
    }
    let mut families: [&[Sieve]; VIEWS_IN_A_PASS] = Default::default();
    let parallel = sieves.chunk_by(Sieve::is_parallel_to);
    let count = families.iter_mut().zip(parallel).map(|(slot, family)| *slot = family).count();
    let mut laid_out = None;
    for index in 0..source.len().div_ceil(BLOCK).min(RUN) {
        let block = match source {
            Source::Blocks { blocks, .. } => &blocks[index],
            Source::Plain(objects) => {
                let block = laid_out.get_or_insert_default();
                lay_out(simd, &objects[index * BLOCK..], block);
                block
            }
        };
        let mut words = runs.iter_mut().map(|run| &mut run[index]);
        let mut found = |word| words.next().into_iter().for_each(|slot| *slot = word);
        for &family in &families[..count] {
            match family {
                [sieve] => found(block.in_front(simd, &sieve.planes)),
                _ => block.in_front_of_each(simd, family, &mut found),
            }
        }
        for (sieve, run) in sieves.iter().zip(&mut *runs) {
            if let Some(cutoff) = &sieve.cutoff
                && run[index] != 0
            {
                run[index] &= !block.cut_off(simd, cutoff);
            }
        }
    }
}

/// Puts as many of the objects in a block as it holds.
#[inline(always)]
fn lay_out<S: Simd, T: Shape>(simd: S, objects: &[T], block: &mut Block<T::Rows>) {
    let mut padded;
    for (objects, group) in objects.chunks(LANES).zip(&mut block.0) {
        let objects = if let Some(whole) = objects.first_chunk() {
            whole
        } else {
            padded = [T::default(); LANES];
            padded[..objects.len()].copy_from_slice(objects);
            &padded
        };
        T::lay_out(simd, objects, group);
    }
}
