//! The game. Every thing in it exists once, and all distances go through [`PLANET`].

use std::f64::consts::TAU;

use camerawork::glam::{DQuat, DVec2, DVec3};
use camerawork::{Stepped, Target, Wrap};

use crate::demos::games::clock::Clock;
use crate::demos::games::player::Intent;

pub const PLANET: Wrap = Wrap::new(1000.0, 0.0, 0.0);
const THRUST: f64 = 42.0;
const GRAVITY: f64 = 9.0;
const DRAG: f64 = 0.9;
const LEG: f64 = 2.3;
const SHOT_SPEED: f64 = 75.0;
const MINE_RADIUS: f64 = 2.6;
const MINES: u32 = 20;
/// In seconds.
const RELOAD: f64 = 0.22;
const SHOT_LIFE: f64 = 0.6;
const MINE_RETURN: f64 = 12.0;

/// Hills that join up at the seam: whole numbers of waves to a lap, with their heights.
pub fn hills(x: f64, waves: &[(f64, f64)]) -> f64 {
    let wave =
        |&(count, height): &(f64, f64)| height * (TAU * count * x / PLANET.size.x + count).sin();
    waves.iter().map(wave).sum()
}

pub fn ground(x: f64) -> f64 {
    hills(x, &[(4.0, 4.0), (11.0, 3.0), (29.0, 1.6), (67.0, 0.6)])
}

pub struct Mine {
    pub position: DVec3,
    /// The seconds since it was hit, until it is back.
    pub blast: Option<f64>,
}

pub struct Shot {
    pub position: DVec3,
    pub velocity: DVec3,
    age: f64,
}

pub struct Game {
    pub ship: Stepped,
    pub shots: Vec<Shot>,
    pub mines: Vec<Mine>,
    pub score: u32,
    /// 1 to the right, -1 to the left.
    pub facing: f64,
    pub flame: f64,
    position: DVec3,
    velocity: DVec3,
    tilt: f64,
    reload: f64,
}

impl Game {
    pub fn new() -> Self {
        // The first mine is just past the seam.
        let mine = |index: u32| {
            let x = 5.0 + PLANET.size.x * f64::from(index) / f64::from(MINES);
            Mine {
                position: DVec3::new(x, ground(x) + 21.0 + f64::from(index * 3 % 5), 0.0),
                blast: None,
            }
        };
        let position = DVec3::new(915.0, 24.0, 0.0);
        Self {
            ship: Stepped::new(Target::at(position)),
            shots: Vec::new(),
            mines: (0..MINES).map(mine).collect(),
            score: 0,
            facing: 1.0,
            flame: 0.0,
            position,
            velocity: DVec3::X * 22.0,
            tilt: 0.0,
            reload: 0.0,
        }
    }

    /// Cruises to the right, lines up with the next mine and fires.
    pub fn autopilot(&self) -> Intent {
        let mines = self.mines.iter().filter(|mine| mine.blast.is_none());
        let ahead = mines.map(|mine| PLANET.offset(self.position, mine.position));
        let next = ahead.filter(|to| to.x > 0.0).min_by(|a, b| a.x.total_cmp(&b.x));
        let next = next.unwrap_or(DVec3::X * PLANET.size.x);
        let climb = (GRAVITY + 9.0 * next.y - 5.0 * self.velocity.y) / THRUST;
        let push = DVec2::new(0.55, climb.clamp(-1.0, 1.0));
        Intent { push, action: next.x < 38.0 && next.y.abs() < MINE_RADIUS }
    }

    pub fn step(&mut self, Intent { push, action }: Intent) {
        let dt = Clock::STEP;
        self.velocity +=
            (push.extend(0.0) * THRUST - DVec3::Y * GRAVITY - self.velocity * DRAG) * dt;
        self.position = PLANET.canonical(self.position + self.velocity * dt);
        let lowest = ground(self.position.x) + LEG;
        if self.position.y < lowest {
            self.position.y = lowest;
            self.velocity = DVec3::new(self.velocity.x * 0.9, self.velocity.y.max(0.0), 0.0);
        }
        self.facing = if push.x == 0.0 { self.facing } else { push.x.signum() };
        self.tilt += (-0.45 * push.x - self.tilt) * 8.0 * dt;
        self.flame += (push.with_y(push.y.max(0.0)).length().min(1.0) - self.flame) * 20.0 * dt;
        self.ship.push(Target::at(self.position).with_rotation(DQuat::from_rotation_z(self.tilt)));

        self.reload -= dt;
        if action && self.reload <= 0.0 {
            let velocity = DVec3::X * (self.velocity.x + self.facing * SHOT_SPEED);
            let position = self.position + DVec3::X * self.facing * 2.0;
            self.shots.push(Shot { position, velocity, age: 0.0 });
            self.reload = RELOAD;
        }
        for mine in &mut self.mines {
            mine.blast = mine.blast.map(|age| age + dt).filter(|&age| age < MINE_RETURN);
        }
        self.shots.retain_mut(|shot| {
            shot.position = PLANET.canonical(shot.position + shot.velocity * dt);
            shot.age += dt;
            let is_hit = |mine: &&mut Mine| {
                mine.blast.is_none() && PLANET.distance(mine.position, shot.position) < MINE_RADIUS
            };
            if let Some(mine) = self.mines.iter_mut().find(is_hit) {
                (mine.blast, self.score) = (Some(0.0), self.score + 1);
                return false;
            }
            shot.age < SHOT_LIFE && shot.position.y > ground(shot.position.x)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shot_from_before_the_seam_hits_a_mine_past_it() {
        let mut game = Game::new();
        (game.position, game.velocity) = (game.mines[0].position.with_x(995.0), DVec3::ZERO);
        assert_eq!(PLANET.distance(game.position, game.mines[0].position), 10.0);
        game.step(Intent { action: true, ..Intent::default() });
        (0..20).for_each(|_| game.step(Intent::default()));
        assert!(game.mines[0].blast.is_some() && game.score == 1 && game.shots.is_empty());
    }
}
