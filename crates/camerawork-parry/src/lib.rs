//! [`Obstacles`](camerawork::Obstacles) from parry and rapier shapes, and from triangle meshes.
//!
//! [`Colliders`] holds a level that stands still. [`Composite`] borrows what a physics engine
//! already has, such as rapier's `QueryPipeline`.
//!
//! A cast with a NaN in it meets nothing, and nor does a shape with one. A radius or a length below
//! zero counts as zero.
//!
//! ```
//! use camerawork::glam::DVec3;
//! use camerawork::{Avoid, Follow, Frame, Rig, Target, Viewport};
//! use camerawork_parry::parry3d::{math::Pose, shape::SharedShape};
//! use camerawork_parry::{Collider, Colliders};
//!
//! let wall = Collider::shape(SharedShape::cuboid(5.0, 5.0, 0.5), Pose::translation(0.0, 0.0, 2.5));
//! let level = Colliders::from_iter([wall]);
//!
//! let mut rig = (Follow::offset([0.0, 0.0, 4.0]), Avoid::new());
//! let player = [Target::at(DVec3::ZERO)];
//! let frame = Frame::new(1.0 / 60.0, Viewport::new(1280, 720));
//! let camera = rig.update(&frame.with_targets(&player).with_obstacles(&level));
//! assert!(camera.pose.position.z < 2.0);
//! ```

mod colliders;
mod grid;
mod search;
mod shape;

pub use colliders::{Collider, ColliderMesh, Colliders};
pub use parry3d;
pub use shape::Composite;
