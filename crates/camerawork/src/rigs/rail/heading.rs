use glam::{DVec3, FloatExt};

use crate::camera::Pose;
use crate::motion::{Decay, short_way};
use crate::rigs::Frame;

/// Faces along a path with a level horizon, and goes through the vertical without a sudden roll.
///
/// A level camera spins as its path passes straight up. So on a steep path this one keeps its own
/// up instead, and afterwards it rolls back to level slowly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Heading {
    /// The last pose, at the origin, and its roll from level.
    last: Option<(Pose, f64)>,
}

/// The sines of the slopes at which a path starts to count as steep, and wholly does: 53° and 72°.
const STEEP: [f64; 2] = [0.8, 0.95];
const RIGHTING_HALF_LIFE: f64 = 0.8;

impl Heading {
    /// The pose at the origin that faces along `direction`; with no direction, as it last did.
    pub fn face(&mut self, direction: DVec3, frame: &Frame) -> Pose {
        let world = frame.world();
        let direction =
            direction.normalize_or(self.last.map_or(world.forward(), |(last, _)| last.forward()));
        let level = Pose::looking_along(DVec3::ZERO, direction, *world);
        let mut roll = 0.0;
        if let Some((last, last_roll)) = self.last {
            let slope = |forward: DVec3| forward.dot(world.up()).abs();
            let steepness =
                slope(direction).max(slope(last.forward())).smoothstep(STEEP[0], STEEP[1]);
            roll = last_roll;
            if steepness > 0.0 {
                let up = last.turned_towards(direction).up();
                let carried = (-up.dot(level.right())).atan2(up.dot(level.up()));
                roll = short_way(roll + steepness * short_way(carried - roll));
            }
            if roll != 0.0 {
                roll *= Decay::new(RIGHTING_HALF_LIFE, frame.dt() * (1.0 - steepness)).kept;
            }
        }
        let pose = if roll == 0.0 { level } else { level.rolled(roll) };
        self.last = Some((pose, roll));
        pose
    }
}
