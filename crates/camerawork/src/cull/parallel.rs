use fearless_simd::Level;
use rayon::prelude::*;

use super::batch::{Batch, Flat, Run};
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
        let mut runs = vec![Run::EMPTY; source.len().div_ceil(Run::OBJECTS) * sieves.len()];
        let jobs = runs.par_chunks_mut(sieves.len()).enumerate().with_min_len(RUNS_IN_A_JOB);
        jobs.for_each(|(run, views)| source.sift_run(level, run * Run::OBJECTS, sieves, views));
        for (view, output) in outputs.iter_mut().enumerate() {
            output.reset(source.len());
            for (run, views) in runs.chunks_mut(sieves.len()).enumerate() {
                views[view].add_to(output, level, run * Run::OBJECTS, source.len());
            }
        }
    }
}
