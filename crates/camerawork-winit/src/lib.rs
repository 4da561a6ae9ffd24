// The readme is a page of the manual, which packaging copies into the crate.
#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]

mod reader;
mod translate;

pub use camerawork;
pub use reader::InputReader;
