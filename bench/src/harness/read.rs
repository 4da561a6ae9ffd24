//! The time that memory alone takes.

use std::hint::black_box;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

/// Four cache lines, so that four sums are under way at once.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lines([[u32; 16]; 4]);

/// Reads so many bytes from first to last, with the widest vectors that the CPU has.
pub fn reader(bytes: usize) -> impl FnMut() -> u32 {
    // Not zero, which the system would serve from one shared page.
    let memory = vec![Lines([[1; 16]; 4]); bytes.div_ceil(size_of::<Lines>())];
    move || dispatch!(Level::new(), simd => sum(simd, black_box(&memory)))
}

#[inline(always)]
fn sum<S: Simd>(simd: S, memory: &[Lines]) -> u32 {
    let mut sums = [u32x16::splat(simd, 0); 4];
    for lines in memory {
        for (sum, line) in sums.iter_mut().zip(&lines.0) {
            *sum += u32x16::load_array_ref(simd, line);
        }
    }
    (sums[0] + sums[1] + sums[2] + sums[3]).reduce_max()
}
