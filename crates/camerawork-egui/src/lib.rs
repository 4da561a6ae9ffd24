//! Connects camerawork to egui.

mod input;
mod inspector;
mod lens;

pub use input::{InputReader, viewport};
pub use inspector::inspector;
pub use lens::lens_panel;
