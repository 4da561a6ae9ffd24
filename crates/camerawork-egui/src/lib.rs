//! Connects camerawork to egui.

mod input;
mod lens;

pub use input::{InputReader, viewport};
pub use lens::lens_panel;
