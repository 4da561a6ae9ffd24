//! Rigs that keep a camera where it may be. They go last, after blends and shake.

mod avoid;
mod bounds;
mod confine;
mod jump;
mod outline;
mod sight;
mod wish;

pub use avoid::Avoid;
pub use bounds::Bounds;
pub use confine::Confine;
