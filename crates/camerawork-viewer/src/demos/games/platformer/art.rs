//! How the game looks. Sprites are rows of letters, each a colour of the palette.

use std::f64::consts::TAU;

use camerawork::glam::{DAffine3, DVec2, DVec3, IVec2};
use camerawork::{View, Wrap};
use camerawork_files::{Image, Scene};

use super::game::{Game, SIZE, tile, tiles};
use crate::demos::Kit;
use crate::demos::games::repeat::{draw, place};
use crate::stage::Stage;

pub const PIXELS_PER_TILE: f64 = 8.0;
pub const SKY: u32 = 0x7cc8f0;

#[rustfmt::skip]
const PALETTE: [(u8, u32); 20] = [
    (b'k', 0x2a2140), (b'w', 0xfff8ec), (b'r', 0xf0642c), (b's', 0xffc8a0), (b'b', 0x34509c),
    (b'y', 0xffd84a), (b'o', 0xe08a28), (b'G', 0x8cdc4c), (b'g', 0x3fa648), (b'h', 0x23704a),
    (b'D', 0xb87848), (b'd', 0x945638), (b'e', 0x683c34), (b'c', 0xd0ecfa), (b'M', 0x94acdc),
    (b'm', 0x7c94cc), (b'F', 0x5cb49c), (b'f', 0x489c90), (b'B', 0xe0906c), (b'p', 0xff88b0),
];
const HEAD: &str = ".r....r. .rr..rr. .rrrrrr. .rrkrrk. .rwwwwwk ";
const BODIES: [&str; 4] = [
    "w.bbbb.. rrrwwr.. ..k..k..",
    "wrbbbb.. .rrwwr.. .k....k.",
    "..bbbb.. wrrwwr.. ...kk...",
    "wrbbbb.k .krwwr.. ........",
];
const COINS: [&str; 2] =
    ["..oo.. .oyyo. oywyyo oywyyo .oyyo. ..oo..", "..oo.. ..yo.. ..wo.. ..wo.. ..yo.. ..oo.."];
const GRASS: &str = "GGGGGGGG GgGGGgGG gghgggGg hhehhggh eedeehhe dddddeed ddDddddd dddddddd";
const EARTH: &str = "dddddddd dDDddddd ddeedddd dddddddd dddddDdd ddddddee dedddddd dddddddd";
const BRICK: &str = "sssssssd BBBBBBBe BBBBBBBe eeeeeeee sssdssss BBBeBBBB BBBeBBBB eeeeeeee";
const FLOWER: &str = "........ .p...... pyp...w. .p...wyw .g....w. .g.G..g.";
const TREE: &str = "......GGGG...... ....GGGGGGGg.... ...GGGGGGgggg... ..GGGGgGGggggg.. \
                    ..GGGGGGggrggg.. .GGGrGGgggggghg. .GGGGGggggggghh. gGGGggggGggghhhh \
                    gGggggggggghhghh ggggGggggrghhhhh .gggggggghhhhhh. .hggghgghhhhhhh. \
                    ..hhhhhhhhhhhh.. ....hhheehhh.... .......de....... .......de....... \
                    .......de....... .......de....... .......de....... ......ddee......";
/// The size of a backdrop, in pixels. It repeats sideways.
const BACKDROP: IVec2 = IVec2::new(192, 160);

/// A mesh, and its size in tiles.
#[derive(Clone, Copy)]
struct Sprite(usize, DVec2);

