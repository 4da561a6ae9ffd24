//! Asking for memory before it is needed.

use fearless_simd::Simd;

/// How far ahead of the kernel to ask, in bytes: more than arrives while one request is under way.
const AHEAD: usize = 6144;
const CACHE_LINE: usize = 64;

/// Starts loading as much as `current` holds from a little further on, where there need be nothing.
///
/// The CPU's own prefetching falls behind while the kernel computes.
#[inline(always)]
pub fn prefetch_after<S: Simd, T: ?Sized>(simd: S, current: &T) {
    let ahead = std::ptr::from_ref(current).cast::<i8>().wrapping_add(AHEAD);
    for line in 0..size_of_val(current).div_ceil(CACHE_LINE) {
        prefetch(simd, ahead.wrapping_add(line * CACHE_LINE));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<S: Simd>(simd: S, address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(_token: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(token) = simd.level().as_sse2() {
        hint(token, address);
    }
}

/// Stable Rust has no such hint for other CPUs.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch<S: Simd>(_: S, _: *const i8) {}
