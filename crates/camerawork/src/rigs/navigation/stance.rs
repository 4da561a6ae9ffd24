use glam::{DQuat, DVec2, DVec3};

use super::sine::sin_cos;
use crate::camera::{Angles, Pose};
use crate::geometry::World;
use crate::motion::short_way;

/// How a camera stands towards the point in the middle of its picture.
///
/// All that is in the picture at that point grows in step with `distance`, under any projection.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stance {
    pub center: DVec3,
    pub angles: Angles,
    pub distance: f64,
    pub flatness: f64,
}

/// Distances stay within these, so that a lens can draw them and the wheel can be turned back.
pub(super) const DISTANCES: (f64, f64) = (1e-8, 1e12);
/// An ease ends when this little is left, in radians or as a share of the distance: a hundredth of
/// a pixel. A program that redraws only on change can then rest.
const ARRIVED: f64 = 1e-5;

impl Stance {
    #[inline]
    pub fn is_finite(&self) -> bool {
        let Angles { yaw, pitch, roll } = self.angles;
        (self.center.element_sum() + yaw + pitch + roll + self.distance).is_finite()
    }

    pub fn can_be_shown(&self) -> bool {
        self.is_finite() && (DISTANCES.0..=DISTANCES.1).contains(&self.distance)
    }

    /// Which way it points, at the origin. It is `Pose::from_angles` with the products worked out.
    #[inline(always)]
    pub fn facing(&self, world: &World) -> Pose {
        let Angles { yaw, pitch, roll } = self.angles;
        let half = 0.5 * world.handedness().sign();
        let (sin, cos) = sin_cos(DVec2::new(yaw, pitch) * half);
        let mut turn =
            DQuat::from_xyzw(cos.x * sin.y, sin.x * cos.y, -sin.x * sin.y, cos.x * cos.y);
        if roll != 0.0 {
            turn *= DQuat::from_rotation_z(roll);
        }
        let level = Pose::level(world);
        Pose { rotation: level.rotation * turn, ..level }
    }

    /// After a turn to the left and up: about the world's up axis, or else about its own axes.
    pub fn turned(mut self, turn: DVec2, is_trackball: bool, world: &World) -> Self {
        if !is_trackball {
            self.angles.yaw += turn.x;
            self.angles.pitch += turn.y;
        } else if turn != DVec2::ZERO {
            let pose = self.facing(world);
            let axis = DVec3::new(turn.y, turn.x, 0.0) * world.handedness().sign();
            self.angles =
                pose.with_rotation(pose.rotation * DQuat::from_scaled_axis(axis)).angles(*world);
        }
        self
    }

    /// With only the share `kept` left of the way to `goal`.
    ///
    /// The centre and the distance close in step, so a point that both stances show on one pixel
    /// stays on it all the way. A yaw that has limits must not take the short way round.
    #[inline(always)]
    pub fn eased(&self, goal: &Self, kept: f64, yaw_wraps: bool) -> Self {
        let yaw = self.angles.yaw - goal.angles.yaw;
        let turn = DVec3::new(
            if yaw_wraps { short_way(yaw) } else { yaw },
            self.angles.pitch - goal.angles.pitch,
            short_way(self.angles.roll - goal.angles.roll),
        ) * kept;
        let offset = (self.center - goal.center) * kept;
        let distance = (self.distance - goal.distance) * kept;
        let flatness = (self.flatness - goal.flatness) * kept;
        let left = (turn.abs().element_sum() + flatness.abs()) * goal.distance
            + (offset.abs().element_sum() + distance.abs());
        if !(ARRIVED * goal.distance..f64::INFINITY).contains(&left) {
            return *goal;
        }
        let Angles { yaw, pitch, roll } = goal.angles;
        Self {
            center: goal.center + offset,
            angles: Angles::new(yaw + turn.x, pitch + turn.y, roll + turn.z),
            distance: goal.distance + distance,
            flatness: goal.flatness + flatness,
        }
    }
}
