//! The tests of camerawork-files, in one binary.

#[cfg(feature = "scenes")]
mod gltf;
mod rig_file;
mod rig_reference;
#[cfg(feature = "scenes")]
mod real_cameras;
