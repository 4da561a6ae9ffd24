//! What the viewer can show: a file, or a demo that is built in.

mod games;
mod icosahedra;
mod kit;
mod level;
mod model;
mod reconstruction;
mod renderer;
mod shapes;
mod space;
mod spinning_box;

use camerawork::glam::DVec2;
use camerawork::{AnyRig, Camera, Frame, Lens, View, Viewport};

use crate::stage::{Lines, Scenery, Stage};
pub use games::Walk;
pub use kit::{Kit, Paint, linear};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use model::open as open_model;
pub use shapes::Shape;

/// The demos by name. The first is what the viewer opens on.
pub const DEMOS: &[(&str, Opener)] = &[
    ("level", level::open),
    ("box", spinning_box::open),
    ("icosahedra", icosahedra::open),
    ("space", space::open),
    ("lander", games::lander::open),
    ("platformer", games::platformer::open),
    ("chase", games::chase::open),
    ("director", games::director::open),
    ("split", games::split::open),
    ("renderer", renderer::open),
];

/// A file's scene, as a reconstruction or as a model.
pub(crate) fn open(scenery: Scenery) -> Opening {
    if reconstruction::suits(scenery.scene()) {
        reconstruction::open(scenery)
    } else {
        model::open(scenery)
    }
}

/// What a click on the picture does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    /// It picks the object that is there.
    Pick,
    /// It looks through one of the scene's cameras or, with `None`, the demo's.
    LookThrough(Option<usize>),
    /// Nothing.
    Nothing,
}

/// Makes a demo.
pub type Opener = fn() -> Opening;

/// A demo at its start, and its stage.
pub type Opening = (Box<dyn Demo>, Stage);

/// A camera, and the part of the window that it draws to.
pub type Shot = (Camera, Viewport);

/// A key or gesture, and what it does.
pub type Control = (&'static str, &'static str);

/// What happens on a stage, and how it is filmed.
///
/// Each frame calls `advance`, `film` and `dress`, in that order. While the stage is paused, the
/// frame has no length and no input. With no input a demo plays itself.
#[allow(unused_variables)]
pub trait Demo {
    /// Moves instances and targets on by one frame. `stage.time` is already that of its end.
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {}

    /// Runs its rigs on a frame that has the stage's targets and obstacles: one shot, or several
    /// for a split screen. Later shots are drawn over earlier ones.
    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot>;

    /// The rig that `film` runs, for the user to tune and to see from outside.
    fn rig(&mut self) -> Option<&mut AnyRig> {
        None
    }

    /// Places what depends on the cameras, such as parallax layers or copies across a seam.
    fn dress(&mut self, views: &[View], stage: &mut Stage) {}

    /// Whether all of it follows from `stage.time`, so that it can jump to any time.
    fn can_seek(&self) -> bool {
        false
    }

    /// Whether it is waiting for something that a later frame will show.
    fn is_loading(&self) -> bool {
        false
    }

    /// How it is played. With no controls, any input hands the camera to the viewer's own rig.
    fn controls(&self) -> &'static [Control] {
        &[]
    }

    /// The lens that stands in for `lens` when the user asks for an orthographic one.
    fn orthographic(&self, lens: Lens) -> Lens {
        lens.flattened(1.0)
    }

    /// What a click on a pixel of a view does.
    fn click(&self, pixel: DVec2, view: &View, stage: &Stage) -> Click {
        Click::Pick
    }

    /// Adds lines to draw over the scene.
    fn lines(&self, lines: &mut Lines, stage: &Stage) {}

    /// Paints over the picture in the window. A point is a pixel over the viewport's scale factor.
    fn overlay(&self, painter: &egui::Painter, views: &[View], stage: &Stage) {}

    /// Adds its own widgets to the window's panel.
    fn panel(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {}
}
