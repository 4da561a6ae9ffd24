//! How the game looks: flat shapes in a few colours.

use std::f64::consts::TAU;

use camerawork::glam::{DAffine3, DVec2, DVec3, Vec4};
use camerawork::{Parallax, View};
use camerawork_files::{Mesh, Scene, Topology};

use super::game::{Game, PLANET, ground, hills};
use crate::demos::games::clock::Clock;
use crate::demos::games::repeat::{draw, place};
use crate::demos::{Kit, Paint, linear};
use crate::stage::Stage;

pub const SPACE: u32 = 0x141230;
const NOZZLE: DVec3 = DVec3::new(0.0, -1.2, -10.0);
const BLAST_SECONDS: f64 = 0.7;

/// Convex polygons, each drawn over those before it.
#[derive(Default)]
struct Drawing(Vec<(u32, Vec<DVec2>)>);

impl Drawing {
    fn shape(mut self, rgb: u32, corners: &[[f64; 2]]) -> Self {
        self.0.push((rgb, corners.iter().copied().map(DVec2::from).collect()));
        self
    }

    fn disc(mut self, rgb: u32, center: [f64; 2], radius: f64, sides: u32) -> Self {
        let corner = |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(sides)) * radius;
        self.0.push((rgb, (0..sides).map(|index| DVec2::from(center) + corner(index)).collect()));
        self
    }

    fn bar(self, rgb: u32, from: [f64; 2], to: [f64; 2], width: f64) -> Self {
        let (from, to) = (DVec2::from(from), DVec2::from(to));
        let side = (to - from).perp().normalize() * width / 2.0;
        self.shape(rgb, &[from - side, to - side, to + side, from + side].map(Into::into))
    }

    /// All that is under a skyline, over a length that is split into this many straight pieces.
    fn land(self, rgb: u32, length: f64, pieces: u32, height: impl Fn(f64) -> f64) -> Self {
        const DEEP: f64 = -9000.0;
        (0..pieces).fold(self, |drawing, piece| {
            let [a, b] = [piece, piece + 1].map(|end| f64::from(end) / f64::from(pieces));
            let [left, right] = [a, b].map(|share| height(share * PLANET.size.x));
            let (a, b) = (a * length, b * length);
            drawing.shape(rgb, &[[a, DEEP], [b, DEEP], [b, right], [a, left]])
        })
    }

    fn add_to(self, kit: &mut Kit) -> usize {
        let (mut positions, mut colors, mut indices) = (Vec::new(), Vec::<Vec4>::new(), Vec::new());
        let count = self.0.len() as f32;
        for (order, (rgb, corners)) in self.0.into_iter().enumerate() {
            let (first, layer) = (positions.len() as u32, 9.0 * order as f32 / count);
            positions.extend(corners.iter().map(|corner| corner.as_vec2().extend(layer)));
            colors.resize(positions.len(), linear(rgb).extend(1.0));
            indices.extend((first + 2..positions.len() as u32).flat_map(|i| [first, i - 1, i]));
        }
        let mesh = Mesh { colors, ..Mesh::new(Topology::Triangles, positions, indices) };
        kit.add_mesh(mesh, Paint::Glow(0xffffff))
    }
}

/// The meshes.
pub struct Art {
    layers: [(Parallax, usize); 4],
    ship: usize,
    flame: usize,
    shot: usize,
    mine: usize,
    spark: usize,
}

