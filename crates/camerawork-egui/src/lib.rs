//! Connects camerawork to egui.

mod guides;
mod input;
mod inspector;
mod lens;

pub use guides::{paint_bounds, paint_zones};
pub use input::{InputReader, viewport};
pub use inspector::inspector;
pub use lens::lens_panel;
