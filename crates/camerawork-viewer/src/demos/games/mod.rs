//! The playable demos. Each keeps its game in `game.rs` or `walker.rs`, and its camera in `mod.rs`.

pub(super) mod chase;
mod clock;
mod guides;
pub(super) mod lander;
pub(super) mod platformer;
mod player;
mod repeat;

pub use chase::Walk;
