use glam::{DQuat, DVec3};

use super::{Frame, LookControls, Rig, Teleport, Thrust};
use crate::camera::{Camera, Pose};
use crate::input::{Axis, Button, PadAxis};

/// Flies with six degrees of freedom and no fixed up, like a spaceship.
///
/// Every turn and move is about the camera's own axes. The controls are [`Fly`](super::Fly)'s,
/// except that Q and E roll.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Free {
    /// Where it is.
    pub position: DVec3,
    /// Its turn from facing the world's forward, level.
    pub rotation: DQuat,
    /// The controls for yaw and pitch.
    pub look: LookControls,
    /// Rolls left and right.
    pub roll: Axis,
    /// Radians of roll a second.
    pub roll_speed: f64,
    /// Its speed, and the controls for moving.
    pub thrust: Thrust,
}

impl Free {
    /// At a place, facing the world's forward.
    pub fn at(position: impl Into<DVec3>) -> Self {
        use Button::*;
        let mut thrust = Thrust::default();
        thrust.upwards = Axis::new(&[KeyC], &[Space], Some(PadAxis::Triggers));
        Self {
            position: position.into(),
            rotation: DQuat::IDENTITY,
            look: LookControls::default(),
            roll: Axis::new(&[KeyQ, PadLeftBumper], &[KeyE, PadRightBumper], None),
            roll_speed: 90_f64.to_radians(),
            thrust,
        }
    }

    /// At this many world units a second.
    #[must_use]
    pub fn speed(mut self, speed: f64) -> Self {
        self.thrust.speed = speed;
        self
    }

    /// Gathering and losing speed with this half-life, in seconds.
    #[must_use]
    pub fn inertia(mut self, half_life: f64) -> Self {
        self.thrust.inertia = half_life;
        self
    }
}

impl Default for Free {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}

impl Rig for Free {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let level = Pose::level(frame.world());
        let before = level.moved_to(self.position).with_rotation(self.rotation * level.rotation);
        let look = self.look.turn(frame) * level.handedness.sign();
        let roll = -self.roll.value(frame.input()) * self.roll_speed * frame.dt();
        // One turn about one axis, not three in a row, whose order would show in a long frame.
        let turn = DVec3::new(look.y, look.x, if roll.is_finite() { roll } else { 0.0 });
        let pose_at = |fraction: f64| {
            before.with_rotation(before.rotation * DQuat::from_scaled_axis(turn * fraction))
        };

        let travel = self.thrust.travel(frame, turn.length(), |fraction| pose_at(fraction).axes());
        let pose = pose_at(1.0).moved_to(before.position + travel);
        self.position = pose.position;
        if turn != DVec3::ZERO {
            self.rotation = pose.rotation * level.rotation.conjugate();
        }
        Camera { pose, ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        if camera.pose.is_usable() {
            self.reset();
            self.position = camera.pose.position;
            self.rotation = camera.pose.rotation * Pose::level(frame.world()).rotation.conjugate();
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.position += teleport.of_world();
    }

    fn reset(&mut self) {
        self.thrust.stop();
    }
}
