use glam::{DQuat, DVec3, FloatExt};

use super::Frame;
use crate::camera::{Camera, Pose};
use crate::geometry::is_in_reach;
use crate::motion::{Smooth, is_time};

/// The difference between the camera that a rig took over from and its own, fading out.
///
/// It covers whatever the rig's own state cannot hold, such as roll for a rig that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handover {
    offset: DVec3,
    turn: DVec3,
    /// The logarithm of the zoom.
    zoom: f64,
    seconds_left: f64,
}

const SECONDS: f64 = 0.6;

impl Handover {
    /// Starts by turning the rig's `own` pose into the one that it takes over `from`.
    pub fn new(own: &Pose, from: &Pose, frame: &Frame) -> Self {
        let offset = frame.world().wrap().shortened(from.position - own.position);
        let turn = own.rotation.offset_to(from.rotation);
        if is_in_reach(offset + turn) {
            Self { offset, turn, zoom: 0.0, seconds_left: SECONDS }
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
        let (offset, turn) = self.fade(dt);
        Pose { position: own.position + offset, rotation: turn * own.rotation, ..own }
    }

    /// It does not take the pose, which can then stay in registers in the frames that have no fade.
    #[cold]
    fn fade(&mut self, dt: f64) -> (DVec3, DQuat) {
        self.seconds_left -= if is_time(dt) { dt } else { 0.0 };
        let left = self.share_left();
        (self.offset * left, DQuat::from_scaled_axis(self.turn * left))
    }

    /// Like [`Handover::new`], for a rig with an orthographic lens of its own: the size eases too.
    pub(crate) fn new_2d(own: &Camera, from: &Camera, frame: &Frame) -> Self {
        let height = |Camera { lens, .. }: &Camera| lens.size_at(lens.focus, frame.viewport()).y;
        let zoom = (height(own) / height(from)).ln();
        Self {
            zoom: if zoom.is_finite() { zoom } else { 0.0 },
            ..Self::new(&own.pose, &from.pose, frame)
        }
    }

    /// Like [`Handover::ease`], with the size too.
    #[inline]
    pub(crate) fn ease_2d(&mut self, own: Camera, dt: f64) -> Camera {
        if self.seconds_left <= 0.0 {
            return own;
        }
        let pose = self.ease(own.pose, dt);
        Camera::new(pose, own.lens.zoomed((self.zoom * self.share_left()).exp()))
    }

    fn share_left(&self) -> f64 {
        (self.seconds_left / SECONDS).smoothstep(0.0, 1.0)
    }
}
