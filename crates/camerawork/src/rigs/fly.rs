use glam::{DMat3, DVec3};

use super::{Frame, Handover, Rig, Steering, Teleport, Thrust};
use crate::camera::Camera;

/// Flies with WASD and the mouse, keeping the horizon level.
///
/// E or Space rises, Q or C sinks, Shift boosts and the wheel sets the speed. A gamepad and touch
/// work too. The same keys held for the same time give the same path at any frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fly {
    /// Where it is.
    pub position: DVec3,
    /// Where it looks, and the controls for that.
    pub steering: Steering,
    /// Its speed, and the controls for moving.
    pub thrust: Thrust,
    /// Forward stays on the level plane, wherever the camera looks.
    pub walk: bool,
    handover: Handover,
}

impl Fly {
    /// At a place, facing the world's forward.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// Facing this yaw and pitch, in radians.
    #[must_use]
    pub fn facing(mut self, yaw: f64, pitch: f64) -> Self {
        (self.steering.yaw, self.steering.pitch) = (yaw, pitch);
        self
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

    /// Walking on the level plane.
    #[must_use]
    pub fn walking(self) -> Self {
        Self { walk: true, ..self }
    }
}

impl Rig for Fly {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let world = frame.world();
        let (before, turn) = (self.steering, self.steering.look.turn(frame));
        self.steering = before.turned(turn);
        let travel = self.thrust.travel(frame, turn.length(), |fraction| {
            let mut steering = before.turned(turn * fraction);
            steering.pitch = if self.walk { 0.0 } else { steering.pitch };
            DMat3 { y_axis: world.up(), ..steering.pose(DVec3::ZERO, world).axes() }
        });
        let pose = self.steering.pose(self.position, world).moved_to(self.position + travel);
        self.position = pose.position;
        Camera { pose: self.handover.ease(pose, frame.dt()), ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        if camera.pose.is_usable() {
            self.reset();
            self.position = camera.pose.position;
            self.steering.face(&camera.pose, frame.world());
            self.handover = Handover::new(
                &self.steering.pose(self.position, frame.world()),
                &camera.pose,
                frame,
            );
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.position += teleport.of_world();
    }

    fn reset(&mut self) {
        self.thrust.stop();
        self.handover = Handover::default();
    }
}
