//! Connects camerawork to egui.
//!
//! - [`InputReader`] and [`viewport`] give a rig the input and the pixels of one widget.
//! - [`inspector`] tunes any rig while it runs, and [`lens_panel`] a lens.
//! - [`paint_zones`] and [`paint_bounds`] draw framing guides over the picture.

mod guides;
mod input;
mod inspector;
mod lens;

pub use guides::{paint_bounds, paint_zones};
pub use input::{InputReader, viewport};
pub use inspector::inspector;
pub use lens::lens_panel;
