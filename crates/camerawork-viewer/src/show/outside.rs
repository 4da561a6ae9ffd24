//! Looking on from outside while a rig films.

use std::collections::VecDeque;

use camerawork::glam::{DVec3, Vec3};
use camerawork::{Angles, Camera, Frame, Lens, Pose};

use super::{Show, on_stage};
use crate::stage::Lines;

/// The camera that the player would see through, and the way that it has come.
const PICTURE: Vec3 = Vec3::ONE;
const TRAIL_POINTS: usize = 300;
const FROM_ABOVE: Angles = Angles::new(0.5, -0.85, 0.0);

#[derive(Default)]
pub(super) struct Outside {
    pub lines: Lines,
    trail: VecDeque<DVec3>,
}

impl Show {
    /// Whether the shots are drawn, for the user to look at from outside.
    pub fn is_outside(&self) -> bool {
        self.outside.is_some()
    }

    /// Steps back until every shot, trigger and rail is in sight; or returns to the rig's picture.
    pub fn toggle_outside(&mut self) {
        if self.is_outside() {
            return self.look_through(self.stage.camera);
        }
        self.outside = Some(Outside::default());
        self.sketch_shots(self.camera());
        let (from, world) = (self.camera(), self.stage.world());
        let Some(bounds) = self.outside.as_ref().and_then(|outside| outside.lines.bounds()) else {
            return;
        };
        let camera = if from.lens.flatness() == 1.0 {
            Camera { lens: from.lens.zoomed(0.5), ..from }
        } else {
            let above =
                Camera::new(Pose::from_angles(DVec3::ZERO, FROM_ABOVE, world), Lens::default());
            let fitted = above.fitted_to_box(bounds, self.viewport);
            let near = from.lens.near.min(fitted.lens.near);
            Camera { lens: Lens { near, far: None, ..fitted.lens }, ..fitted }
        };
        self.explore_from(camera);
    }

    /// Draws the running rig and the camera that it has `filmed` with, if they are to be seen.
    pub(super) fn sketch_shots(&mut self, filmed: Camera) {
        let Some(Outside { lines, trail }) = &mut self.outside else { return };
        let frame =
            on_stage(Frame::new(0.0, self.viewport).with_world(self.stage.world()), &self.stage);
        *lines = Lines::default();
        if let Some(rig) = self.rig.as_mut().or(self.demo.rig()) {
            lines.rig(rig, true, &frame);
        }
        if trail.back() != Some(&filmed.pose.position) {
            trail.push_back(filmed.pose.position);
            trail.drain(..trail.len().saturating_sub(TRAIL_POINTS));
        }
        lines.path(trail.iter().copied(), PICTURE);
        // Shorter, so that it does not hide the shot that it is on.
        let lens = filmed.lens.with_focus(filmed.lens.focus / 2.0);
        lines.camera(&Camera { lens, ..filmed }, &frame, PICTURE);
    }
}
