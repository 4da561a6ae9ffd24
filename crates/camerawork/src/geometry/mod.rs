//! Shapes, and the layout of the world that they lie in.

mod aabb;
mod or_zero;
mod plane;
mod ray;
mod reach;
mod rect;
mod sphere;
mod world;
mod wrap;

pub use aabb::{Aabb, DAabb};
pub(crate) use or_zero::OrZero;
pub use plane::Plane;
pub use ray::Ray;
pub(crate) use reach::{FURTHEST, SMALLEST, is_in_reach};
pub use rect::Rect;
pub use sphere::Sphere;
pub(crate) use world::VERTICAL_SINE;
pub use world::{Handedness, World};
pub use wrap::Wrap;
