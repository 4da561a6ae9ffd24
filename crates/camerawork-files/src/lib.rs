//! Cameras, scenes and rigs to and from files.
//!
//! [`RigFile`] reads and writes a rig as TOML. With the default feature, `scenes`, `load` reads
//! glTF, COLMAP, NeRF and calibration files into a `Scene`, and `save` writes its cameras.
//!
//! Options and the parts of a scene may gain fields, so end their literals with
//! `..Default::default()`.

#![cfg_attr(not(feature = "scenes"), allow(unused))]

mod atomic;
mod error;
mod limits;
mod rig_file;
mod text;
mod track;

pub use atomic::{Existing, write_atomically};
pub use error::{Cause, Error};
pub use limits::Limits;
pub use rig_file::RigFile;
pub use track::Track;

#[cfg(feature = "scenes")]
mod animation;
#[cfg(feature = "scenes")]
mod calibration_yaml;
#[cfg(feature = "scenes")]
mod colmap;
#[cfg(feature = "scenes")]
mod gltf;
#[cfg(feature = "scenes")]
mod load;
#[cfg(all(doctest, feature = "scenes"))]
mod manual;
#[cfg(feature = "scenes")]
mod nerf;
#[cfg(feature = "scenes")]
mod picture;
#[cfg(feature = "scenes")]
mod progress;
#[cfg(feature = "scenes")]
mod save;
#[cfg(feature = "scenes")]
mod scene;
#[cfg(feature = "scenes")]
mod source;
#[cfg(feature = "scenes")]
mod stream;
#[cfg(feature = "scenes")]
mod warnings;

#[cfg(feature = "scenes")]
pub use animation::{AnimatedCamera, Animation};
#[cfg(feature = "scenes")]
pub use load::{LoadOptions, load, load_bytes};
#[cfg(feature = "scenes")]
pub use progress::Progress;
#[cfg(feature = "scenes")]
pub use save::{Format, SaveOptions, save};
#[cfg(feature = "scenes")]
pub use scene::*;
