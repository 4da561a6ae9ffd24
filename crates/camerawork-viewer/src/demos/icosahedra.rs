//! A row of icosahedra, which shows what perspective does and an orthographic lens does not.

use camerawork::glam::{DAffine3, DQuat, DVec3, Vec3, dvec3};
use camerawork::{Camera, Fov, Frame, Lens, Pose};

use super::{Demo, Kit, Opening, Paint, Shape, Shot};
use crate::stage::{Atmosphere, Stage};

const COUNT: usize = 30;
const DEGREES_A_SECOND: f64 = 50.0;
/// 70% grey on screen.
const BACKGROUND: Vec3 = Vec3::splat(0.448);

struct Icosahedra;

fn centre(index: usize) -> DVec3 {
    dvec3(0.0, -1.5, -3.0 * (index + 1) as f64)
}

pub fn open() -> Opening {
    let mut kit = Kit::default();
    for index in 0..COUNT {
        kit.put(Shape::Icosahedron, Paint::Glow(0xffffff), centre(index), DVec3::ONE);
    }
    let atmosphere = Atmosphere::plain(BACKGROUND);
    (Box::new(Icosahedra), Stage { atmosphere, ..Stage::new(kit.finish()) })
}

impl Demo for Icosahedra {
    fn advance(&mut self, _: &Frame, stage: &mut Stage) {
        let angle = (DEGREES_A_SECOND * stage.time).to_radians();
        let turn = DQuat::from_axis_angle(DVec3::ONE.normalize(), angle);
        for index in 0..COUNT {
            stage.scenery.place(index, DAffine3::from_rotation_translation(turn, centre(index)));
        }
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        let lens = Lens::perspective(Fov::Horizontal(45_f64.to_radians()), 0.01..1000.0);
        vec![(Camera::new(Pose::default(), lens), frame.viewport())]
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn orthographic(&self, lens: Lens) -> Lens {
        Lens::orthographic(Fov::Horizontal(2.0), 0.01..10_000.0).with_focus(lens.focus)
    }
}
