//! The game. A tile is one world unit.

use camerawork::glam::{DVec2, IVec2};
use camerawork::{Stepped, Target};

use crate::demos::games::clock::Clock;
use crate::demos::games::player::Intent;

/// `#` is earth, `=` a brick, `o` a coin, `T` a tree and `*` a flower.
const LEVEL: [&[u8; 84]; 17] = [
    b"#                                                                                  #",
    b"#                                                                                  #",
    b"#                                                                          oooo    #",
    b"#                                                                          ====    #",
    b"#                                                                                  #",
    b"#                                                                  *ooT            #",
    b"#                                                                 ######           #",
    b"#                                          ooo               *To  ######  *        #",
    b"#                          oooo            ===       Too    #################  To  #",
    b"#                          ====        oo           #####   ########################",
    b"#    ooo          oo                            *o  ################################",
    b"#    ===                          Too*    * T  #####################################",
    b"#            Too*    *oo         #####   ###########################################",
    b"#  T   * oo #####   ##### T oo * #####   ###########################################",
    b"#################   ################################################################",
    b"####################################################################################",
    b"####################################################################################",
];
pub const SIZE: IVec2 = IVec2::new(LEVEL[0].len() as i32, LEVEL.len() as i32);
const HALF_SIZE: DVec2 = DVec2::new(0.35, 0.5);
const SPEED: f64 = 7.0;
const ACCELERATION: f64 = 50.0;
const JUMP_SPEED: f64 = 17.0;
const GRAVITY: f64 = 44.0;

/// The tile at a place. Past its edges, the level goes on as it ends.
pub fn tile(at: IVec2) -> u8 {
    let at = at.clamp(IVec2::ZERO, SIZE - 1);
    LEVEL[(SIZE.y - 1 - at.y) as usize][at.x as usize]
}

/// The tiles of a kind.
pub fn tiles(kind: u8) -> impl Iterator<Item = IVec2> {
    let all = (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| IVec2::new(x, y)));
    all.filter(move |&at| tile(at) == kind)
}

fn is_blocked(center: DVec2) -> bool {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 0.99], [-1.0, 0.99]].into_iter().any(|corner| {
        matches!(tile((center + HALF_SIZE * DVec2::from(corner)).floor().as_ivec2()), b'#' | b'=')
    })
}

pub struct Game {
    pub hero: Stepped,
    pub velocity: DVec2,
    /// 1 to the right, -1 to the left.
    pub facing: f64,
    pub coins: Vec<DVec2>,
    pub is_grounded: bool,
    position: DVec2,
}

impl Game {
    pub fn new() -> Self {
        let position = DVec2::new(4.5, 3.5);
        Self {
            hero: Stepped::new(Target::at(position.extend(0.0))),
            velocity: DVec2::ZERO,
            facing: 1.0,
            coins: tiles(b'o').map(|at| at.as_dvec2() + 0.5).collect(),
            position,
            is_grounded: true,
        }
    }

    /// Runs from end to end, and jumps at walls and over ditches.
    pub fn autopilot(&self) -> Intent {
        let ahead = |x: f64, y: f64| is_blocked(self.position + DVec2::new(x * self.facing, y));
        let is_at_end = !(2.0..f64::from(SIZE.x) - 2.0).contains(&(self.position.x + self.facing));
        let is_at_ditch = !ahead(0.2, -0.5) && ahead(3.6, -0.5);
        let action = if self.is_grounded { ahead(1.5, 0.0) || is_at_ditch } else { true };
        Intent { push: DVec2::X * if is_at_end { -self.facing } else { self.facing }, action }
    }

    pub fn step(&mut self, Intent { push, action }: Intent) {
        let (dt, jumps) = (Clock::STEP, action || push.y > 0.5);
        let gain = (push.x * SPEED - self.velocity.x).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        let weight = if self.velocity.y > 0.0 && !jumps { 2.5 } else { 1.0 };
        self.velocity += DVec2::new(gain, -GRAVITY * weight * dt);
        if jumps && self.is_grounded {
            self.velocity.y = JUMP_SPEED;
        }
        self.facing = if push.x == 0.0 { self.facing } else { push.x.signum() };

        self.is_grounded = false;
        for axis in 0..2 {
            let mut next = self.position;
            next[axis] += self.velocity[axis] * dt;
            if !is_blocked(next) {
                self.position = next;
                continue;
            }
            if axis == 1 && self.velocity.y < 0.0 {
                self.is_grounded = true;
                self.position.y = (self.position.y - HALF_SIZE.y).floor() + HALF_SIZE.y;
            }
            self.velocity[axis] = 0.0;
        }
        self.coins.retain(|coin| coin.distance(self.position) > 0.8);
        self.hero.push(Target::at(self.position.extend(0.0)));
    }
}
