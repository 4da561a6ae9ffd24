//! Camera behaviours, each usable alone and all combinable.

mod chain;
mod comfort;
mod fixed;
mod fly;
mod following;
mod frame;
mod free;
mod handover;
mod keep_verticals;
mod look;
mod obstacles;
mod rig;
mod steering;
mod thrust;

pub use comfort::Comfort;
pub use fly::Fly;
pub use following::*;
pub use frame::Frame;
pub use free::Free;
pub use handover::Handover;
pub use keep_verticals::KeepVerticals;
pub use look::Look;
pub use obstacles::{Contact, Obstacles, SphereCast};
pub use rig::{Rig, Teleport};
pub use steering::Steering;
pub use thrust::Thrust;