impl Sprite {
    /// From the letter at each pixel, counted right and up.
    fn painted(kit: &mut Kit, size: IVec2, letter: impl Fn(IVec2) -> u8) -> Self {
        let pixels = (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let rgba = pixels.map(letter).flat_map(|letter| {
            let color = PALETTE.iter().find(|color| color.0 == letter);
            color.map_or([0; 4], |color| (color.1 << 8 | 0xff).to_be_bytes())
        });
        let image = Image { width: size.x as u32, height: size.y as u32, rgba: rgba.collect() };
        Self(kit.sprite(image).mesh, size.as_dvec2() / PIXELS_PER_TILE)
    }

    /// With a clear border, so that no edge of its square shows when it moves between pixels.
    fn of(kit: &mut Kit, rows: &str) -> Self {
        let rows: Vec<_> = rows.split_whitespace().rev().map(str::as_bytes).collect();
        let size = IVec2::new(rows[0].len() as i32, rows.len() as i32) + 2;
        let letter = |at: IVec2| rows.get((at.y - 1) as usize)?.get((at.x - 1) as usize).copied();
        Self::painted(kit, size, |at| letter(at).unwrap_or(b'.'))
    }

    fn at(self, center: DVec2, layer: f64) -> DAffine3 {
        place(center, layer) * DAffine3::from_scale(self.1.extend(1.0))
    }
}

fn cloud(at: IVec2) -> u8 {
    let puffs = [
        (20, 70, 6),
        (30, 72, 9),
        (41, 69, 5),
        (104, 84, 5),
        (113, 86, 8),
        (123, 84, 6),
        (160, 64, 4),
        (167, 65, 6),
    ];
    let is_puff = |drop: i32| {
        puffs.iter().any(|&(x, y, radius)| {
            at.y - drop > y - radius / 2 - 1
                && (at - IVec2::new(x, y + drop)).length_squared() < radius * radius
        })
    };
    if !is_puff(0) {
        b'.'
    } else if is_puff(2) || !is_puff(-2) {
        b'w'
    } else {
        b'c'
    }
}

/// From -1 to 1 and back, in straight lines, this many times across a backdrop.
fn zigzag(x: i32, count: f64) -> f64 {
    4.0 * ((f64::from(x) * count / f64::from(BACKDROP.x) + 0.3 * count).fract() - 0.5).abs() - 1.0
}

fn mountain(at: IVec2) -> u8 {
    let top = |x: i32| 52.0 + 12.0 * zigzag(x, 3.0) + 5.0 * zigzag(x, 2.0) + 1.5 * zigzag(x, 13.0);
    match f64::from(at.y) {
        y if y > top(at.x) => b'.',
        y if y > 59.0 + 1.5 * zigzag(at.x, 32.0) => b'c',
        _ if zigzag(at.x + at.y % 7 / 3 + 1, 3.0) > zigzag(at.x + at.y % 7 / 3, 3.0) => b'M',
        _ => b'm',
    }
}

fn wood(at: IVec2) -> u8 {
    let turn = TAU * f64::from(at.x) / f64::from(BACKDROP.x);
    let top = |rise: f64, shift: f64| {
        rise + 4.0 * (2.0 * turn + shift).sin() + 5.0 * (8.0 * turn + shift).sin().abs()
    };
    match f64::from(at.y) {
        y if y < top(31.0, 1.0) => b'f',
        y if y < top(38.0, 0.0) => b'F',
        _ => b'.',
    }
}

pub struct Art {
    backdrops: [Sprite; 3],
    heroes: [Sprite; 4],
    coins: [Sprite; 2],
    /// How many instances never move.
    fixed: usize,
}

impl Art {
    pub fn new() -> (Self, Scene) {
        let mut kit = Kit::default();
        let [grass, earth, brick, flower, tree] =
            [GRASS, EARTH, BRICK, FLOWER, TREE].map(|rows| Sprite::of(&mut kit, rows));
        let mut fixed = 0;
        let mut stand = |sprite: Sprite, at: IVec2, layer: f64| {
            let center = at.as_dvec2() + DVec2::new(0.5, sprite.1.y / 2.0 - 1.0 / PIXELS_PER_TILE);
            let world_from_mesh = sprite.at(center, layer);
            fixed = 1 + kit.add(camerawork_files::Instance {
                mesh: sprite.0,
                world_from_mesh,
                name: None,
            });
        };
        // A window that is too small for the art shows more than the bounds hold.
        for at in (-4..SIZE.y + 6).flat_map(|y| (0..SIZE.x).map(move |x| IVec2::new(x, y))) {
            if tile(at) == b'#' {
                stand(if tile(at + IVec2::Y) == b'#' { earth } else { grass }, at, 0.0);
            }
        }
        for (kind, sprite, layer) in [(b'=', brick, 0.0), (b'*', flower, -1.0), (b'T', tree, -2.0)]
        {
            tiles(kind).for_each(|at| stand(sprite, at, layer));
        }
        let art = Self {
            backdrops: [cloud, mountain, wood]
                .map(|paint| Sprite::painted(&mut kit, BACKDROP, paint)),
            heroes: BODIES.map(|body| Sprite::of(&mut kit, &[HEAD, body].concat())),
            coins: COINS.map(|rows| Sprite::of(&mut kit, rows)),
            fixed,
        };
        (art, kit.finish())
    }

    /// Draws what moves, with each backdrop moved by its offset.
    pub fn draw(&self, game: &Game, offsets: [DVec2; 3], view: &View, stage: &mut Stage) {
        let (time, scenery) = (stage.time, &mut stage.scenery);
        scenery.truncate(self.fixed);
        for ((sprite, offset), layer) in self.backdrops.iter().zip(offsets).zip([-9.0, -7.0, -5.0])
        {
            let center = offset + sprite.1 / 2.0 - DVec2::Y * 5.0;
            draw(
                scenery,
                view,
                &Wrap::new(sprite.1.x, 0.0, 0.0),
                sprite.0,
                sprite.at(center, layer),
            );
        }
        let coin = self.coins[usize::from(time * 2.5 % 1.0 > 0.7)];
        for &center in &game.coins {
            draw(scenery, view, &Wrap::NONE, coin.0, coin.at(center, 1.0));
        }
        for hero in &stage.targets {
            let running = if game.velocity.x == 0.0 { 0 } else { 1 + (time * 9.0) as usize % 2 };
            let sprite = self.heroes[if hero.grounded { running } else { 3 }];
            let facing = DAffine3::from_scale(DVec3::new(game.facing, 1.0, 1.0));
            draw(
                scenery,
                view,
                &Wrap::NONE,
                sprite.0,
                sprite.at(hero.position.truncate(), 2.0) * facing,
            );
        }
    }
}
