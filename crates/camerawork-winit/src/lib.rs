#![doc = include_str!("../../../docs/winit.md")]

mod controls;
mod translate;

pub use camerawork;
pub use controls::Controls;
