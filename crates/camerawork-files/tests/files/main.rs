//! The tests of camerawork-files, in one binary.

#[cfg(feature = "scenes")]
mod bad_numbers;
#[cfg(feature = "scenes")]
mod gltf;
#[cfg(feature = "scenes")]
mod real_cameras;
mod rig_file;
mod rig_reference;
mod stored;
