use glam::{DVec3, FloatExt};

use super::Frame;
use crate::camera::Pose;
use crate::motion::Smooth;

/// The difference between the camera that a rig took over from and its own, fading out.
///
/// It covers whatever the rig's own state cannot hold, such as roll for a rig that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Handover {
    offset: DVec3,
    turn: DVec3,
    seconds_left: f64,
}

const SECONDS: f64 = 0.6;

impl Handover {
    /// Starts by turning the rig's `own` pose into the one that it takes over `from`.
    pub fn new(own: &Pose, from: &Pose, frame: &Frame) -> Self {
        let offset = frame.world().wrap().offset(own.position, from.position);
        let turn = own.rotation.offset_to(from.rotation);
        if (offset + turn).is_finite() {
            Self { offset, turn, seconds_left: SECONDS }
        } else {
            Self::default()
        }
    }

    /// The rig's own pose, with what is left of the difference after `dt` more seconds.
    #[inline]
    pub fn ease(&mut self, own: Pose, dt: f64) -> Pose {
        if self.seconds_left <= 0.0 {
            return own;
        }
        self.seconds_left -= dt;
        let left = (self.seconds_left / SECONDS).smoothstep(0.0, 1.0);
        Pose {
            position: own.position + self.offset * left,
            rotation: own.rotation.moved_by(self.turn * left),
            ..own
        }
    }
}