impl Art {
    pub fn new() -> (Self, Scene) {
        let (kit, new) = (&mut Kit::default(), Drawing::default);
        let mut random = fastrand::Rng::with_seed(2);
        let stars = (0..500).fold(new(), |sky, index| {
            let at = [120.0 * random.f64(), 260.0 * random.f64() - 40.0];
            let (rgb, size) = [(0x6f6aa8, 0.2), (0x6f6aa8, 0.2), (0xf4f0ff, 0.28)][index % 3];
            sky.disc(rgb, at, size, 4)
        });
        let stars =
            stars.disc(0x2f6f9c, [27.0, 19.0], 6.5, 40).disc(0x62b8c8, [26.2, 19.7], 5.3, 40);
        let peaks = |x| 4.0 + hills(x, &[(3.0, 3.0), (8.0, 3.5), (19.0, 2.0)]);
        let ridge = |x| 3.0 + hills(x, &[(5.0, 3.0), (13.0, 3.0), (37.0, 1.5)]);
        let crust = [(0xffb37a, 0.0), (0xc2604f, 0.7), (0x8c3f50, 4.5), (0x5c2b4b, 10.0)];
        let land = crust.into_iter().fold(new(), |land, (rgb, depth)| {
            land.land(rgb, PLANET.size.x, 400, |x| ground(x) * (1.0 - depth / 30.0) - depth)
        });
        // A mast stands on the seam.
        let foot = ground(0.0);
        let land = (0..14)
            .map(|dash| foot + 9.0 + 3.0 * f64::from(dash))
            .fold(land, |land, y| land.bar(0x4fd8c0, [0.0, y], [0.0, y + 1.2], 0.25));
        let land = land
            .bar(0xe8e4f4, [0.0, foot - 0.5], [0.0, foot + 8.0], 0.4)
            .shape(0x4fd8c0, &[[0.2, foot + 5.2], [4.5, foot + 6.6], [0.2, foot + 8.0]]);
        let layers = [
            (0.12, stars),
            (0.3, new().land(0x2a2050, 300.0, 44, peaks)),
            (0.55, new().land(0x45295e, 550.0, 120, ridge)),
            (1.0, land),
        ]
        .map(|(speed, drawing)| (Parallax::new(speed), drawing.add_to(kit)));

        let legs = [-1.0, 1.0].into_iter().fold(new(), |ship, side| {
            ship.bar(0x9a98b8, [side, -0.6], [2.0 * side, -2.2], 0.3).bar(
                0x9a98b8,
                [1.5 * side, -2.2],
                [2.5 * side, -2.2],
                0.3,
            )
        });
        let ship = legs
            .bar(0x9a98b8, [0.0, 0.3], [2.8, 0.3], 0.45)
            .disc(0xf4f0ff, [0.0, 0.7], 1.6, 10)
            .disc(0x2f9cd8, [0.55, 0.95], 0.7, 12)
            .bar(0xffc94a, [-1.7, -0.65], [1.7, -0.65], 1.1);
        let flame = new()
            .shape(0xff6a3a, &[[-0.8, 0.0], [0.0, -4.5], [0.8, 0.0]])
            .shape(0xfff0a0, &[[-0.4, 0.0], [0.0, -2.4], [0.4, 0.0]]);
        let spikes = (0..4).map(|index| DVec2::from_angle(TAU * f64::from(index) / 8.0) * 2.3);
        let mine =
            spikes.fold(new(), |mine, tip| mine.bar(0xff8fa8, tip.into(), (-tip).into(), 0.35));
        let art = Self {
            layers,
            ship: ship.add_to(kit),
            flame: flame.add_to(kit),
            shot: new().bar(0xb8fff0, [-1.3, 0.3], [1.3, 0.3], 0.45).add_to(kit),
            mine: mine.disc(0xf0386b, [0.0; 2], 1.6, 12).disc(SPACE, [0.0; 2], 0.6, 8).add_to(kit),
            spark: new()
                .disc(0xffb37a, [0.0; 2], 1.0, 6)
                .disc(0xfff6d0, [0.0; 2], 0.6, 6)
                .add_to(kit),
        };
        (art, std::mem::take(kit).finish())
    }

    pub fn draw(&self, game: &Game, overstep: f64, view: &View, stage: &mut Stage) {
        let (world, time, scenery) = (stage.world(), stage.time, &mut stage.scenery);
        scenery.truncate(0);
        for (&(layer, mesh), depth) in self.layers.iter().zip([-80.0, -60.0, -40.0, -20.0]) {
            let at = place(layer.offset(view.camera(), world).truncate(), depth);
            draw(scenery, view, &layer.wrap(world), mesh, at);
        }
        let mut draw = |mesh: usize, at: DAffine3| draw(scenery, view, &PLANET, mesh, at);
        let scale = |x: f64, y: f64| DAffine3::from_scale(DVec3::new(x, y, 1.0));

        // From far out, small things are drawn larger than life so that they can still be seen.
        let grown = (view.pixel_size(0.0) * 3.0).max(1.0);
        let place = |at: DVec2, layer: f64| place(at, layer) * scale(grown, grown);
        for mine in &game.mines {
            let at = place(mine.position.truncate(), 0.0);
            match mine.blast.map(|age| age / BLAST_SECONDS) {
                None => draw(self.mine, at * DAffine3::from_rotation_z(time)),
                Some(age @ ..1.0) => (0..14).map(f64::from).for_each(|spark| {
                    let reach = (1.0 - (1.0 - age).powi(3)) * (2.0 + spark % 4.0 * 2.2);
                    let size = (1.0 - age) * (1.9 - spark % 4.0 * 0.4);
                    let out = (DVec2::from_angle(spark * 2.4) * reach).extend(spark * 10.0);
                    draw(self.spark, at * DAffine3::from_translation(out) * scale(size, size));
                }),
                Some(_) => {}
            }
        }
        for shot in &game.shots {
            let position = shot.position - shot.velocity * (1.0 - overstep) * Clock::STEP;
            draw(self.shot, place(position.truncate(), 10.0));
        }
        let ship = game.ship.sample(overstep, &PLANET);
        let at = place(ship.position.truncate(), 30.0) * DAffine3::from_quat(ship.rotation);
        let length = game.flame * (1.0 + 0.2 * (time * 47.0).sin());
        draw(self.flame, at * DAffine3::from_translation(NOZZLE) * scale(1.0, length.max(0.01)));
        draw(self.ship, at * scale(game.facing, 1.0));
    }
}
