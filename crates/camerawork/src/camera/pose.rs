use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::Angles;
use crate::geometry::{Handedness, VERTICAL_SINE, World, is_in_reach};

/// Where a camera is and which way it points.
///
/// Its own axes are +X right and +Y up. It looks along its own -Z when right-handed and +Z when
/// left-handed, so `position` and `rotation` go straight into an engine's transform. A method that
/// is given a number that is not finite returns the pose unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// The eye, in the world.
    pub position: DVec3,
    /// Turns the camera's own axes into the world's; of unit length.
    pub rotation: DQuat,
    /// That of the world, or the opposite for a camera seen in a mirror.
    pub handedness: Handedness,
}

impl Pose {
    /// A right-handed pose from an engine's transform.
    pub fn new(position: impl Into<DVec3>, rotation: impl Into<DQuat>) -> Self {
        Self::default().moved_to(position).with_rotation(rotation.into())
    }

    /// At `eye`, looking at `target`, with a level horizon. `world` may be just the up axis.
    ///
    /// Straight up or down it is the pose with a yaw of zero, and with `target` on `eye` it faces
    /// the world's forward. To keep looking at something while passing over it, without the picture
    /// flipping, use [`Pose::turned_towards`].
    pub fn looking_at(
        eye: impl Into<DVec3>,
        target: impl Into<DVec3>,
        world: impl Into<World>,
    ) -> Self {
        let eye = eye.into();
        Self::looking_along(eye, target.into() - eye, world)
    }

    /// At `eye`, looking along `direction`, with a level horizon. See [`Pose::looking_at`].
    #[inline]
    pub fn looking_along(
        eye: impl Into<DVec3>,
        direction: impl Into<DVec3>,
        world: impl Into<World>,
    ) -> Self {
        let world = world.into();
        let sign = world.handedness().sign();
        let forward = direction.into().normalize_or(world.forward());
        let side = forward.cross(world.up()) * sign;
        let is_vertical = side.length_squared() < VERTICAL_SINE.powi(2);
        let side = if is_vertical { world.right() } else { side };
        let up = (side.cross(forward) * sign).normalize();
        Self::from_unit_axes(up, forward, world.handedness()).moved_to(eye)
    }

    /// At `position`, turned by yaw, then pitch, then roll.
    pub fn from_angles(
        position: impl Into<DVec3>,
        angles: Angles,
        world: impl Into<World>,
    ) -> Self {
        Self::level(&world.into())
            .moved_to(position)
            .yawed(angles.yaw)
            .pitched(angles.pitch)
            .rolled(angles.roll)
    }

    /// From a camera's axes in the world, which may be scaled or slightly skewed.
    ///
    /// `forward` is kept exactly, then `up`. `right` only decides the handedness.
    pub fn from_axes(position: impl Into<DVec3>, right: DVec3, up: DVec3, forward: DVec3) -> Self {
        let is_mirrored = forward.cross(up).dot(right) < 0.0;
        let handedness = if is_mirrored { Handedness::Left } else { Handedness::Right };
        Self::looking_along(position, forward, World::new(up, forward, handedness))
    }

    /// At the origin, with no yaw, pitch or roll.
    #[inline]
    pub(crate) fn level(world: &World) -> Self {
        Self::from_unit_axes(world.up(), world.forward(), world.handedness())
    }

    #[inline]
    pub(crate) fn from_unit_axes(up: DVec3, forward: DVec3, handedness: Handedness) -> Self {
        let z = forward * -handedness.sign();
        let rotation = DQuat::from_mat3(&DMat3::from_cols(up.cross(z), up, z));
        Self { position: DVec3::ZERO, rotation, handedness }
    }

    /// The unit direction to the picture's right.
    #[inline]
    pub fn right(&self) -> DVec3 {
        self.axes().x_axis
    }

