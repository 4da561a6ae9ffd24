//! A stack of powder kegs that blows up, and comes back.

use camerawork::glam::{DAffine3, DQuat, DVec3};
use camerawork_files::{Instance, Material, Mesh};

use crate::demos::{Shape, linear};
use crate::stage::Scenery;

const KEG_PLACES: [[f64; 3]; 4] =
    [[-0.55, 0.0, 0.3], [0.55, 0.0, 0.3], [0.0, 0.0, -0.6], [0.0, 1.1, 0.0]];
const KEG: u32 = 0xb5402e;
const FLAMES: [u32; 3] = [0xffe27a, 0xff9a2e, 0xe8502a];
const PUFFS: usize = 60;
const BURN_SECONDS: f64 = 1.3;
const SECONDS_TO_RETURN: f64 = 6.0;
const GRAVITY: f64 = 14.0;

pub struct Blast {
    place: DVec3,
    first_instance: usize,
    set_off_at: Option<f64>,
}

impl Blast {
    /// Adds the kegs, and the flames, which wait below the ground.
    pub fn new(place: DVec3, scenery: &mut Scenery) -> Self {
        let (first_mesh, first_instance) =
            (scenery.scene().meshes.len(), scenery.scene().instances.len());
        scenery.edit([], |scene| {
            for rgb in [KEG].into_iter().chain(FLAMES) {
                let shape = if rgb == KEG { Shape::Column(10) } else { Shape::Icosahedron };
                scene.meshes.push(Mesh {
                    material: scene.materials.len(),
                    colors: Vec::new(),
                    ..shape.mesh()
                });
                let base_color = linear(rgb).extend(1.0);
                scene.materials.push(Material {
                    base_color,
                    unlit: rgb != KEG,
                    ..Material::default()
                });
            }
        });
        let meshes = KEG_PLACES.iter().map(|_| 0).chain((1..=FLAMES.len()).cycle().take(PUFFS));
        for mesh in meshes {
            scenery.push(Instance { mesh: first_mesh + mesh, ..Instance::default() });
        }
        Self { place, first_instance, set_off_at: None }
    }

    pub fn set_off(&mut self, time: f64) {
        self.set_off_at = Some(time);
    }

    pub fn draw(&self, time: f64, scenery: &mut Scenery) {
        let age = self.set_off_at.map(|start| time - start).filter(|&age| age < SECONDS_TO_RETURN);
        let mut random = fastrand::Rng::with_seed(7);
        let mut spread = || DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0));
        let mut index = self.first_instance..;
        let mut place = |size: DVec3, turn: DVec3, offset: DVec3| {
            let placed = DAffine3::from_scale_rotation_translation(
                size,
                DQuat::from_scaled_axis(turn),
                self.place + offset,
            );
            scenery.place(index.next().unwrap_or_default(), placed);
        };
        for at in KEG_PLACES.map(DVec3::from) {
            let (velocity, spin) = (at * 7.0 + DVec3::Y * 9.0 + spread() * 2.0, spread() * 9.0);
            let age = age.unwrap_or(0.0).min(3.5);
            place(
                DVec3::new(1.0, 1.1, 1.0),
                spin * age,
                at + (velocity - DVec3::Y * (GRAVITY * age / 2.0)) * age,
            );
        }
        for _ in 0..PUFFS {
            let (way, shape) = (spread(), spread());
            match age
                .map(|age| age / (BURN_SECONDS * (0.75 + 0.25 * shape.x)))
                .filter(|&burnt| burnt < 1.0)
            {
                Some(burnt) => {
                    let size = (0.7 + 0.4 * shape.y)
                        * (12.0 * burnt + 0.1).min(1.0)
                        * (1.001 - burnt * burnt);
                    let offset = (way + DVec3::Y * 0.7) * 2.6 * (1.0 - (-9.0 * burnt).exp());
                    place(
                        DVec3::splat(size),
                        way * (3.0 + burnt),
                        offset + DVec3::Y * (0.6 + 2.0 * burnt),
                    );
                }
                None => place(DVec3::splat(0.01), DVec3::ZERO, DVec3::NEG_Y),
            }
        }
    }
}
