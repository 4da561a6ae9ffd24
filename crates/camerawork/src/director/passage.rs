use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};

use super::Route;
use crate::camera::{Camera, Lens, NEAR_PER_FOCUS, Pose};
use crate::geometry::is_in_reach;
use crate::motion::{Smooth, half_turn, short_way};
use crate::rigs::Frame;

/// The way from one live camera to another.
///
/// It starts as the shortest way round, and round a world that wraps. From then on it stays on
/// that side, even when the cameras move so that the other would be shorter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Passage {
    /// From eye to eye, or from subject to subject for an arc.
    gap: DVec3,
    /// About the up axis.
    turn: f64,
    /// The rest of the rotation, as an angle along an axis.
    tilt: DVec3,
    /// Once a camera has been upside down, `turn` means little, and `tilt` takes up all change.
    is_turn_held: bool,
}

impl Passage {
    /// Leans a little to one side, so that rounding never decides between two equal ways.
    pub const NEW: Self =
        Self { gap: DVec3::splat(1e-6), turn: 1e-6, tilt: DVec3::splat(1e-6), is_turn_held: false };

    /// The camera a share of the way along.
    pub fn between(
        &mut self,
        [from, to]: [&Camera; 2],
        share: f64,
        route: Route,
        frame: &Frame,
    ) -> Camera {
        let (world, viewport) = (frame.world(), frame.viewport());
        let anchor = |camera: &Camera| match route {
            Route::Straight => camera.pose.position,
            Route::Arc => camera.subject(viewport),
        };
        let end = anchor(to);
        let gap = world.wrap().nearest(end - anchor(from), self.gap);

        let (level, up) = (Pose::level(world).rotation, world.up());
        let about_up = |angle| DQuat::from_axis_angle(up, angle);
        let half_turns =
            [half_turn(from.pose.rotation, level, up), half_turn(to.pose.rotation, level, up)];
        let (turn, back, is_turn_held) = match half_turns {
            [Some(from), Some(to)] if !self.is_turn_held => {
                let (cosine, sine) = (from.dot(to), from.perp_dot(to));
                let turn = self.turn + short_way(2.0 * sine.atan2(cosine) - self.turn);
                // Not of unit length, which makes no difference to the angle that is read from it.
                (turn, DQuat::from_vec4((up * -sine).extend(cosine)), false)
            }
            _ => (self.turn, about_up(-self.turn), true),
        };
        let tilt = from.pose.rotation.offset_to(back * to.pose.rotation);
        let tilt = if tilt.distance_squared(self.tilt) < PI * PI {
            tilt
        } else {
            let axis = tilt.normalize_or(self.tilt.normalize_or_zero());
            tilt + axis * TAU * ((self.tilt - tilt).dot(axis) / TAU).round()
        };
        if !(is_in_reach(from.pose.position + to.pose.position) && (gap + tilt + turn).is_finite())
        {
            return if to.pose.is_usable() { *to } else { *from };
        }
        *self = Self { gap, turn, tilt, is_turn_held };

        let rotation = about_up(turn * share) * from.pose.rotation.moved_by(tilt * share);
        let pose = Pose { position: DVec3::ZERO, rotation, ..to.pose };
        let mut camera = Camera::new(pose, from.lens.blended(to.lens, share, viewport));
        camera.pose.position = end - gap * (1.0 - share) - anchor(&camera);
        let Lens { near, focus, .. } = camera.lens;
        if near > NEAR_PER_FOCUS * focus && route == Route::Straight {
            // The near plane is tight up to the subject, and a straight line passes closer to that.
            let [from, to] = [from, to].map(|end| end.subject(viewport) - end.pose.position);
            let closer = focus - from.lerp(to, share).dot(camera.pose.forward());
            camera.lens.near = (near - closer.max(0.0)).max(NEAR_PER_FOCUS * focus);
        }
        camera
    }
}
