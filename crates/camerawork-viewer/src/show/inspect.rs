//! Picking, and looking at a frozen camera from outside.

use camerawork::glam::{DVec2, Vec3, vec3};
use camerawork::{Camera, Frame, Free, Input, Rig, ViewError, Viewport};

use super::Show;
use crate::render::Sight;
use crate::stage::{Hit, Lines};

const PICKED: Vec3 = vec3(1.0, 0.75, 0.05);
const FROZEN: Vec3 = vec3(1.0, 0.1, 0.35);

/// Whether the input would move a flying camera. A click or an unbound key does not.
pub(super) fn moves_camera(input: &Input) -> bool {
    let frame = Frame::new(1.0, Viewport::new(1, 1));
    let moved = Free::default().update(&frame.with_input(input)) != Free::default().update(&frame);
    moved || input.wheel != 0.0 || input.drag.is_some_and(|drag| drag.motion() != DVec2::ZERO)
}

impl Show {
    /// What a pixel shows.
    pub fn pick(&self, pixel: DVec2) -> Option<Hit> {
        let view = self.views().ok()?.into_iter().rfind(|view| view.picture().contains(pixel))?;
        let hit = self.stage.scenery.pick(view.ray(pixel))?;
        view.camera().lens.far.is_none_or(|far| view.distance_to(hit.point) <= far).then_some(hit)
    }

    /// Freezes the view that culls and steps back from it; or, if it is frozen, returns to it.
    pub fn toggle_frozen(&mut self) {
        if let Some(view) = self.frozen.take() {
            self.explore_from(*view.camera());
        } else if let Some(&view) = self.views().unwrap_or_default().first() {
            self.frozen = Some(view);
            let camera = self.camera();
            let back = camera.lens.focus;
            let pose = camera.pose.moved([0.3 * back, 0.6 * back, -0.9 * back]);
            let pose = camerawork::Pose::looking_at(
                pose.position,
                camera.subject(self.viewport),
                self.stage.world(),
            );
            let far = camera.lens.far.map(|far| far + 2.0 * back);
            self.explore_from(Camera::new(pose, camerawork::Lens { far, ..camera.lens }));
        }
    }

    /// The views to draw, each with the frustum to cull it with.
    pub fn sights(&self) -> Result<Vec<Sight>, ViewError> {
        let sight = |view| Sight { view, frustum: self.frozen.unwrap_or(view).frustum() };
        Ok(self.views()?.into_iter().map(sight).collect())
    }

    /// The demo's lines, the box around what is picked, and the frozen frustum.
    pub fn lines(&self) -> Lines {
        let (mut lines, scene) = (Lines::default(), self.stage.scenery.scene());
        self.demo.lines(&mut lines, &self.stage);
        if let Some(instance) = self.picked.and_then(|hit| scene.instances.get(hit.instance)) {
            let corners = camerawork::DAabb::from(scene.meshes[instance.mesh].bounds).corners();
            lines.cage(corners.map(|at| instance.world_from_mesh.transform_point3(at)), PICKED);
        }
        if let Some(view) = self.frozen {
            for limit in [view.camera().lens.focus, self.frozen_reach()] {
                lines.cage(view.frustum().corners(limit), FROZEN);
            }
        }
        lines
    }

    /// How far from the frozen camera the scene ends, or zero if there is none.
    pub(super) fn frozen_reach(&self) -> f64 {
        let (centre, radius) = self.stage.scenery.sphere();
        self.frozen.map_or(0.0, |view| view.camera().pose.position.distance(centre) + radius)
    }
}
