//! Runs the examples in the manual as tests.

#[doc = include_str!("../../../docs/gltf.md")]
mod gltf {}

#[doc = include_str!("../../../docs/rig-files.md")]
mod rig_files {}

#[doc = include_str!("../../../docs/real-cameras.md")]
mod real_cameras {}

#[doc = include_str!("../../../docs/limits.md")]
mod limits {}
