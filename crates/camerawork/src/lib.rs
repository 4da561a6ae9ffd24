//! Cameras for games and 3D tools, for any engine.

pub mod cull;
pub mod geometry;

pub use cull::*;
pub use geometry::*;
pub use glam;
