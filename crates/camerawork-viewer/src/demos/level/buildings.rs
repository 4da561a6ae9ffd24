//! Houses, towers, trees and the basilica.

use std::f64::consts::{FRAC_PI_2, TAU};

use camerawork::glam::{DQuat, DVec3, dvec3};

use super::palette::*;
use crate::demos::{Kit, Paint, Shape};

const STOREY: f64 = 3.2;

/// The four ways that a wall can face, each as a turn from +Z.
pub fn sides() -> [DQuat; 4] {
    [0.0, 1.0, 2.0, 3.0].map(|quarters| DQuat::from_rotation_y(quarters * FRAC_PI_2))
}

/// Puts buildings into a scene, each a little different.
pub struct Builder {
    pub kit: Kit,
    pub random: fastrand::Rng,
}

impl Builder {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.random.f64()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.f64() < probability
    }

    pub fn one_of(&mut self, paints: &[Paint]) -> Paint {
        // Not `usize`, whose random numbers differ between 32-bit and 64-bit platforms.
        paints[self.random.u32(..paints.len() as u32) as usize]
    }

    /// A square house. Its walls that face away from `street` are blind on the ground floor.
    pub fn house(&mut self, at: DVec3, width: f64, street: DVec3) {
        let storeys = self.random.u8(2..=4) + u8::from(self.chance(0.12));
        let height = f64::from(storeys) * STOREY + self.between(0.5, 1.4);
        let (plaster, shutters) = (self.one_of(&PLASTER), self.one_of(&SHUTTERS));
        self.kit.put(Shape::Walls, plaster, at, [width, height, width]);
        for turn in sides() {
            let faces_street = (turn * DVec3::Z).dot(street) > 0.0;
            let wall = at + turn * dvec3(0.0, 0.0, width / 2.0 + 0.03);
            for storey in u8::from(!faces_street)..storeys {
                for x in [-0.23, 0.23] {
                    let at = wall + turn * dvec3(x * width, f64::from(storey) * STOREY + 1.9, 0.0);
                    let (shape, paint, at, size) = if storey == 0 && x < 0.0 {
                        (Shape::Pane, WOOD, at - 0.7 * DVec3::Y, [1.3, 2.4, 1.0])
                    } else if (faces_street || storey == storeys - 1) && self.chance(0.06) {
                        (Shape::Pane, LAMP, at, [0.85, 1.45, 1.0])
                    } else {
                        (Shape::Window, shutters, at, [1.65, 1.45, 1.0])
                    };
                    self.kit.put_turned(shape, paint, at, size, turn);
                }
            }
        }
        self.roof(at + height * DVec3::Y, width, plaster);
    }

    fn roof(&mut self, at: DVec3, width: f64, plaster: Paint) {
        if self.chance(0.05) {
            self.kit.put(Shape::Block, MARBLE, at, [width + 0.5, 0.4, width + 0.5]);
            self.dome(at, width * 0.72);
            return;
        }
        let (tiles, turn) = (self.one_of(&TILES), sides()[usize::from(self.random.bool())]);
        let size = [width + 1.1, self.between(1.7, 2.5), width + 1.1];
        self.kit.put_turned(Shape::Roof, tiles, at, size, turn);
        if self.chance(0.35) {
            self.kit.put(Shape::Walls, plaster, at + turn * dvec3(1.6, 0.0, 1.5), [0.7, 2.9, 0.9]);
        }
    }

    /// A copper dome on a drum, with a lantern.
    fn dome(&mut self, at: DVec3, width: f64) {
        let part = |height: f64| at + height * width * DVec3::Y;
        let size = |across: f64, height: f64| dvec3(across, height, across) * width;
        self.kit.put(Shape::Column(12), MARBLE, at, size(1.06, 0.2));
        self.kit.put(Shape::Dome, COPPER, part(0.2), size(1.0, 0.6));
        self.kit.put(Shape::Column(6), MARBLE, part(0.77), size(0.14, 0.16));
        self.kit.put(Shape::Cone(6), GOLD, part(0.93), size(0.17, 0.22));
    }

    /// A bell tower, open at the top.
    pub fn tower(&mut self, at: DVec3, width: f64, height: f64) {
        let up = |height: f64| at + height * DVec3::Y;
        let plaster = self.one_of(&PLASTER[2..7]);
        self.kit.put(Shape::Walls, plaster, at, [width, height, width]);
        let belfry = width * 0.95;
        for level in [height * 0.5, height * 0.75, height, height + belfry] {
            self.kit.put(Shape::Block, MARBLE, up(level - 0.3), [width + 0.7, 0.6, width + 0.7]);
        }
        for turn in sides() {
            let out = |distance: f64| turn * dvec3(0.0, 0.0, distance);
            let size = [width * 0.9, belfry, width * 0.1];
            self.kit.put_turned(Shape::Arch, MARBLE, up(height) + out(width * 0.41), size, turn);
            for level in [0.38, 0.63, 0.88] {
                let at = up(height * level) + out(width / 2.0 + 0.03);
                self.kit.put_turned(Shape::Pane, WOOD, at, [width * 0.16, width * 0.45, 1.0], turn);
            }
        }
        self.kit.put(Shape::Dome, GOLD, up(height + belfry * 0.35), DVec3::splat(width * 0.3));
        let spire = self.one_of(&[COPPER, TILES[0]]);
        let size = dvec3(1.0, self.between(0.9, 1.9), 1.0) * width;
        self.kit.put(Shape::Pyramid, spire, up(height + belfry + 0.3), size);
    }

    /// A cypress, or a round tree on a trunk.
    pub fn tree(&mut self, at: DVec3, cypress: bool) {
        let turn = DQuat::from_rotation_y(self.between(0.0, TAU));
        let scale = self.between(0.8, 1.25);
        let (leaves, trunk, size) = if cypress {
            (LEAVES[0], 0.6, dvec3(2.3, 10.0, 2.3))
        } else {
            (self.one_of(&LEAVES[1..]), 3.0, dvec3(6.0, 5.5, 6.0))
        };
        self.kit.put(Shape::Walls, WOOD, at, [0.4, trunk + 0.5, 0.4]);
        self.kit.put_turned(Shape::Crown, leaves, at + trunk * DVec3::Y, size * scale, turn);
    }

    /// A row of arches along `turn`'s X axis, with its middle at `at`.
    pub fn arcade(&mut self, at: DVec3, turn: DQuat, count: u8, bay: DVec3, paint: Paint) {
        for index in 0..count {
            let along = (f64::from(index) - f64::from(count - 1) / 2.0) * bay.x;
            self.kit.put_turned(Shape::Arch, paint, at + turn * DVec3::X * along, bay, turn);
        }
        let cornice = [bay.x * f64::from(count) + 0.6, bay.y * 0.05, bay.z + 0.6];
        self.kit.put_turned(Shape::Block, MARBLE, at + bay.y * DVec3::Y, cornice, turn);
    }

    /// The great domed hall on the summit, which can be flown through.
    pub fn basilica(&mut self, at: DVec3) {
        let up = |height: f64| at + height * DVec3::Y;
        for turn in sides() {
            let out = |x: f64, z: f64| turn * dvec3(x, 0.0, z);
            self.arcade(at + out(0.0, 33.0), turn, 7, dvec3(9.0, 15.0, 3.0), MARBLE);
            self.arcade(up(16.0) + out(0.0, 22.0), turn, 7, dvec3(6.0, 11.0, 2.0), STONE);
            self.kit.put(Shape::Walls, STONE, at + out(33.0, 33.0), [9.0, 24.0, 9.0]);
            self.dome(up(24.0) + out(33.0, 33.0), 9.0);
        }
        self.kit.put(Shape::Block, STONE, up(15.0), [66.0, 1.0, 66.0]);
        self.kit.put(Shape::Walls, PLASTER[6], up(16.0), [38.0, 11.0, 38.0]);
        self.kit.put(Shape::Block, MARBLE, up(27.0), [46.0, 1.5, 46.0]);
        self.kit.put(Shape::Column(12), PLASTER[6], up(28.0), [30.0, 13.0, 30.0]);
        for index in 0..12 {
            let turn = DQuat::from_rotation_y(f64::from(index) / 12.0 * TAU);
            let at = up(28.5) + turn * dvec3(0.0, 0.0, 16.5);
            self.kit.put_turned(Shape::Arch, MARBLE, at, [9.2, 12.0, 1.6], turn);
        }
        self.dome(up(39.0), 35.0);
        self.tower(at + dvec3(-48.0, 0.0, 46.0), 11.0, 68.0);
    }

    /// A boat under sail.
    pub fn boat(&mut self, at: DVec3) {
        let turn = DQuat::from_rotation_y(self.between(-0.6, 0.6));
        let keel_up = turn * DQuat::from_rotation_x(TAU / 2.0);
        self.kit.put_turned(Shape::Roof, WOOD, at + DVec3::Y, [11.0, 2.5, 3.2], keel_up);
        let sail = self.one_of(&[MARBLE, MARBLE, CLOTH[0], CLOTH[1]]);
        self.kit.put_turned(Shape::Pyramid, sail, at + 1.8 * DVec3::Y, [8.0, 11.0, 0.4], turn);
    }
}
