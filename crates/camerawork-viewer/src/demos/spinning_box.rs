//! A turning box that stays on screen, whichever way up a phone is held.

use camerawork::glam::{DAffine3, DVec3, Vec3};
use camerawork::{Camera, Fov, Frame, Lens, Pose};
use camerawork_files::{Instance, Mesh};

use super::{Demo, Kit, Opening, Paint, Shape, Shot, linear};
use crate::stage::{Handling, Stage};

const SIZE: Vec3 = Vec3::new(100.0, 200.0, 400.0);
const DEGREES_A_SECOND: f64 = 60.0;

struct SpinningBox;

pub fn open() -> Opening {
    let cube = Shape::Cube.mesh();
    let paint =
        |normal: &Vec3| linear(if normal.x > 0.5 { 0x2860f0 } else { 0xe02828 }).extend(1.0);
    let mut mesh = Mesh::new(
        cube.topology,
        cube.positions.iter().map(|corner| corner * SIZE).collect(),
        cube.indices,
    );
    (mesh.colors, mesh.normals) = (cube.normals.iter().map(paint).collect(), cube.normals);
    let mut kit = Kit::default();
    let mesh = kit.add_mesh(mesh, Paint::Matt(0xffffff));
    kit.add(Instance { mesh, name: Some("Box".into()), ..Instance::default() });
    (Box::new(SpinningBox), Stage { handling: Handling::Orbit, ..Stage::new(kit.finish()) })
}

impl Demo for SpinningBox {
    fn advance(&mut self, _: &Frame, stage: &mut Stage) {
        let turn = DAffine3::from_rotation_y((DEGREES_A_SECOND * stage.time).to_radians());
        stage.scenery.place(0, turn);
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        let pose = Pose::looking_at([0.0, 200.0, 1000.0], DVec3::ZERO, DVec3::Y);
        let lens = Lens::perspective(Fov::Shorter(30_f64.to_radians()), 700.0..1300.0);
        vec![(Camera::new(pose, lens.with_focus(pose.position.length())), frame.viewport())]
    }

    fn can_seek(&self) -> bool {
        true
    }
}
