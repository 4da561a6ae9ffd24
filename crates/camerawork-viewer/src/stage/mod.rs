//! What there is to see: a scene, its light, and what cameras follow and avoid in it.

mod atmosphere;
mod crowds;
mod lines;
mod scenery;
mod sketch;
mod solids;

use camerawork::{Cascades, Divider, Obstacles, Target, World};

pub use atmosphere::Atmosphere;
pub use crowds::{Look, Visible};
pub use lines::Lines;
pub use scenery::{Hit, Scenery};

/// One of the viewer's own rigs, with which any scene can be explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    /// Yaw and pitch, with a level horizon.
    Fly,
    /// Turning about a point, panning and zooming.
    Orbit,
    /// Six degrees of freedom.
    Free,
}

impl Handling {
    /// Each of them.
    pub const ALL: &[Self] = &[Self::Fly, Self::Orbit, Self::Free];

    /// The one after this, going round.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// A scene and all that goes with it. A demo sets it up, and changes it as it runs.
pub struct Stage {
    /// What is drawn.
    pub scenery: Scenery,
    /// Its light and sky.
    pub atmosphere: Atmosphere,
    /// Whether the sun casts shadows.
    pub has_shadows: bool,
    /// How they are laid out.
    pub cascades: Cascades,
    /// Whether each cascade is given a colour.
    pub tints_cascades: bool,
    /// An instance that is a mirror: flat, facing its own +Z, in a blended material that tints it.
    pub mirror: Option<usize>,
    /// The line that keeps the second of two shots to its own side of the picture.
    pub divider: Option<Divider>,
    /// What rigs follow and look at.
    pub targets: Vec<Target>,
    /// What rigs stay out of.
    pub obstacles: Option<Box<dyn Obstacles>>,
    /// How long it has played, in seconds.
    pub time: f64,
    /// Whether time passes. While it does not and the user is idle, nothing is drawn.
    pub playing: bool,
    /// The scene's own camera that is looked through, in place of the demo's.
    pub camera: Option<usize>,
    /// The rig that takes over when the user explores.
    pub handling: Handling,
    /// How fast that rig flies, in world units a second.
    pub speed: f64,
    /// Whether that rig's clip planes are kept around the scene.
    pub fits_clip_planes: bool,
}

impl Stage {
    /// A playing stage in studio light, with a speed that crosses the scene in a few seconds.
    pub fn new(scenery: impl Into<Scenery>) -> Self {
        const SECONDS_TO_CROSS: f64 = 6.0;
        let scenery = scenery.into();
        let (_, radius) = scenery.sphere();
        Self {
            atmosphere: Atmosphere::studio(&scenery.scene().world),
            has_shadows: false,
            cascades: Cascades {
                near: radius / 100.0,
                far: 6.0 * radius,
                logarithmic: 0.9,
                ..Cascades::default()
            },
            tints_cascades: false,
            mirror: None,
            divider: None,
            targets: Vec::new(),
            obstacles: None,
            time: 0.0,
            playing: true,
            camera: None,
            handling: Handling::Fly,
            speed: 2.0 * radius / SECONDS_TO_CROSS,
            fits_clip_planes: true,
            scenery,
        }
    }

    /// Which way is up, and whether the world wraps: the scene's `world`.
    pub fn world(&self) -> World {
        self.scenery.scene().world
    }
}
