use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use super::Route;
use crate::camera::{Camera, Pose};
use crate::motion::{Smooth, short_way, turn_about_up};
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

        let turns = [from, to].map(|camera| turn_about_up(camera.pose.rotation, world));
        let (turn, is_turn_held) = match turns {
            [Some(from), Some(to)] if !self.is_turn_held => {
                (self.turn + short_way(to - from - self.turn), false)
            }
            _ => (self.turn, true),
        };
        let about_up = |angle| DQuat::from_axis_angle(world.up(), angle);
        let tilt = from.pose.rotation.offset_to(about_up(-turn) * to.pose.rotation);
        let axis = tilt.normalize_or(self.tilt.normalize_or_zero());
        let tilt = tilt + axis * TAU * ((self.tilt - tilt).dot(axis) / TAU).round();
        if !(gap + tilt + turn).is_finite() {
            return if to.pose.is_finite() { *to } else { *from };
        }
        *self = Self { gap, turn, tilt, is_turn_held };

        let rotation = about_up(turn * share) * from.pose.rotation.moved_by(tilt * share);
        let pose = Pose { position: DVec3::ZERO, rotation, ..to.pose };
        let mut camera = Camera::new(pose, from.lens.blended(to.lens, share, viewport));
        camera.pose.position = end - gap * (1.0 - share) - anchor(&camera);
        camera
    }
}
