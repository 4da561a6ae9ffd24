use glam::DVec3;

use crate::camera::Camera;
use crate::motion::Spring;
use crate::rigs::{Frame, Rig, Teleport};

/// Tilts the horizon: to a set angle, and into a target's sideways motion.
///
/// [`Comfort::roll`](crate::Comfort::roll) scales it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Roll {
    /// The angle that it eases to, in radians, with the top leaning to the left.
    pub angle: f64,
    /// The radians that it leans for each unit a second at which the target crosses the picture.
    pub bank: f64,
    /// The most that banking adds, in radians.
    pub max_bank: f64,
    /// The index of the target among the frame's.
    pub target: usize,
    /// The seconds in which it gets half way to a new angle.
    pub half_life: f64,
    roll: Spring<f64>,
    last: Option<DVec3>,
}

impl Roll {
    /// Tilted by this many radians, with the top leaning to the left.
    pub fn by(angle: f64) -> Self {
        Self { angle, ..Self::default() }
    }

    /// Leaning this many radians for each unit a second at which the target moves sideways.
    pub fn banking(bank: f64) -> Self {
        Self { bank, ..Self::default() }
    }
}

impl Default for Roll {
    fn default() -> Self {
        Self {
            angle: 0.0,
            bank: 0.0,
            max_bank: 15_f64.to_radians(),
            target: 0,
            half_life: 0.2,
            roll: Spring::new(0.0),
            last: None,
        }
    }
}

impl Rig for Roll {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let mut bank = 0.0;
        if let Some(target) = frame.target(self.target)
            && let Some(last) = self.last.replace(target.position)
            && frame.dt() > 0.0
        {
            let velocity = frame.world().wrap().offset(last, target.position) / frame.dt();
            let leftwards = -velocity.dot(camera.pose.right());
            bank = (leftwards * self.bank).min(self.max_bank).max(-self.max_bank);
        }
        self.roll.half_life = DVec3::splat(self.half_life);
        let roll = self.roll.approach(self.angle + bank, frame.dt());
        Camera { pose: camera.pose.rolled(roll * frame.comfort().roll), ..camera }
    }

    /// The rigs before it ease out of the camera's roll, so this one starts from none.
    fn take_over(&mut self, _: &Camera, frame: &Frame) {
        self.roll = Spring::new(self.half_life).starting_at(0.0);
        self.last = frame.target(self.target).map(|target| target.position);
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.last = self.last.map(|last| last + teleport.of_target(self.target));
    }

    fn reset(&mut self) {
        self.roll.reset();
        self.last = None;
    }
}