    /// The unit direction to the picture's top.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.axes().y_axis
    }

    /// The unit direction that it looks along.
    #[inline]
    pub fn forward(&self) -> DVec3 {
        self.axes().z_axis
    }

    /// Right, up and forward as columns, whatever the handedness.
    ///
    /// It turns `[right, up, forward]` into a world vector, and its transpose turns it back again.
    #[inline(always)]
    pub fn axes(&self) -> DMat3 {
        let mut axes = DMat3::from_quat(self.rotation);
        axes.z_axis *= -self.handedness.sign();
        axes
    }

    /// Its yaw, pitch and roll. Straight up or down, all of the turn is yaw.
    pub fn angles(&self, world: impl Into<World>) -> Angles {
        let world = world.into();
        let mut angles = Angles::along(self.forward(), world);
        if world.yaw_of(self.forward()).is_some() {
            angles.roll = self.right().dot(world.up()).atan2(self.up().dot(world.up()));
        } else {
            angles.yaw = world.yaw_of(self.up() * -angles.pitch.signum()).unwrap_or(0.0);
        }
        angles
    }

    /// Takes points from the camera's own space into the world.
    pub fn world_from_view(&self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.rotation, self.position)
    }

    /// Whether a rig can start from it: all finite, and within 1e18 units of the origin.
    #[inline]
    pub fn is_usable(&self) -> bool {
        is_in_reach(self.position) && self.rotation.is_finite()
    }

    /// At another place, pointing the same way.
    #[inline]
    #[must_use]
    pub fn moved_to(self, position: impl Into<DVec3>) -> Self {
        let position = position.into();
        if is_in_reach(position) { Self { position, ..self } } else { self }
    }

    /// Moved along its own axes, by `[right, up, forward]`.
    #[must_use]
    pub fn moved(self, by: impl Into<DVec3>) -> Self {
        self.moved_to(self.position + self.axes() * by.into())
    }

    /// Turned to its own left.
    #[must_use]
    pub fn yawed(self, angle: f64) -> Self {
        self.with_rotation(self.rotation * DQuat::from_rotation_y(angle * self.handedness.sign()))
    }

    /// Turned towards its own up.
    #[must_use]
    pub fn pitched(self, angle: f64) -> Self {
        self.with_rotation(self.rotation * DQuat::from_rotation_x(angle * self.handedness.sign()))
    }

    /// With its top leaning to its own left.
    #[must_use]
    pub fn rolled(self, angle: f64) -> Self {
        self.with_rotation(self.rotation * DQuat::from_rotation_z(angle))
    }

    /// Turned on the spot about an axis of the world, anticlockwise as seen from the axis's tip.
    #[must_use]
    pub fn turned(self, axis: impl Into<DVec3>, angle: f64) -> Self {
        self.turned_about(self.position, axis, angle)
    }

    /// Carried round an axis through `pivot`, which keeps its place in the picture.
    #[must_use]
    pub fn turned_about(self, pivot: impl Into<DVec3>, axis: impl Into<DVec3>, angle: f64) -> Self {
        let pivot = pivot.into();
        let turn = DQuat::from_scaled_axis(
            axis.into().normalize_or_zero() * angle * self.handedness.sign(),
        );
        self.moved_to(pivot + turn * (self.position - pivot)).with_rotation(turn * self.rotation)
    }

    /// Looking at `target` after the smallest turn, so the picture never flips, even over a pole.
    #[must_use]
    pub fn turned_towards(self, target: impl Into<DVec3>) -> Self {
        let (from, to) =
            (self.forward(), (target.into() - self.position).normalize_or(self.forward()));
        let axis = from.cross(to);
        let angle = axis.length().atan2(from.dot(to));
        let axis = if axis.length_squared() > VERTICAL_SINE.powi(4) { axis } else { self.up() };
        self.turned(axis, angle * self.handedness.sign())
    }

    /// Where it comes out, having gone in at `entrance`: it is to `exit` as it was to that.
    #[must_use]
    pub fn through_portal(self, entrance: Self, exit: Self) -> Self {
        let turn = exit.axes() * entrance.axes().transpose();
        let position = exit.position + turn * (self.position - entrance.position);
        let axes = turn * self.axes();
        if is_in_reach(position) {
            Self::from_axes(position, axes.x_axis, axes.y_axis, axes.z_axis)
        } else {
            self
        }
    }

    /// Normalises, so that no number of turns makes the length drift.
    #[inline]
    pub(crate) fn with_rotation(self, rotation: DQuat) -> Self {
        let rotation = rotation.normalize();
        if rotation.is_normalized() { Self { rotation, ..self } } else { self }
    }
}
