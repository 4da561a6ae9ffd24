//! Cameras, scenes and rigs to and from files.

mod atomic;
mod error;
mod limits;
mod load;
mod progress;
mod scene;
#[allow(dead_code)]
mod source;
#[allow(dead_code)]
mod warnings;

pub use atomic::{Existing, write_atomically};
pub use error::{Cause, Error};
pub use limits::Limits;
pub use load::{LoadOptions, load, load_bytes};
pub use progress::Progress;
pub use scene::*;
