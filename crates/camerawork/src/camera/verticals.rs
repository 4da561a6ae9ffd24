//! Keeping vertical lines parallel, as an architect's shift lens does.

use glam::{DVec2, FloatExt};

use super::{Camera, Optics, Viewport};
use crate::geometry::World;

/// The tilts between which the correction fades out. A full correction at 90° would need an
/// endless shift.
const FADE_START: f64 = 45_f64.to_radians();
const FADE_END: f64 = 85_f64.to_radians();

impl Camera {
    /// Without the keystone effect of a tilt: at a `strength` of 1, verticals are parallel.
    ///
    /// The camera is turned level and its lens shifted back to the subject, which keeps its pixel
    /// and its width. The result is an ordinary camera, so depth, picking and culling stay right.
    /// The effect fades out between 45° and 85° of tilt, and an orthographic lens needs none.
    #[must_use]
    pub fn keeping_verticals(
        self,
        strength: f64,
        world: impl Into<World>,
        viewport: Viewport,
    ) -> Self {
        let world = world.into();
        let pitch = self.pose.angles(world).pitch;
        let fade = 1.0
            - ((pitch.abs() - FADE_START) / (FADE_END - FADE_START))
                .clamp(0.0, 1.0)
                .smoothstep(0.0, 1.0);
        let correction = pitch * fade * strength.clamp(0.0, 1.0) * (1.0 - self.lens.flatness());
        let level_right = self.pose.forward().cross(world.up()) * self.pose.handedness.sign();
        let pose = self.pose.turned(level_right, -correction);

        let subject = Optics::new(&self.lens, viewport).unproject(DVec2::ZERO, self.lens.focus);
        let seen = pose.axes().transpose() * (self.pose.axes() * subject);
        let depth_ratio = seen.z / subject.z;
        if !(correction.abs() > 0.0 && depth_ratio > 0.0) {
            return self;
        }
        let mut lens = self.lens.zoomed(depth_ratio);
        lens.focus *= depth_ratio;
        lens.near *= depth_ratio;
        lens.far = lens.far.map(|far| far * depth_ratio);
        lens.shift = seen.truncate() / lens.size_at(seen.z, viewport);
        Self { pose, lens }
    }
}
