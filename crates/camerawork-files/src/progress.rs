use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Watches and cancels a load from another thread. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Roughly how much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction_bits.load(Relaxed))
    }

    /// Makes the load stop soon, with [`Cause::Cancelled`](crate::Cause::Cancelled).
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Records how much is done, and fails if the load is to stop.
    pub(crate) fn reach(&self, fraction: f32) -> Result<(), crate::Cause> {
        self.0.fraction_bits.store(fraction.to_bits(), Relaxed);
        if self.0.cancelled.load(Relaxed) { Err(crate::Cause::Cancelled) } else { Ok(()) }
    }
}
