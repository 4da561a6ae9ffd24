//! Camera behaviours, each usable alone and all combinable.

mod chain;
mod comfort;
mod effects;
mod fixed;
mod fly;
mod following;
mod frame;
mod free;
mod group;
mod handover;
mod keep_verticals;
mod look;
mod obstacles;
mod rail;
mod rig;
mod steering;
mod thrust;

pub use comfort::Comfort;
pub use effects::*;
pub use fly::Fly;
pub use following::*;
pub use frame::Frame;
pub use free::Free;
pub use group::{Group, GroupFit};
pub use handover::Handover;
pub use keep_verticals::KeepVerticals;
pub use look::Look;
pub use obstacles::{Contact, Obstacles, SphereCast};
pub use rail::*;
pub use rig::{Rig, Teleport};
pub use steering::Steering;
pub use thrust::Thrust;
