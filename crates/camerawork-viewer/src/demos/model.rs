//! A scene from a file.

use camerawork::{Angles, Camera, Fov, Frame, Lens, Pose};

use super::{Demo, Opening, Shot};
use crate::stage::{Scenery, Stage};

struct Model;

/// A file's scene at rest, seen through its first camera if it has one.
pub fn open(scenery: Scenery) -> Opening {
    let camera = (!scenery.scene().cameras.is_empty()).then_some(0);
    (Box::new(Model), Stage { playing: false, camera, ..Stage::new(scenery) })
}

impl Demo for Model {
    /// All of the scene, from the front and a little above and to the right.
    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot> {
        const MARGIN: f64 = 1.15;
        let angles = Angles::new(25_f64.to_radians(), -20_f64.to_radians(), 0.0);
        let lens = Lens::perspective(Fov::Shorter(50_f64.to_radians()), ..);
        let close =
            Camera::new(Pose::from_angles([0.0; 3], angles, stage.world()), lens.zoomed(MARGIN));
        let fitted =
            close.fitted_to_box(stage.scenery.scene().bounds.unwrap_or_default(), frame.viewport());
        vec![(
            Camera { lens: Lens { projection: lens.projection, ..fitted.lens }, ..fitted },
            frame.viewport(),
        )]
    }

    fn can_seek(&self) -> bool {
        true
    }
}
