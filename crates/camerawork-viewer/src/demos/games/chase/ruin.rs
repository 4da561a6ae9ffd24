//! A walled garden with all that troubles a camera: pillars, a tight corridor, stairs and poles.

use camerawork::Cascades;
use camerawork::glam::{DVec2, DVec3, Vec3Swizzles, vec3};

use crate::demos::Paint::{self, Matt};
use crate::demos::{Kit, Shape, linear};
use crate::stage::{Atmosphere, Stage};

pub const START: DVec3 = DVec3::new(0.0, 0.0, -4.0);
/// The lap that is run while nobody plays, as x and z.
const LAP: [[f64; 2]; 10] = [
    [0.0, -12.0],
    [0.0, -25.6],
    [11.0, -25.0],
    [24.5, -25.0],
    [25.0, -5.0],
    [22.0, 2.0],
    [14.0, 2.0],
    [14.0, 6.0],
    [4.0, 6.0],
    [0.0, 2.0],
];
const TERRACE: f64 = 3.0;

const STONE: Paint = Matt(0xe9d3ab);
const MARBLE: Paint = Matt(0xf8f0e0);
const PLASTER: Paint = Matt(0xe39a6c);
const TILE: Paint = Matt(0xb9563a);
const WOOD: Paint = Matt(0x6b4a34);
const LAWN: Paint = Matt(0x7fa04e);
const LEAVES: Paint = Matt(0x3f6b45);
const PAVING: [Paint; 2] = [Matt(0xd8c4a4), Matt(0xc5ad8e)];

/// How far round the lap the walker is.
#[derive(Default)]
pub struct Route(usize);

impl Route {
    /// The direction to run in.
    pub fn way_from(&mut self, feet: DVec3) -> DVec3 {
        let way = DVec2::from(LAP[self.0]) - feet.xz();
        if way.length() < 1.0 {
            self.0 = (self.0 + 1) % LAP.len();
        }
        DVec3::new(way.x, 0.0, way.y).normalize_or_zero()
    }
}

/// A block between two opposite corners.
fn block(kit: &mut Kit, paint: Paint, from: [f64; 3], to: [f64; 3]) {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    kit.put(Shape::Cube, paint, from.midpoint(to), (to - from).abs());
}

/// A wall with a tiled top, over a rectangle of x and z.
fn wall(kit: &mut Kit, [x0, z0]: [f64; 2], [x1, z1]: [f64; 2], height: f64) {
    block(kit, PLASTER, [x0, 0.0, z0], [x1, height, z1]);
    block(kit, STONE, [x0 - 0.05, 0.0, z0 - 0.05], [x1 + 0.05, 0.6, z1 + 0.05]);
    block(kit, TILE, [x0 - 0.12, height, z0 - 0.12], [x1 + 0.12, height + 0.2, z1 + 0.12]);
}

fn pillar(kit: &mut Kit, x: f64, z: f64) {
    kit.put(Shape::Block, STONE, [x, 0.0, z], [1.15, 0.35, 1.15]);
    kit.put(Shape::Column(10), MARBLE, [x, 0.0, z], [0.85, 4.2, 0.85]);
    kit.put(Shape::Block, STONE, [x, 4.2, z], [1.15, 0.3, 1.15]);
}

/// Slabs two metres wide, over a rectangle of x and z.
fn pave(kit: &mut Kit, [x0, z0]: [i32; 2], [x1, z1]: [i32; 2], height: f64) {
    for (x, z) in (x0..x1).step_by(2).flat_map(|x| (z0..z1).step_by(2).map(move |z| (x, z))) {
        let paint = PAVING[usize::from((x + z).rem_euclid(4) < 2)];
        let at = [f64::from(x + 1), height, f64::from(z + 1)];
        kit.put(Shape::Block, paint, at, [2.0, 0.03, 2.0]);
    }
}

fn steps(count: u8) -> impl Iterator<Item = f64> {
    (0..count).map(f64::from)
}

