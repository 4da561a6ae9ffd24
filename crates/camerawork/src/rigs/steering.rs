use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use super::LookControls;
use crate::camera::{Angles, Pose};
use crate::geometry::World;
use crate::motion::short_way;

/// A yaw and a pitch that the player steers, with a level horizon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Steering {
    /// Radians to the left of the world's forward.
    pub yaw: f64,
    /// Radians above the horizon.
    pub pitch: f64,
    /// How far down it can look; negative.
    pub min_pitch: f64,
    /// How far up it can look.
    pub max_pitch: f64,
    /// The controls.
    pub look: LookControls,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 0.0,
            min_pitch: -FRAC_PI_2,
            max_pitch: FRAC_PI_2,
            look: LookControls::default(),
        }
    }
}

impl Steering {
    /// After a turn to the left and up, within the limits.
    #[inline]
    pub(crate) fn turned(self, turn: DVec2) -> Self {
        let finite = |angle: f64| if angle.is_finite() { angle } else { 0.0 };
        let pitch = finite((self.pitch + turn.y).max(self.min_pitch).min(self.max_pitch));
        Self { yaw: finite(short_way(self.yaw + turn.x)), pitch, ..self }
    }

    /// Points as nearly like `pose` as it can.
    pub(crate) fn face(&mut self, pose: &Pose, world: &World) {
        let Angles { yaw, pitch, .. } = pose.angles(*world);
        *self = Self { yaw, pitch, ..*self }.turned(DVec2::ZERO);
    }

    pub(crate) fn pose(&self, position: DVec3, world: &World) -> Pose {
        Pose::level(world).moved_to(position).yawed(self.yaw).pitched(self.pitch)
    }
}
