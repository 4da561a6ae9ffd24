#![doc = include_str!("../../../docs/winit.md")]

mod reader;
mod translate;

pub use camerawork;
pub use reader::InputReader;
