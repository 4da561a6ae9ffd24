use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use camerawork::{
    AnyRig, Camera, Comfort, Frame, Input, Obstacles, Rig, Target, View, ViewError, Viewport,
};

use crate::InputSource;
use crate::letterbox::Letterbox;
use crate::projection::{CLIP, LensLink};

/// Drives an entity's `Transform` and `Projection` with a rig.
///
/// In each frame the rig starts from the `Transform` and `Projection` that you last gave the entity.
/// So a `LookAt` turns it where it stands, and a rig that does not change the lens leaves yours.
/// Bevy's default `Projection` counts as none given, and becomes `Lens::default()`.
#[derive(Component, Clone, Debug, Default)]
#[component(on_discard = crate::letterbox::give_back)]
#[require(Transform)]
pub struct CameraRig {
    /// The rig, whose settings can be changed at any time.
    pub rig: AnyRig,
    /// The entities that the rig knows as target 0, 1 and so on. It waits for one that is gone.
    pub targets: Vec<Entity>,
    /// Whose input it gets.
    pub input: InputSource,
    /// A click on its picture grabs the cursor for mouse look, and Escape lets it go.
    pub grab_on_click: bool,
    /// It runs on `Time<Real>`, so it still moves while the game is paused or slowed.
    pub real_time: bool,
    pub(crate) gathered: Gathered,
    pub(crate) link: Link,
    camera: Option<Camera>,
    takes_over: bool,
}

/// What the rig is told in this frame.
#[derive(Clone, Debug)]
pub(crate) struct Gathered {
    /// The frame's length, until the rig has been updated.
    pub dt: Option<f64>,
    pub viewport: Viewport,
    pub start: Camera,
    pub targets: Vec<Target>,
    pub input: Option<Box<Input>>,
    pub world: camerawork::World,
    pub comfort: Comfort,
}

/// What tells the plugin's own writes to the entity from the user's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    pub given: Transform,
    pub written: Option<Transform>,
    pub parent: Option<GlobalTransform>,
    pub lens: LensLink,
    pub letterbox: Letterbox,
}

impl CameraRig {
    /// From any rig, or a tuple of them. One of your own goes in as [`AnyRig::custom`].
    pub fn new(rig: impl Into<AnyRig>) -> Self {
        Self { rig: rig.into(), ..Self::default() }
    }

    /// With this entity as its next target.
    #[must_use]
    pub fn following(mut self, target: Entity) -> Self {
        self.targets.push(target);
        self
    }

    /// Grabbing the cursor on a click, and letting it go on Escape.
    #[must_use]
    pub fn mouse_look(self) -> Self {
        Self { grab_on_click: true, ..self }
    }

    /// With other input than the window's.
    #[must_use]
    pub fn with_input(self, input: InputSource) -> Self {
        Self { input, ..self }
    }

    /// Carrying on from the entity's `Transform`, rather than from the rig's own place.
    #[must_use]
    pub fn taking_over(self) -> Self {
        Self { takes_over: true, ..self }
    }

    /// Changes to another rig, which carries on from the present camera without a jump.
    pub fn switch_to(&mut self, rig: impl Into<AnyRig>) {
        self.rig = rig.into();
        if let Some(camera) = &self.camera {
            self.rig.take_over(camera, &self.gathered.frame(0.0).paused());
        }
    }

    /// Updates the rig with walls to stay out of.
    ///
    /// Call it from a system in [`CameraworkSystems::Obstacles`](crate::CameraworkSystems::Obstacles).
    /// A rig is updated once in a frame, so at any other time this does nothing.
    pub fn update_among(&mut self, obstacles: &dyn Obstacles) {
        self.update(Some(obstacles));
    }

    /// The camera from the last update, in `f64` and in the world's space; `None` before the first.
    pub fn camera(&self) -> Option<&Camera> {
        self.camera.as_ref()
    }

    /// That camera in the entity's viewport, for picking and culling. Pixels are physical.
    ///
    /// # Errors
    ///
    /// Names the value that cannot be drawn. Before the first update that is the viewport's size.
    pub fn view(&self) -> Result<View, ViewError> {
        self.camera.unwrap_or(self.gathered.start).view(self.gathered.viewport, CLIP)
    }

    #[inline]
    pub(crate) fn update(&mut self, obstacles: Option<&dyn Obstacles>) {
        let Some(dt) = self.gathered.dt.take() else { return };
        let mut frame = self.gathered.frame(dt);
        if let Some(obstacles) = obstacles {
            frame = frame.with_obstacles(obstacles);
        }
        // An empty rig may be waiting for its file.
        if self.takes_over && !self.rig.parts().is_empty() {
            self.takes_over = false;
            self.rig.take_over(&self.gathered.start, &frame.paused());
        }
        self.camera = Some(self.rig.apply(self.gathered.start, &frame));
    }

    /// The camera, together with what writing it to the entity needs.
    #[inline]
    pub(crate) fn result(&mut self) -> Option<(&Camera, &Gathered, &mut Link)> {
        Some((self.camera.as_ref()?, &self.gathered, &mut self.link))
    }
}

impl Gathered {
    #[inline]
    fn frame(&self, dt: f64) -> Frame<'_> {
        Frame::new(dt, self.viewport)
            .with_world(self.world)
            .with_comfort(self.comfort)
            .with_targets(&self.targets)
            .with_input(self.input.as_deref().unwrap_or(&Input::IDLE))
    }
}

impl Default for Gathered {
    fn default() -> Self {
        Self {
            dt: None,
            viewport: Viewport::new(0, 0),
            start: Camera::default(),
            targets: Vec::new(),
            input: None,
            world: camerawork::World::Y_UP,
            comfort: Comfort::AS_DESIGNED,
        }
    }
}
