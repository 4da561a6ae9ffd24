use fearless_simd::Level;
use rayon::prelude::*;

use super::batch::{Batch, Flat, RUN};
use super::block::BLOCK;
use super::output::Sink;
use super::sieve::Sieve;

/// Runs given to a thread at a time. Fewer take less time than waking it.
const RUNS_IN_A_JOB: usize = 8;

/// Shares the culling of a slice or a [`CullSet`](super::CullSet) among rayon's threads:
/// `frustum.cull(&Parallel(&boxes), &mut visible)`.
///
/// The result is the same. Unlike culling on one thread, it allocates: a bit for each object and view.
#[derive(Clone, Copy, Debug)]
pub struct Parallel<T>(pub T);

impl<F: Flat> Batch for Parallel<F> {
    fn cull_into(&self, level: Level, sieves: &[Sieve], outputs: &mut [impl Sink]) {
        let source = self.0.source();
        let blocks = source.len().div_ceil(BLOCK);
        let mut runs = vec![[0; RUN]; blocks.div_ceil(RUN) * sieves.len()];
        let jobs = runs.par_chunks_mut(sieves.len()).enumerate().with_min_len(RUNS_IN_A_JOB);
        jobs.for_each(|(run, views)| _ = source.sift_run(level, run * RUN, sieves, views));
        for (view, output) in outputs.iter_mut().enumerate() {
            output.reset(source.len());
            for (first_block, views) in (0..).step_by(RUN).zip(runs.chunks(sieves.len())) {
                output.add_words(level, first_block, &views[view][..RUN.min(blocks - first_block)]);
            }
        }
    }
}
