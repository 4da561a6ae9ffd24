//! Feeding the kernel with one group after another.

use fearless_simd::Simd;

use super::batch::{Run, Source};
use super::block::{GROUPS, LANES};
use super::kernel::{in_front, reaches, worth_drawing};
use super::rows::Rows;
use super::shapes::Shape;
use super::sieve::{HalfSpace, PLANES, Sieve};

/// Runs the kernel over at most a run of objects. Bits past the last object are left over.
///
/// The sieves' planes must face the same ways, so that they share all but the comparisons.
#[inline(always)]
pub fn sift<S: Simd, T: Shape>(simd: S, source: Source<'_, T>, sieves: &[Sieve], runs: &mut [Run]) {
    let (first, runs) = (sieves[0], &mut runs[..sieves.len()]);
    let indices = 0..Run::BLOCKS * GROUPS;
    match source {
        // The commonest case has a loop of its own, in which all the planes stay in registers.
        Source::Groups { groups, .. } if sieves.len() == 1 && first.cutoff.is_none() => {
            for (bits, rows) in runs[0].groups().iter_mut().zip(groups) {
                *bits = in_front(simd, &reaches(simd, rows, &first.planes), &first.planes);
            }
        }
        Source::Groups { groups, .. } => {
            for (index, rows) in indices.zip(groups) {
                sift_group(simd, rows, index, &first.planes, sieves, runs);
            }
        }
        Source::Plain(objects) => {
            let (mut rows, mut padded) = (T::Rows::default(), None);
            for (index, objects) in indices.zip(objects.chunks(LANES)) {
                let objects = objects.first_chunk().unwrap_or_else(|| {
                    let padded = padded.insert([T::default(); LANES]);
                    padded[..objects.len()].copy_from_slice(objects);
                    padded
                });
                T::lay_out(simd, objects, &mut rows);
                sift_group(simd, &rows, index, &first.planes, sieves, runs);
            }
        }
    }
}

#[inline(always)]
fn sift_group<S: Simd>(
    simd: S,
    rows: &impl Rows,
    index: usize,
    planes: &[HalfSpace; PLANES],
    sieves: &[Sieve],
    runs: &mut [Run],
) {
    let reaches = reaches(simd, rows, planes);
    for (sieve, run) in sieves.iter().zip(runs) {
        let mut bits = in_front(simd, &reaches, &sieve.planes);
        if let Some(cutoff) = &sieve.cutoff {
            bits &= worth_drawing(simd, rows, cutoff);
        }
        run.groups()[index] = bits;
    }
}
