use glam::DVec3;

use super::Impulse;
use crate::camera::{Angles, Camera};
use crate::motion::noise;
use crate::rigs::{Frame, Rig, Teleport};

/// Shakes a camera: with an unsteady hand, with trauma that wears off, and with impulses.
///
/// Apart from what you add to it, the shake depends only on the seed and the time. It moves the
/// picture, never the rigs before it, so nothing builds up. [`Comfort`](crate::Comfort) scales it.
/// An orthographic camera slides instead of turning, so the same settings suit 2D.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shake {
    /// Another seed gives other noise.
    pub seed: u64,
    /// How unsteady the hand is: 0 for a tripod, 1 for `sway` in full.
    pub hand_held: f64,
    /// The noise of a hand.
    pub sway: Wobble,
    /// From 0 to 1; the camera shakes by its square, so small knocks are subtle.
    pub trauma: f64,
    /// The noise at a trauma of 1.
    pub rattle: Wobble,
    /// The seconds in which a trauma of 1 wears off.
    pub recovery: f64,
    /// Whether an orthographic camera rolls too, which takes pixel art off its grid.
    pub roll_in_2d: bool,
    time: f64,
    /// Each with its age.
    impulses: Vec<(Impulse, f64)>,
}

/// The size and the pace of a noise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wobble {
    /// The most that it moves along the camera's `[right, up, forward]`, in world units.
    pub travel: DVec3,
    /// The most that it turns.
    pub turn: Angles,
    /// About how many times a second it swings.
    pub frequency: f64,
}

/// With more than this many at once, a new impulse replaces the one that has the least left.
const MAX_IMPULSES: usize = 64;

impl Wobble {
    const fn turning([yaw, pitch, roll]: [f64; 3], frequency: f64) -> Self {
        let turn = Angles::new(yaw.to_radians(), pitch.to_radians(), roll.to_radians());
        Self { travel: DVec3::ZERO, turn, frequency }
    }

    /// Its travel, and its yaw, pitch and roll, at a time and a strength.
    fn at(&self, seed: u64, time: f64, strength: f64) -> [DVec3; 2] {
        let turn = DVec3::new(self.turn.yaw, self.turn.pitch, self.turn.roll);
        [(self.travel, 0), (turn, 3)].map(|(most, first_channel)| {
            DVec3::from_array(std::array::from_fn(|axis| {
                let (most, channel) = (most[axis] * strength, first_channel + axis as u64);
                if most == 0.0 { 0.0 } else { most * noise(seed, channel, time * self.frequency) }
            }))
        })
    }
}

impl Shake {
    /// Still, until it is given trauma or an impulse.
    pub fn new() -> Self {
        Self {
            seed: 0,
            hand_held: 0.0,
            sway: Wobble::turning([1.2, 1.0, 0.6], 0.5),
            trauma: 0.0,
            rattle: Wobble::turning([4.0, 4.0, 5.0], 12.0),
            recovery: 1.2,
            roll_in_2d: false,
            time: 0.0,
            impulses: Vec::new(),
        }
    }

    /// Always swaying, as in a hand: 1 is a steady one.
    #[must_use]
    pub fn hand_held(self, hand_held: f64) -> Self {
        Self { hand_held, ..self }
    }

    /// With other noise.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds to the trauma, up to 1: about 0.3 for a knock, and 1 for an explosion.
    pub fn add_trauma(&mut self, trauma: f64) {
        if !trauma.is_nan() {
            self.trauma = (self.trauma + trauma).clamp(0.0, 1.0);
        }
    }

    /// Starts an impulse, at the start of the next frame. One that is not finite is ignored.
    pub fn add_impulse(&mut self, impulse: Impulse) {
        if !(impulse.is_finite() && impulse.seconds > 0.0) {
            return;
        }
        let left = |(impulse, age): &(Impulse, f64)| impulse.swing(*age).abs();
        if self.impulses.len() < MAX_IMPULSES {
            self.impulses.push((impulse, 0.0));
        } else if let Some(least) =
            self.impulses.iter_mut().min_by(|a, b| left(a).total_cmp(&left(b)))
        {
            *least = (impulse, 0.0);
        }
    }
}

impl Default for Shake {
    fn default() -> Self {
        Self::new()
    }
}

/// Neither a cut nor a takeover stops it: an explosion is felt in every shot.
impl Rig for Shake {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let dt = frame.dt();
        self.time += dt;
        let healed = if dt > 0.0 { dt / self.recovery.max(0.0) } else { 0.0 };
        self.trauma =
            if self.trauma > healed { (self.trauma.min(1.0) - healed).max(0.0) } else { 0.0 };
        self.impulses.retain_mut(|(impulse, age)| {
            *age += dt;
            *age < impulse.seconds
        });
        let comfort = frame.comfort();
        let is_calm = self.hand_held == 0.0 && self.trauma == 0.0 && self.impulses.is_empty();
        if is_calm || comfort.shake == 0.0 {
            return camera;
        }

        let sway = self.sway.at(self.seed, self.time, self.hand_held);
        let rattle = self.rattle.at(!self.seed, self.time, self.trauma * self.trauma);
        let [travel, turn] = [0, 1].map(|part| (sway[part] + rattle[part]) * comfort.shake);

        // How far an orthographic camera stands from its subject is arbitrary, and must not show.
        let (pose, lens) = (camera.pose, camera.lens);
        let flatness = lens.flatness();
        let place = pose.position + pose.forward() * (lens.focus * flatness);
        let height = lens.size_at(lens.focus, frame.viewport()).y;
        let slide = DVec3::new(-turn.x, turn.y, 0.0) * (height * flatness);
        let roll = if self.roll_in_2d { turn.z } else { turn.z * (1.0 - flatness) };
        let wrap = frame.world().wrap();
        let thrown: DVec3 =
            self.impulses.iter().map(|(impulse, age)| impulse.offset(place, *age, wrap)).sum();

        let pose = pose
            .moved_to(pose.position + thrown * comfort.shake)
            .moved(travel + slide)
            .yawed(turn.x * (1.0 - flatness))
            .pitched(turn.y * (1.0 - flatness))
            .rolled(roll * comfort.roll);
        Camera { pose, lens }
    }

    fn teleport(&mut self, teleport: Teleport) {
        for (impulse, _) in &mut self.impulses {
            impulse.origin += teleport.of_world();
        }
    }
}
