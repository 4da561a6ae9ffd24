use super::{Comfort, Obstacles};
use crate::camera::Viewport;
use crate::geometry::World;
use crate::input::Input;
use crate::motion::{Target, is_time};

/// All that a rig is told about one frame: its length, the viewport, and whatever else is added.
///
/// Bad samples stop here. If `dt` is negative or not finite, rigs see a frame of no length with no
/// input and no targets; and they never see a target that is not finite.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    dt: f64,
    viewport: Viewport,
    world: World,
    comfort: Comfort,
    input: &'a Input,
    targets: &'a [Target],
    obstacles: Option<&'a dyn Obstacles>,
}

impl<'a> Frame<'a> {
    /// A frame that lasts `dt` seconds, in the default world, with nothing in it.
    #[inline]
    pub fn new(dt: f64, viewport: Viewport) -> Self {
        Self {
            dt,
            viewport,
            world: World::Y_UP,
            comfort: Comfort::AS_DESIGNED,
            input: &Input::IDLE,
            targets: &[],
            obstacles: None,
        }
    }

    /// With what the player did in it.
    #[inline]
    #[must_use]
    pub fn with_input(self, input: &'a Input) -> Self {
        Self { input, ..self }
    }

    /// With the targets as they are at its end. Rigs name a target by its index, by default 0.
    #[inline]
    #[must_use]
    pub fn with_targets(self, targets: &'a [Target]) -> Self {
        Self { targets, ..self }
    }

    /// With walls to stay out of.
    #[inline]
    #[must_use]
    pub fn with_obstacles(self, obstacles: &'a dyn Obstacles) -> Self {
        Self { obstacles: Some(obstacles), ..self }
    }

    /// In a world with another up axis or handedness, or one that wraps around.
    #[inline]
    #[must_use]
    pub fn with_world(self, world: impl Into<World>) -> Self {
        Self { world: world.into(), ..self }
    }

    /// With the player's settings against motion sickness.
    #[inline]
    #[must_use]
    pub fn with_comfort(self, comfort: Comfort) -> Self {
        Self { comfort, ..self }
    }

    /// For another viewport, such as one player's part of the screen.
    #[inline]
    #[must_use]
    pub fn with_viewport(self, viewport: Viewport) -> Self {
        Self { viewport, ..self }
    }

    /// The moment at its end: the same targets and obstacles, with no time passing and no input.
    #[inline]
    #[must_use]
    pub fn paused(self) -> Self {
        Self { dt: 0.0, input: &Input::IDLE, ..self }
    }

    /// The same frame with another length, for running a part of it. A bad frame stays bad.
    #[inline]
    pub(crate) fn lasting(self, dt: f64) -> Self {
        Self { dt: if is_time(self.dt) { dt } else { self.dt }, ..self }
    }

    /// Its length in seconds: finite, and never negative.
    #[inline]
    pub fn dt(&self) -> f64 {
        if is_time(self.dt) { self.dt } else { 0.0 }
    }

    /// Where the picture goes.
    #[inline]
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// How the world is laid out.
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The player's settings against motion sickness.
    #[inline]
    pub fn comfort(&self) -> &Comfort {
        &self.comfort
    }

    /// What the player did.
    #[inline]
    pub fn input(&self) -> &'a Input {
        if is_time(self.dt) { self.input } else { &Input::IDLE }
    }

    /// The target with this index, if there is one and it is usable.
    #[inline]
    pub fn target(&self, index: usize) -> Option<&'a Target> {
        self.targets().get(index).filter(|target| target.is_usable())
    }

    /// Every target as it was given, usable or not.
    #[inline]
    pub fn targets(&self) -> &'a [Target] {
        if is_time(self.dt) { self.targets } else { &[] }
    }

    /// The walls, if any were given.
    #[inline]
    pub fn obstacles(&self) -> Option<&'a dyn Obstacles> {
        self.obstacles
    }
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { dt, viewport, world, comfort, input, targets, obstacles: _ } = self;
        formatter
            .debug_struct("Frame")
            .field("dt", dt)
            .field("viewport", viewport)
            .field("world", world)
            .field("comfort", comfort)
            .field("input", input)
            .field("targets", targets)
            .finish_non_exhaustive()
    }
}
