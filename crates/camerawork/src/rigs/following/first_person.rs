use glam::DVec3;

use super::tether::Tether;
use crate::camera::Camera;
use crate::rigs::{Frame, Handover, Rig, Steering, Teleport};

/// Looks out of a target's eyes, steered by the player.
///
/// The camera is in charge of the turning: face the character along `steering.yaw`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct FirstPerson {
    /// The index of the target among the frame's.
    pub target: usize,
    /// How far the eyes are above the target.
    pub height: f64,
    /// The half-life in seconds of vertical motion, which smooths stairs. The rest is rigid.
    pub step_half_life: f64,
    /// Where it looks, and the controls for that.
    pub steering: Steering,
    tether: Option<Tether>,
    handover: Handover,
}

/// However fast the target climbs or falls, the eyes trail by no more than a tall step.
const LONGEST_LAG: f64 = 0.5;

impl FirstPerson {
    /// With the eyes this far above the target.
    pub fn new(height: f64) -> Self {
        Self { height, ..Self::default() }
    }

    /// Smoothing stairs with this half-life, in seconds. The eyes trail by at most 0.5 units.
    #[must_use]
    pub fn step_half_life(self, seconds: f64) -> Self {
        Self { step_half_life: seconds, ..self }
    }
}

impl Rig for FirstPerson {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let world = frame.world();
        self.steering = self.steering.turned(self.steering.look.turn(frame));
        if let Some(target) = frame.target(self.target) {
            let tether = self.tether.get_or_insert(Tether::on(target.position));
            let motion = tether.sample(target.position, world.wrap());
            tether.trail(
                motion,
                DVec3::new(0.0, self.step_half_life, 0.0),
                || world.offset_axes(),
                frame.dt(),
            );
            tether.lag = tether.lag.clamp_length_max(LONGEST_LAG);
        }
        let body = self.tether.map_or(camera.pose.position, |tether| tether.point());
        let pose = self.steering.pose(body, world).moved_to(body + world.up() * self.height);
        Camera { pose: self.handover.ease(pose, frame.dt()), ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        if camera.pose.is_usable() {
            self.reset();
            self.steering.face(&camera.pose, frame.world());
            let own = self.apply(*camera, &frame.paused());
            self.handover = Handover::new(&own.pose, &camera.pose, frame);
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        if let Some(tether) = &mut self.tether {
            tether.target += teleport.of_target(self.target);
        }
    }

    fn reset(&mut self) {
        (self.tether, self.handover) = (None, Handover::default());
    }
}
