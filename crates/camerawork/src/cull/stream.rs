//! Feeding the kernel with one group after another.

use fearless_simd::Simd;

use super::batch::{Run, Source};
use super::block::LANES;
use super::kernel::{in_front, reaches, worth_drawing};
use super::prefetch::prefetch_after;
use super::rows::Rows;
use super::shapes::Shape;
use super::sieve::Sieve;

/// Groups that are laid out from a slice at a time. Taking one through every step makes a chain
/// too long for the CPU to overlap with the next.
const HANDFUL: usize = 8;

/// Runs the kernel over at most a run of objects. Bits past the last object are left over.
///
/// The sieves' planes must face the same ways, so that they share all but the comparisons.
#[inline(always)]
pub fn sift<S: Simd, T: Shape>(simd: S, source: Source<'_, T>, sieves: &[Sieve], runs: &mut [Run]) {
    match source {
        Source::Groups { groups, .. } => sift_groups::<_, true>(simd, groups, sieves, runs, 0),
        Source::Plain(objects) => {
            let mut groups = [T::Rows::default(); HANDFUL];
            for (index, objects) in objects.chunks(HANDFUL * LANES).enumerate() {
                let groups = &mut groups[..objects.len().div_ceil(LANES)];
                lay_out(simd, objects, groups);
                sift_groups::<_, false>(simd, groups, sieves, runs, index * HANDFUL);
            }
        }
    }
}

#[inline(always)]
fn lay_out<S: Simd, T: Shape>(simd: S, objects: &[T], groups: &mut [T::Rows]) {
    let mut padded = None;
    for (objects, group) in objects.chunks(LANES).zip(groups) {
        let objects = objects.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([T::default(); LANES]);
            padded[..objects.len()].copy_from_slice(objects);
            padded
        });
        prefetch_after(simd, objects);
        T::lay_out(simd, objects, group);
    }
}

/// Puts the groups' bits into each sieve's run, from its group `first` on.
#[inline(always)]
fn sift_groups<S: Simd, const PREFETCH: bool>(
    simd: S,
    groups: &[impl Rows],
    sieves: &[Sieve],
    runs: &mut [Run],
    first: usize,
) {
    // A copy, which the compiler knows that no store changes.
    let planes = &{ sieves[0].planes };
    // One view has a loop of its own, in which its limits too stay in registers.
    if sieves.len() == 1 {
        for (bits, rows) in runs[0].groups()[first..].iter_mut().zip(groups) {
            if PREFETCH {
                prefetch_after(simd, rows);
            }
            *bits = in_front(simd, &reaches(simd, rows, planes), planes);
        }
    } else {
        for (index, rows) in (first..Run::GROUPS).zip(groups) {
            if PREFETCH {
                prefetch_after(simd, rows);
            }
            let reaches = reaches(simd, rows, planes);
            for (sieve, run) in sieves.iter().zip(&mut *runs) {
                run.groups()[index] = in_front(simd, &reaches, &sieve.planes);
            }
        }
    }
    for (sieve, run) in sieves.iter().zip(runs) {
        if let Some(cutoff) = &sieve.cutoff {
            for (bits, rows) in run.groups()[first..].iter_mut().zip(groups) {
                *bits &= worth_drawing(simd, rows, cutoff);
            }
        }
    }
}
