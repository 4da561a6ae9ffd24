//! The playable demos. One in a folder keeps its camera in `mod.rs`, apart from its game.

mod blast;
pub(super) mod chase;
mod clock;
pub(super) mod director;
mod guides;
pub(super) mod lander;
pub(super) mod platformer;
mod player;
mod repeat;
pub(super) mod split;

pub use chase::Walk;
