use glam::{DVec2, DVec3};

use super::{Frame, Rig, Teleport};
use crate::camera::Camera;
use crate::geometry::{OrZero, World, Wrap};
use crate::motion::PerAxis;

/// A layer of a 2D scene that scrolls slower than the world, and so looks far away, or faster.
///
/// As a rig it turns the game's camera into the layer's. To draw with one camera instead, move the
/// layer by [`Parallax::offset`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Parallax {
    /// How fast it scrolls, across and up: 1 with the world, and 0 not at all, like the sky.
    pub speed: DVec2,
    /// Where the camera is when the layer lines up with the world.
    pub anchor: DVec3,
}

impl Default for Parallax {
    fn default() -> Self {
        Self::new(0.5)
    }
}

impl Parallax {
    /// Scrolling at this share of the world's speed: one number, or one for across and one for up.
    pub fn new(speed: impl PerAxis<DVec2>) -> Self {
        Self { speed: speed.per_axis(), anchor: DVec3::ZERO }
    }

    /// What to add to everything in the layer, for it to be drawn with the game's own camera.
    pub fn offset(&self, camera: &Camera, world: impl Into<World>) -> DVec3 {
        let travel = camera.pose.position - self.anchor;
        let offset = travel - self.scaled(travel, &world.into());
        if offset.is_finite() { offset } else { DVec3::ZERO }
    }

    /// How the layer wraps in a world that does: repeat it at this length, and no seam shows.
    pub fn wrap(&self, world: impl Into<World>) -> Wrap {
        let world = &world.into();
        let Wrap { size, start } = *world.wrap();
        let start = self.anchor + self.scaled(start - self.anchor, world);
        Wrap { size: self.scaled(size, world).abs().or_zero(), start: start.or_zero() }
    }

    fn scaled(&self, vector: DVec3, world: &World) -> DVec3 {
        let axes = world.offset_axes();
        axes * (axes.transpose() * vector * self.speed.extend(1.0))
    }
}

impl Rig for Parallax {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let position = camera.pose.position - self.offset(&camera, frame.world());
        Camera { pose: camera.pose.moved_to(position), ..camera }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.anchor += teleport.of_world();
    }
}
