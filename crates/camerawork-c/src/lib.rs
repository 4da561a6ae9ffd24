//! camerawork for C and C++. The header, `include/camerawork.h`, is made from this crate.
//!
//! A pointer to one value is taken as an `Option` of a reference, which has the same layout and
//! cannot be used without a check for null. Only arrays, text and callbacks need `unsafe`.

#![allow(unsafe_code, reason = "this is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "the top of the header says it once")]

mod camera;
mod cues;
mod cull;
mod frame;
mod geometry;
mod input;
mod pointers;
mod rig;
mod scancodes;
mod status;
mod version;
mod view;

pub use camera::*;
pub use cues::*;
pub use cull::*;
pub use frame::*;
pub use geometry::*;
pub use input::*;
pub use rig::*;
pub use status::*;
pub use version::*;
pub use view::*;
