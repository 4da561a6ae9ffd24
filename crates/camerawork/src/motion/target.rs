use glam::{DQuat, DVec3, FloatExt};

use super::Ease;
use crate::geometry::{FURTHEST, World, Wrap};

/// Something that a camera follows or looks at, as it is in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Target {
    /// The point to look at: for a character, the chest or the head rather than the feet.
    pub position: DVec3,
    /// Its turn from facing along the world's forward.
    pub rotation: DQuat,
    /// Its size, for keeping all of it in the picture.
    pub radius: f64,
    /// How much it counts in a group; zero leaves it out.
    pub weight: f64,
    /// Whether it stands on something, for cameras that do not follow a jump.
    pub grounded: bool,
}

impl Target {
    /// A target at a place, not turned, with a radius of 0.5 and a weight of 1.
    #[inline]
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self {
            position: position.into(),
            rotation: DQuat::IDENTITY,
            radius: 0.5,
            weight: 1.0,
            grounded: true,
        }
    }

    /// Turned from facing along the world's forward.
    #[must_use]
    pub fn with_rotation(self, rotation: impl Into<DQuat>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// With this size.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Counting this much in a group.
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Standing on something, or in the air.
    #[must_use]
    pub fn with_grounded(self, grounded: bool) -> Self {
        Self { grounded, ..self }
    }

    /// Whether a rig can use it. One that cannot is passed over, as if the frame had not happened.
    #[inline]
    pub fn is_usable(&self) -> bool {
        let size = self.position.abs().element_sum() + self.radius.abs() + self.weight.abs();
        size <= FURTHEST && (1e-12..=1e12).contains(&self.rotation.length_squared())
    }

    /// Stands in for a target that is not usable, in finite numbers, which any format can store.
    pub(crate) const MISSING: Self = Self {
        position: DVec3::ZERO,
        rotation: DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0),
        radius: 0.0,
        weight: 0.0,
        grounded: false,
    };

    /// Itself if it is usable, or else [`Target::MISSING`].
    pub(crate) fn or_missing(&self) -> Self {
        if self.is_usable() { *self } else { Self::MISSING }
    }

    /// The yaw that it faces; `None` while it points straight up or down.
    pub fn heading(&self, world: impl Into<World>) -> Option<f64> {
        let world = world.into();
        world.yaw_of(self.rotation * world.forward())
    }

    /// The target a fraction of the way, from 0 to 1, to a later sample of it, the short way across a
    /// seam. Where only one of the two is usable, it is that one.
    #[must_use]
    pub fn lerp(self, later: Self, fraction: f64, wrap: &Wrap) -> Self {
        if !(self.is_usable() && later.is_usable()) {
            return if later.is_usable() { later } else { self.or_missing() };
        }
        let fraction = Ease::Linear.at(fraction);
        Self {
            position: later.position
                - wrap.offset(self.position, later.position) * (1.0 - fraction),
            rotation: self.rotation.slerp(later.rotation, fraction),
            radius: self.radius.lerp(later.radius, fraction),
            weight: self.weight.lerp(later.weight, fraction),
            grounded: if fraction < 1.0 { self.grounded && later.grounded } else { later.grounded },
        }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}
