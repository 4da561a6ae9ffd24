use fearless_simd::Level;

/// A width of vector instructions that this CPU has, so that tests and benchmarks can run each one.
///
/// It is no part of the public interface, and can change in any release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    /// The one that is used unless another is asked for.
    #[inline]
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// AVX2, if this CPU has it.
    pub fn avx2() -> Option<Self> {
        Self::available().into_iter().find_map(|(name, set)| (name == "avx2").then_some(set))
    }

    /// All that this CPU has, by name, best first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("baseline", Some(Level::baseline())),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("baseline", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }
}
