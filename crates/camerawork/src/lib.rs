//! Cameras for games and 3D tools, for any engine.

pub mod camera;
pub mod cull;
pub mod director;
pub mod geometry;
pub mod input;
#[cfg(doctest)]
mod manual;
pub mod motion;
pub mod rigs;
#[cfg(feature = "settings")]
pub mod settings;
pub mod view;

pub use camera::*;
pub use cull::*;
pub use director::*;
pub use geometry::*;
pub use glam;
pub use input::*;
pub use motion::*;
pub use rigs::*;
pub use view::*;
