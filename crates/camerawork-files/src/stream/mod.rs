//! Reading a long file front to back, a value at a time, without holding all of it.

mod bytes;
mod lines;

pub(crate) use bytes::Bytes;
pub(crate) use lines::Lines;

/// Large enough that system calls do not show in a profile, and small enough to stay in the cache.
const BUFFER_BYTES: usize = 1 << 17;
