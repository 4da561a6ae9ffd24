use super::{Frame, Rig};
use crate::camera::Camera;

/// Keeps vertical lines parallel: [`Camera::keeping_verticals`] as a rig. Put it after all aiming.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KeepVerticals {
    /// From 0, no effect, to 1, exactly parallel.
    pub strength: f64,
}

impl Default for KeepVerticals {
    fn default() -> Self {
        Self { strength: 1.0 }
    }
}

impl Rig for KeepVerticals {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        camera.keeping_verticals(self.strength, frame.world(), frame.viewport())
    }
}
