use glam::{DQuat, DVec3};

use crate::camera::Camera;
use crate::geometry::{DAabb, FURTHEST};
use crate::rigs::{Frame, Rig, Teleport};

/// Keeps the eye inside a volume: a box, a sphere, or anything between, such as a capsule.
///
/// The eye goes to the nearest point of the volume and does not turn, so it slides along the
/// sides. To go on aiming at something, put the rig that aims after this one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Confine {
    /// The middle of the volume.
    pub center: DVec3,
    /// The distance from the middle to the faces of its box, along each of the box's axes.
    pub half_size: DVec3,
    /// The box's turn about its middle.
    pub rotation: DQuat,
    /// How far the volume reaches past the box, which rounds its edges.
    pub radius: f64,
}

impl Default for Confine {
    fn default() -> Self {
        Self::to_sphere(DVec3::ZERO, 100.0)
    }
}

impl Confine {
    /// Inside a box. A side can be infinitely far, to leave that way open; a NaN opens them all.
    pub fn to_box(bounds: DAabb) -> Self {
        let Some(bounds) = bounds.closed() else { return Self::to_sphere(DVec3::ZERO, FURTHEST) };
        Self { half_size: bounds.half_size(), ..Self::to_sphere(bounds.center(), 0.0) }
    }

    /// Inside a sphere.
    pub fn to_sphere(center: impl Into<DVec3>, radius: f64) -> Self {
        Self { center: center.into(), half_size: DVec3::ZERO, rotation: DQuat::IDENTITY, radius }
    }
}

impl Rig for Confine {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let eye = camera.pose.position;
        let center = frame.world().wrap().nearest(self.center, eye);
        let rotation = self.rotation.normalize();
        let local = rotation.conjugate() * (eye - center);
        let in_box = local.max(-self.half_size.abs()).min(self.half_size.abs());
        let past = local - in_box;
        let radius = self.radius.max(0.0);
        if past.length() > radius && self.center.is_finite() {
            let inside = center + rotation * (in_box + past.normalize_or_zero() * radius);
            Camera { pose: camera.pose.moved_to(inside), ..camera }
        } else {
            camera
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.center += teleport.of_world();
    }
}
