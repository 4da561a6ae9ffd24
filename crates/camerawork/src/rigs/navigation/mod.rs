//! Cameras that the user takes hold of with a pointer, as in an editor or a map.

mod controls;
mod grab;
mod navigator;
mod orbit;
mod pan_zoom;
mod sine;
mod stance;

pub use controls::{PanControls, ZoomControls};
pub use orbit::{AxisView, Orbit};
pub use pan_zoom::PanZoom;
