use glam::DVec3;

use crate::camera::Camera;
use crate::geometry::Wrap;
use crate::motion::{Decay, Smooth};

/// A camera and how fast it is going, so that it can coast on when nothing drives it any more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drift {
    pub camera: Camera,
    velocity: DVec3,
    spin: DVec3,
    /// How fast its focus grows, as a share of itself. An arc goes by the subject, which this moves.
    focusing: f64,
}

/// Over less time than this, a measured speed is mostly rounding.
const SHORTEST_MEASURE: f64 = 1e-6;

impl Drift {
    pub fn at_rest(camera: Camera) -> Self {
        Self { camera, velocity: DVec3::ZERO, spin: DVec3::ZERO, focusing: 0.0 }
    }

    /// Notes where the camera has got to, `dt` seconds on.
    #[inline]
    pub fn observe(&mut self, camera: &Camera, dt: f64, wrap: &Wrap) {
        if !camera.pose.is_usable() {
            return;
        }
        if dt > SHORTEST_MEASURE {
            let turn = camera.pose.rotation * self.camera.pose.rotation.conjugate();
            self.spin = turn.xyz() * (2.0_f64.copysign(turn.w) / dt);
            self.velocity = wrap.offset(self.camera.pose.position, camera.pose.position) / dt;
            let (was, focus) = (self.camera.lens.focus, camera.lens.focus);
            let focusing = (focus - was) / (focus.midpoint(was) * dt);
            self.focusing = if focusing.is_finite() { focusing } else { 0.0 };
        }
        self.camera = *camera;
    }

    /// Carries on for `dt` seconds, losing half of its speed every `half_life`.
    pub fn coast(&mut self, half_life: f64, dt: f64) {
        let decay = Decay::new(half_life, dt);
        let pose = self.camera.pose;
        self.camera.pose = pose
            .moved_to(pose.position + self.velocity * (decay.trailed * dt))
            .with_rotation(pose.rotation.moved_by(self.spin * (decay.trailed * dt)));
        self.camera.lens.focus *= (self.focusing * decay.trailed * dt).clamp(-1.0, 1.0).exp();
        self.focusing *= decay.kept;
        self.velocity *= decay.kept;
        self.spin *= decay.kept;
    }
}
