//! Culling through the C ABI, beside the same in Rust. The goal is to lose under a tenth.
#![allow(unsafe_code, reason = "it calls as C does")]

use std::hint::black_box;

use camerawork::BoxSet;
use camerawork_c::*;

use self::scene::{Layout, Scene};
use crate::harness::Bench;

// Borrowed from the `cull` topic, without building its peers.
#[allow(dead_code, clippy::duplicate_mod)]
#[path = "cull/scene.rs"]
mod scene;

pub fn run(bench: &mut Bench) {
    for n in [1024, 131_072, 1_048_576] {
        if bench.wants("c/slice", n) || bench.wants("c/boxes", n) {
            cull(bench, n);
        }
    }
}

fn cull(bench: &mut Bench, n: usize) {
    let Scene { boxes, views } = Scene::new(Layout::Uniform, n);
    let (view, set) = (views[0], BoxSet::from_iter(boxes.iter().copied()));
    let (c_view, c_boxes) = (CwView::from(view), boxes.as_ptr().cast::<CwAabb>());
    // SAFETY: `boxes` are `n` of the same layout.
    let c_set = unsafe { cw_box_set_new(c_boxes, n) }.expect("the boxes are there");
    // Through pointers, so that nothing is inlined that a C compiler could not inline.
    let cull_boxes = black_box(cw_cull_boxes as unsafe extern "C" fn(_, _, _, Option<&mut _>) -> _);
    let cull_set = black_box(cw_cull_box_set as extern "C" fn(_, _, Option<&mut _>) -> _);
    let (mut c_visible, mut visible) = (CwVisible::default(), Vec::<u32>::new());

    bench
        .case("c/slice", n)
        // SAFETY: as above.
        .ours(|| unsafe { cull_boxes(Some(&c_view), c_boxes, n, Some(&mut c_visible)) })
        .peer("Rust", || {
            black_box(&view).frustum().cull(black_box(&boxes), black_box(&mut visible))
        })
        .run();
    bench
        .case("c/boxes", n)
        .ours(|| cull_set(Some(&c_view), Some(&*c_set), Some(&mut c_visible)))
        .peer("Rust", || black_box(&view).frustum().cull(black_box(&set), black_box(&mut visible)))
        .run();
    assert_eq!(c_visible.count, visible.len());
    cw_visible_free(Some(&mut c_visible));
}
