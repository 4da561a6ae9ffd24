//! Cameras for games and 3D tools, for any engine: lenses for every graphics API, picking, vectorised
//! culling, fly, orbit, 2D and third-person cameras, and a director that blends them.
//!
//! ```
//! use camerawork::*;
//!
//! let mut rig = (ThirdPerson::new(4.0), Shake::new(), Avoid::new());
//!
//! // Each frame. Add `.with_input(..)` to steer it, and `.with_obstacles(..)` for the walls.
//! let (window, player) = (Viewport::new(1280, 720), [Target::at([0.0, 1.4, 0.0])]);
//! let camera = rig.update(&Frame::new(1.0 / 60.0, window).with_targets(&player));
//! let matrix = camera.view(window, Clip::WGPU).map(|view| view.clip_from_world());
//! ```
//!
//! A [`Rig`] is given a [`Frame`] and returns a [`Camera`], which is a [`Pose`] and a [`Lens`]. Seen
//! through a [`Viewport`] under a graphics API's [`Clip`] convention, that becomes a [`View`].
//!
//! | to | see |
//! |---|---|
//! | say which way is up | [`World`], [`Wrap`] |
//! | get matrices, rays and pixels | [`View`], [`ViewUniform`] |
//! | cull and pick | [`Frustum`], [`CullSet`], [`BoxIndex`], [`Detail`] |
//! | fit shadow maps | [`Cascades`] |
//! | match a real camera | [`Intrinsics`], [`Distortion`] |
//! | fly, orbit or pan | [`Input`], [`Fly`], [`Free`], [`Orbit`], [`PanZoom`] |
//! | follow a [`Target`] | [`ThirdPerson`], [`FirstPerson`], [`Follow`], [`LookAt`], [`Follow2d`], [`Rooms`], [`Group`], [`Rail`] |
//! | stay out of walls, or inside a level | [`Avoid`], [`Confine`], [`Bounds`] |
//! | draw pixel art | [`PixelExact`], [`Parallax`] |
//! | add feel | [`Shake`], [`FovKick`], [`Roll`], [`DollyZoom`], [`Comfort`] |
//! | cut and blend | [`Director`], [`Shot`], [`Blend`], [`AnyRig`] |
//! | share a screen | [`SplitLayout`], [`MergingSplit`] |
//! | smooth values of your own | [`Damper`], [`Spring`], [`Stepped`] |
//!
//! Angles are in radians, smoothing is a half-life in seconds, and pixels are physical, from the top
//! left. No number causes a panic, and nothing that is worked out is NaN. A value keeps the numbers
//! that it is given, so that [`Camera::view`] can name one that cannot be drawn.
//!
//! # Features
//!
//! None is on by default.
//!
//! | feature | adds |
//! |---|---|
//! | `serde` | snapshots of rigs, and storing a [`Recording`] |
//! | `bytemuck` | `Pod` for [`ViewUniform`], [`Aabb`] and [`Sphere`] |
//! | `mint` | vectors to and from nalgebra, cgmath and other versions of glam |
//! | `rayon` | `Parallel`, which culls on several threads |
//! | `settings` | the module `settings`: every rig's settings by name, for rig files and inspectors |

// In the order of the layers: each imports only those above it.
mod geometry;

mod camera;

mod cull;

mod view;

mod motion;

mod input;

mod rigs;

mod director;

#[cfg(feature = "settings")]
pub mod settings;

#[cfg(doctest)]
mod manual;

pub use camera::*;
pub use cull::*;
pub use director::*;
pub use geometry::*;
pub use glam;
pub use input::*;
pub use motion::*;
pub use rigs::*;
pub use view::*;
