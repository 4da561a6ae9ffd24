//! Shapes, and the layout of the world that they lie in.

mod aabb;
mod plane;
mod ray;
mod sphere;

pub use aabb::{Aabb, DAabb};
pub use plane::Plane;
pub use ray::Ray;
pub use sphere::Sphere;
