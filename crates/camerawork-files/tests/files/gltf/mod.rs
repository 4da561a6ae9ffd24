//! glTF files that the tests make themselves.
//!
//! `draco.gltf` and `meshopt.gltf` hold the same small grid, packed by each format's own encoder.

mod animation;
mod cameras;
mod faults;
mod geometry;
mod materials;
mod model;
mod mutation;
mod references;
mod rig;
mod writing;
