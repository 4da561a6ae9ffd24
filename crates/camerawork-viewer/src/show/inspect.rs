//! Picking, and looking at a frozen camera from outside.

use camerawork::glam::{DVec2, Vec3, vec3};
use camerawork::{Camera, DAabb, Frame, Free, Input, Lens, Pose, Rig, View, ViewError, Viewport};

use super::Show;
use crate::demos::Click;
use crate::render::{Shadows, Sight};
use crate::stage::{Hit, Lines};

const PICKED: Vec3 = vec3(1.0, 0.75, 0.05);
const FROZEN: Vec3 = vec3(1.0, 0.1, 0.35);

/// Whether the input would move a flying camera. A click or an unbound key does not.
pub(crate) fn moves_camera(input: &Input) -> bool {
    let frame = Frame::new(1.0, Viewport::new(1, 1));
    let moved = Free::default().update(&frame.with_input(input)) != Free::default().update(&frame);
    moved || input.wheel != 0.0 || input.drag.is_some_and(|drag| drag.motion() != DVec2::ZERO)
}

impl Show {
    /// Does what a click on a pixel does: mostly, it picks.
    pub fn click(&mut self, pixel: DVec2) {
        let view = self.views().unwrap_or_default().first().copied();
        match view.map_or(Click::Nothing, |view| self.demo.click(pixel, &view, &self.stage)) {
            Click::Pick => self.picked = self.pick(pixel),
            Click::LookThrough(camera) => self.look_through(camera),
            Click::Nothing => {}
        }
    }

    /// What a pixel shows.
    pub fn pick(&self, pixel: DVec2) -> Option<Hit> {
        let is_first_side = self.stage.divider.is_some_and(|divider| divider.side(pixel) <= 0.0);
        let mut views =
            self.views().ok()?.into_iter().filter(|view| view.picture().contains(pixel));
        let view = if is_first_side { views.next() } else { views.next_back() }?;
        // The picture is drawn without distortion, which a ray would undo.
        let hit = self.stage.scenery.pick(view.ray(view.distort(pixel)?))?;
        view.camera().lens.far.is_none_or(|far| view.distance_to(hit.point) <= far).then_some(hit)
    }

    /// Freezes the view that culls and steps back from it; or, if it is frozen, returns to it.
    pub fn toggle_frozen(&mut self) {
        if self.frozen.take().is_some() {
            self.explore_from(self.before_freezing);
        } else if let Some(&view) = self.views().unwrap_or_default().first() {
            let camera = self.camera();
            (self.frozen, self.before_freezing) = (Some(view), camera);
            let back = camera.lens.focus;
            let pose = camera.pose.moved([0.3 * back, 0.6 * back, -0.9 * back]);
            let pose =
                Pose::looking_at(pose.position, camera.subject(self.viewport), self.stage.world());
            let far = camera.lens.far.map(|far| far + 2.0 * back);
            self.explore_from(Camera::new(pose, Lens { far, ..camera.lens }));
        }
    }

    /// The views to draw, each with the frustum to cull it with and its shadows.
    pub fn sights(&self) -> Result<Vec<Sight>, ViewError> {
        let sight = |(index, view)| {
            let inspected = self.frozen.unwrap_or(view);
            let divider = self.stage.divider.filter(|_| index == 1);
            Sight { view, frustum: inspected.frustum(), shadows: self.shadows(&inspected), divider }
        };
        Ok(self.views()?.into_iter().enumerate().map(sight).collect())
    }

    /// `None` without shadows, or if they end before the view begins.
    fn shadows(&self, view: &View) -> Option<Shadows> {
        /// Room for what has moved since the scene was measured, as a share of its radius.
        const MARGIN: f64 = 0.02;
        let (stage, bounds) =
            (&self.stage, self.stage.scenery.scene().bounds.filter(|_| self.stage.has_shadows)?);
        let scene = DAabb::centered(
            bounds.center(),
            bounds.half_size() + MARGIN * stage.scenery.sphere().1,
        );
        let cascades = stage.cascades.fit(view, -stage.atmosphere.sun_direction, scene).ok()?;
        Some(Shadows { cascades, tinted: stage.tints_cascades })
    }

    /// The demo's lines, the box around what is picked, and the frozen frustum.
    pub fn lines(&self) -> Lines {
        let (mut lines, scene) = (Lines::default(), self.stage.scenery.scene());
        self.demo.lines(&mut lines, &self.stage);
        self.outside.iter().for_each(|outside| lines.append(&outside.lines));
        if let Some(instance) = self.picked.and_then(|hit| scene.instances.get(hit.instance)) {
            let corners = DAabb::from(scene.meshes[instance.mesh].bounds).corners();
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
