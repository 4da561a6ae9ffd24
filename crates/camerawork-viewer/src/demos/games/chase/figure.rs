use camerawork::glam::{DAffine3, DVec3};
use camerawork_files::{Instance, Material, Mesh};

use super::walker::{CHEST, Walker};
use crate::demos::{Shape, linear};
use crate::stage::{Scenery, Stage};

/// The colours after that of the shirt.
const COLORS: [u32; 4] = [0x27405e, 0xf2c6a0, 0xffc94a, 0x4a3028];

/// Each box's colour, the joint that it hangs from, its size, and how far it swings in a run.
const PARTS: [(usize, [f64; 3], [f64; 3], f64); 8] = [
    (0, [0.0, 1.36, 0.0], [0.44, 0.62, 0.26], 0.0),
    (2, [0.0, 1.66, -0.02], [0.26, 0.28, 0.26], 0.0),
    (4, [0.0, 1.72, 0.02], [0.3, 0.22, 0.28], 0.0),
    (3, [0.0, 1.28, 0.2], [0.3, 0.36, 0.16], 0.0),
    (0, [-0.29, 1.33, 0.0], [0.12, 0.56, 0.14], 0.9),
    (0, [0.29, 1.33, 0.0], [0.12, 0.56, 0.14], -0.9),
    (1, [-0.11, 0.78, 0.0], [0.18, 0.78, 0.2], -0.8),
    (1, [0.11, 0.78, 0.0], [0.18, 0.78, 0.2], 0.8),
];
/// Radians of the run's cycle to a metre.
const CADENCE: f64 = 2.1;
/// With the eye this close, in metres, the figure would fill the picture, so it is left out.
const TOO_CLOSE: f64 = 0.75;

/// The walker's looks.
pub struct Figure {
    first_mesh: usize,
    first_instance: usize,
}

impl Figure {
    pub const RED: u32 = 0xe2483a;
    pub const BLUE: u32 = 0x2f6fe8;

    /// Adds its meshes to a scene.
    pub fn new(shirt: u32, scenery: &mut Scenery) -> Self {
        let scene = scenery.scene();
        let figure = Self { first_mesh: scene.meshes.len(), first_instance: scene.instances.len() };
        scenery.edit([], |scene| {
            for rgb in [shirt].into_iter().chain(COLORS) {
                scene.meshes.push(Mesh { material: scene.materials.len(), ..Shape::Cube.mesh() });
                let base_color = linear(rgb).extend(1.0);
                scene.materials.push(Material { base_color, ..Material::default() });
            }
        });
        figure
    }

    pub fn draw(&self, walker: &Walker, overstep: f64, eye: Option<DVec3>, stage: &mut Stage) {
        let chest = walker.chest(overstep);
        if eye.is_some_and(|eye| eye.distance(chest.position) < TOO_CLOSE * walker.metre) {
            return stage.scenery.truncate(self.first_instance);
        }
        let world_from_figure = DAffine3::from_rotation_translation(chest.rotation, chest.position)
            * DAffine3::from_mat3(stage.world().offset_axes() * walker.metre);
        let stride = (walker.distance_run * CADENCE).sin() * walker.pace.min(1.0);
        let stride = if chest.grounded { stride } else { 0.7 };
        for (index, (color, joint, size, swing)) in PARTS.into_iter().enumerate() {
            let world_from_mesh = world_from_figure
                * DAffine3::from_translation(DVec3::from(joint) - DVec3::Y * CHEST)
                * DAffine3::from_rotation_x(swing * stride)
                * DAffine3::from_scale(size.into())
                * DAffine3::from_translation(DVec3::Y * -0.5);
            if self.first_instance + index < stage.scenery.scene().instances.len() {
                stage.scenery.place(self.first_instance + index, world_from_mesh);
            } else {
                let mesh = self.first_mesh + color;
                stage.scenery.push(Instance { mesh, world_from_mesh, name: Some("Walker".into()) });
            }
        }
    }
}
