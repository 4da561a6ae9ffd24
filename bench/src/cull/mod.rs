//! Culling. Every contender lists the numbers of the visible objects in a `Vec`.

mod bevy;
mod flat;
mod index;
mod scene;
mod trees;

use std::hint::black_box;

use camerawork::{Cullable, Frustum, InstructionSet};

use crate::harness::{Bench, Case};

const MILLION: usize = 1 << 20;

pub fn run(bench: &mut Bench) {
    flat::run(bench);
    index::run(bench);
}

/// Adds our culling of each frame to a case, at the best level and with AVX2.
fn add_ours<'a>(
    case: Case<'a>,
    objects: &'a (impl Cullable + ?Sized),
    frames: &'a [Frustum],
) -> Case<'a> {
    let (mut visible, mut narrow) = (Vec::new(), [Vec::new()]);
    let case = case.ours(move || {
        for frustum in black_box(frames) {
            frustum.cull(black_box(objects), black_box(&mut visible));
        }
    });
    let Some(avx2) = InstructionSet::avx2() else { return case };
    case.ours_with_avx2(move || {
        for frustum in black_box(frames).chunks(1) {
            avx2.cull_each(frustum, black_box(objects), black_box(&mut narrow));
        }
    })
}

/// Stops the run unless a peer found as many objects as we did, but for rounding.
fn assert_alike(peer: &str, theirs: usize, ours: usize) {
    assert!(theirs.abs_diff(ours) <= 1 + ours / 500, "{peer} found {theirs} objects, not {ours}");
}
