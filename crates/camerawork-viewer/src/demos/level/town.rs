//! The plan of the town: terraces on an island, each with a crossroads, joined by stairs.

use std::f64::consts::TAU;

use camerawork::glam::{DQuat, DVec3, IVec2, Vec3Swizzles, dvec3, ivec2};
use camerawork_files::Scene;

use super::buildings::{Builder, sides};
use super::palette::*;
use crate::demos::{Kit, Shape};

/// The width of a terrace.
const CELL: f64 = 40.0;
/// The island's radius, in terraces.
const REACH: i32 = 13;
/// The least difference in height between two terraces.
const RISE: f64 = 2.0;
const STREET: f64 = 8.0;
const HOUSE: f64 = 8.0;

/// The whole island, with the sea and the coast around it.
pub fn build() -> Scene {
    let mut builder = Builder { kit: Kit::default(), random: fastrand::Rng::with_seed(7) };
    for cell in (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| ivec2(x, z))) {
        if let Some(at) = centre(cell) {
            terrace(&mut builder, cell, at);
        }
    }
    surroundings(&mut builder);
    builder.kit.finish()
}

/// The middle of a terrace's pavement, or `None` in the sea.
fn centre(cell: IVec2) -> Option<DVec3> {
    let place = cell.as_dvec2();
    let bearing = place.to_angle();
    let shore = f64::from(REACH) - 0.9 + 0.9 * (3.0 * bearing).sin() * (2.0 * bearing).cos();
    let bay = place.distance([7.5, 6.5].into()) < 4.9;
    let from_summit = if is_summit(cell) { 0.0 } else { place.length() };
    let hill = 60.0 * (-(from_summit / 5.2).powi(2)).exp();
    let height = RISE * (1.0 + (hill / RISE).round());
    (place.length() < shore && !bay).then_some(dvec3(place.x * CELL, height, place.y * CELL))
}

fn is_summit(cell: IVec2) -> bool {
    cell.abs().max_element() <= 1
}

fn terrace(builder: &mut Builder, cell: IVec2, at: DVec3) {
    builder.kit.put(Shape::Walls, STONE, at.with_y(-2.0), [CELL, at.y + 1.95, CELL]);
    builder.kit.put(Shape::Floor, PAVING, at, [CELL, 1.0, CELL]);
    if cell == IVec2::ZERO {
        builder.basilica(at);
    }
    let avenue = cell.x == 0 && cell.y > 0;
    for turn in sides() {
        let ahead = turn * DVec3::NEG_Z;
        let next = centre(cell + ahead.xz().round().as_ivec2());
        let along_avenue = avenue && ahead.x.abs() < 0.5;
        let width = if along_avenue { 2.0 * STREET } else { STREET };
        match next.map(|next| next.y - at.y) {
            Some(rise) if rise > 0.0 => stairs(builder, at, turn, width, rise),
            Some(_) if !is_summit(cell) && !avenue && builder.chance(0.12) => {
                builder.arcade(at + ahead * 16.0, turn, 1, dvec3(STREET + 1.0, 9.0, 2.5), STONE);
            }
            Some(_) => {}
            None => {
                let jetty = (at + ahead * (CELL / 2.0 + 7.0)).with_y(-1.0);
                builder.kit.put_turned(Shape::Walls, STONE, jetty, [4.0, 2.0, 14.0], turn);
            }
        }
        if !is_summit(cell) {
            quarter(builder, at, turn, avenue);
        }
    }
    if avenue && cell.y % 2 == 0 {
        gate(builder, at + dvec3(0.0, 0.0, 17.0));
    }
}

/// Steps up to the terrace that lies towards `turn`'s -Z.
fn stairs(builder: &mut Builder, at: DVec3, turn: DQuat, width: f64, rise: f64) {
    let run = (rise * 2.0).min(15.0);
    let middle = at + turn * dvec3(0.0, 0.0, (run - CELL) / 2.0);
    let steps = Shape::Stairs((rise * 2.5) as u8);
    builder.kit.put_turned(steps, MARBLE, middle, [width, rise, run], turn);
}

/// The four plots in one corner of a crossroads.
fn quarter(builder: &mut Builder, at: DVec3, turn: DQuat, avenue: bool) {
    let garden = builder.chance(0.08);
    for (x, z) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        let offset =
            turn * (dvec3(x, 0.0, z) * HOUSE + dvec3(1.0, 0.0, 1.0) * (STREET + HOUSE) / 2.0);
        let plot = at + offset;
        if avenue && offset.x.abs() < HOUSE + 1.0 {
            verge(builder, plot, offset.x.signum());
        } else if garden || builder.chance(0.05) {
            let cypress = builder.chance(0.5);
            builder.tree(plot, cypress);
        } else if builder.chance(0.008) {
            let height = builder.between(24.0, 40.0);
            builder.tower(plot, 6.5, height);
        } else {
            let width = builder.between(HOUSE - 0.9, HOUSE - 0.1);
            builder.house(plot, width, -offset);
        }
    }
}

/// A cypress and a banner beside the avenue, on its +X or -X side.
fn verge(builder: &mut Builder, plot: DVec3, side: f64) {
    builder.tree(plot + dvec3(1.8 * side, 0.0, 0.0), true);
    let (pole, cloth) = (plot + dvec3(0.6 * side, 0.0, 3.5), builder.one_of(&CLOTH));
    builder.kit.put(Shape::Walls, WOOD, pole, [0.15, 7.0, 0.15]);
    builder.kit.put(Shape::Cube, cloth, pole + dvec3(-0.6 * side, 5.4, 0.0), [1.1, 2.8, 0.05]);
}

/// A great arch across the avenue, with a gallery on top.
fn gate(builder: &mut Builder, at: DVec3) {
    builder.arcade(at, DQuat::IDENTITY, 1, dvec3(22.0, 19.0, 4.0), STONE);
    builder.arcade(at + 19.9 * DVec3::Y, DQuat::IDENTITY, 7, dvec3(3.1, 4.0, 3.0), MARBLE);
    builder.kit.put(Shape::Roof, TILES[0], at + 24.1 * DVec3::Y, [23.5, 1.8, 5.0]);
}

fn surroundings(builder: &mut Builder) {
    builder.kit.put(Shape::Floor, SEA, DVec3::ZERO, [19_000.0, 1.0, 19_000.0]);
    for _ in 0..260 {
        let at = dvec3(builder.between(-900.0, 900.0), 0.0, builder.between(-900.0, 900.0));
        if centre((at.xz() / CELL).round().as_ivec2()).is_none() {
            builder.boat(at);
        }
    }
    for _ in 0..90 {
        let turn = DQuat::from_rotation_y(builder.between(0.0, TAU));
        let distance = builder.between(2600.0, 5200.0);
        let size =
            dvec3(1.0, builder.between(0.12, 0.26), 1.0) * distance * builder.between(0.3, 0.6);
        builder.kit.put_turned(Shape::Cone(7), MOUNTAIN, turn * DVec3::Z * distance, size, turn);
    }
    // A viaduct across the bay.
    let (middle, across) = (dvec3(300.0, -1.0, 280.0), DQuat::IDENTITY);
    builder.arcade(middle, across, 21, dvec3(18.0, 21.0, 6.0), STONE);
    builder.arcade(middle + 22.0 * DVec3::Y, across, 63, dvec3(6.0, 7.0, 4.0), STONE);
}