pub fn build() -> Stage {
    let kit = &mut Kit::default();
    block(kit, LAWN, [-300.0, -1.0, -300.0], [300.0, 0.0, 300.0]);
    wall(kit, [-9.0, -35.0], [-8.4, 15.0], 2.4);
    wall(kit, [35.0, -35.0], [35.6, 15.0], 2.4);
    wall(kit, [-8.2, -35.0], [34.8, -34.4], 2.4);
    wall(kit, [-8.2, 14.4], [34.8, 15.0], 2.4);

    // An avenue of pillars leads to a corridor that turns right.
    pave(kit, [-2, -28], [2, -2], 0.0);
    for x in [-2.6, 2.6] {
        steps(4).for_each(|index| pillar(kit, x, -4.0 - 3.2 * index));
        block(kit, STONE, [x - 0.45, 4.5, -14.2], [x + 0.45, 5.0, -3.4]);
    }
    kit.put(Shape::Arch, STONE, [0.0, 0.0, -17.0], [4.4, 5.0, 0.9]);
    kit.put(Shape::Roof, TILE, [0.0, 5.0, -17.0], [5.0, 0.8, 1.6]);
    wall(kit, [-2.0, -27.1], [-1.5, -17.5], 3.6);
    wall(kit, [1.5, -23.0], [2.0, -17.5], 3.6);
    wall(kit, [-1.6, -27.09], [10.0, -26.6], 3.59);
    wall(kit, [1.9, -22.99], [10.0, -22.5], 3.59);
    pave(kit, [2, -27], [12, -23], 0.0);
    for index in steps(4) {
        let (x, z) = (3.0 + 2.0 * index, -19.0 - 2.0 * index);
        block(kit, WOOD, [-1.6, 3.2, z - 0.1], [1.6, 3.45, z + 0.1]);
        block(kit, WOOD, [x - 0.1, 3.2, -26.7], [x + 0.1, 3.45, -22.9]);
    }

    // Stairs go up to a terrace under a pergola of thin poles, and down again.
    for index in steps(15) {
        let (along, top) = (0.5 * index, 0.2 * (index + 1.0));
        let paint = PAVING[index as usize % 2];
        block(kit, paint, [12.5 + along, 0.0, -27.0], [13.0 + along, top, -23.0]);
        block(kit, paint, [23.0, 0.0, -8.5 - along], [27.0, top, -9.0 - along]);
    }
    block(kit, PLASTER, [20.0, 0.0, -30.0], [30.0, TERRACE, -16.0]);
    pave(kit, [20, -30], [30, -16], TERRACE);
    for z in steps(5).map(|index| -27.5 + 2.6 * index) {
        for x in [22.6, 27.4].into_iter().filter(|&x| x > 25.0 || (z + 25.0).abs() > 1.0) {
            kit.put(Shape::Column(6), WOOD, [x, TERRACE, z], [0.16, 3.2, 0.16]);
        }
        block(kit, WOOD, [22.0, TERRACE + 3.2, z - 0.08], [28.0, TERRACE + 3.36, z + 0.08]);
    }
    kit.put(Shape::Walls, MARBLE, [32.4, 0.0, -25.0], [4.0, 11.0, 4.0]);
    kit.put(Shape::Pyramid, TILE, [32.4, 11.0, -25.0], [5.0, 3.0, 5.0]);

    // A hall of pillars, and a pool in the middle of it all.
    pave(kit, [-2, -2], [28, 10], 0.0);
    pave(kit, [23, -8], [27, -2], 0.0);
    for (x, z) in steps(4).flat_map(|x| steps(3).map(move |z| (8.0 + 4.0 * x, 4.0 * z))) {
        pillar(kit, x, z);
    }
    block(kit, MARBLE, [8.0, 0.0, -16.0], [17.0, 0.3, -7.0]);
    block(kit, Matt(0x3aa0b5), [8.5, 0.0, -15.5], [16.5, 0.32, -7.5]);

    let mut random = fastrand::Rng::with_seed(4);
    for angle in steps(70).map(|index| index * std::f64::consts::TAU / 70.0) {
        let at = DVec2::new(13.0, -10.0) + DVec2::from_angle(angle) * (36.0 + 14.0 * random.f64());
        kit.put(Shape::Crown, LEAVES, [at.x, 0.0, at.y], [3.6, 7.0 + 6.0 * random.f64(), 3.6]);
    }
    for [x, z] in
        [[-5.5, -7.0], [-5.5, -14.0], [5.5, -13.0], [6.0, -19.5], [17.0, -31.0], [31.0, -6.0]]
    {
        kit.put(Shape::Crown, LEAVES, [x, 0.0, z], [2.2, 6.5, 2.2]);
    }

    let atmosphere = Atmosphere {
        haze: 1.0 / 400.0,
        sun_direction: vec3(-0.45, 0.72, 0.53).normalize(),
        sunlight: vec3(0.95, 0.78, 0.56),
        skylight: vec3(0.36, 0.42, 0.58),
        backlight: 0.06,
        groundlight: vec3(0.34, 0.28, 0.22),
        zenith: linear(0x4a8cd8),
        gradient: 4.0,
        horizon: linear(0xd4e4ec),
        ..Atmosphere::default()
    };
    Stage {
        atmosphere,
        has_shadows: true,
        cascades: Cascades { near: 1.0, far: 70.0, ..Cascades::default() },
        speed: 8.0,
        fits_clip_planes: false,
        ..Stage::new(std::mem::take(kit).finish())
    }
}
