//! Spheres cast at parry's shapes and at meshes.

mod casts;
mod extremes;
