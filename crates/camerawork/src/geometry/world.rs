use glam::{DMat3, DQuat, DVec3};

use super::{OrZero, Wrap};

/// Which way the third axis points, once right and up are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// As wide as the numbers beside it: padding in a pose makes every copy of one slow.
#[repr(u64)]
pub enum Handedness {
    /// With +X right and +Y up, a camera looks along -Z.
    #[default]
    Right,
    /// With +X right and +Y up, a camera looks along +Z.
    Left,
}

impl Handedness {
    /// 1 when right-handed and -1 when left-handed: the z of a camera's own "back".
    #[inline]
    pub const fn sign(self) -> f64 {
        match self {
            Self::Right => 1.0,
            Self::Left => -1.0,
        }
    }
}

/// How a game's world is laid out: its up axis, its handedness, and whether it wraps around.
///
/// Say it once, as a constant, and give it to each [`Frame`](crate::Frame) and
/// [`Pose`](crate::Pose). A bare vector converts to the right-handed world with that up axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct World {
    right: DVec3,
    up: DVec3,
    forward: DVec3,
    handedness: Handedness,
    wrap: Wrap,
}

impl World {
    /// Right-handed, +Y up, facing -Z: glTF, Bevy, Godot and three.js. The default.
    pub const Y_UP: Self = Self::preset(DVec3::X, DVec3::Y, DVec3::NEG_Z, Handedness::Right);
    /// Right-handed, +Z up, facing +Y: Blender and most CAD programs.
    pub const Z_UP: Self = Self::preset(DVec3::X, DVec3::Z, DVec3::Y, Handedness::Right);
    /// Left-handed, +Y up, facing +Z: Unity and most Direct3D code.
    pub const Y_UP_LEFT: Self = Self::preset(DVec3::X, DVec3::Y, DVec3::Z, Handedness::Left);
    /// Left-handed, +Z up, facing +X: Unreal.
    pub const Z_UP_LEFT: Self = Self::preset(DVec3::Y, DVec3::Z, DVec3::X, Handedness::Left);
    /// +X right and +Y down the screen, facing +Z: 2D games that count like pixels, and OpenCV.
    pub const Y_DOWN: Self = Self::preset(DVec3::X, DVec3::NEG_Y, DVec3::Z, Handedness::Right);

    const fn preset(right: DVec3, up: DVec3, forward: DVec3, handedness: Handedness) -> Self {
        Self { right, up, forward, handedness, wrap: Wrap::NONE }
    }

    /// A world with any up axis, in which a yaw of zero faces `forward`.
    ///
    /// The vectors need be neither unit nor perpendicular. An `up` with no direction means +Y. A
    /// `forward` with no level part is chosen so that +X is to the right, where it can be.
    pub fn new(up: impl Into<DVec3>, forward: impl Into<DVec3>, handedness: Handedness) -> Self {
        let up = up.into().normalize_or(DVec3::Y);
        let sign = handedness.sign();
        let right = [forward.into().normalize_or_zero().cross(up) * sign, DVec3::X, DVec3::Y]
            .into_iter()
            .map(|side| side.reject_from_normalized(up))
            .find(|side| side.length_squared() > 1e-12)
            .map_or(DVec3::X, DVec3::normalize);
        Self::preset(right, up, up.cross(right) * sign, handedness)
    }

    /// The same world, wrapping around.
    #[must_use]
    pub const fn wrapping(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// To the right of a level camera with a yaw of zero; in 2D, the screen's right.
    #[inline]
    pub const fn right(&self) -> DVec3 {
        self.right
    }

    /// Away from the ground; in 2D, the screen's up.
    #[inline]
    pub const fn up(&self) -> DVec3 {
        self.up
    }

    /// Where a yaw of zero faces, and a target that is not rotated; in 2D, into the screen.
    #[inline]
    pub const fn forward(&self) -> DVec3 {
        self.forward
    }

    /// Whether it is right- or left-handed.
    #[inline]
    pub const fn handedness(&self) -> Handedness {
        self.handedness
    }

    /// How it wraps around.
    #[inline]
    pub const fn wrap(&self) -> &Wrap {
        &self.wrap
    }

    /// Turns `[right, up, back]` into a world vector, and its transpose turns it back again.
    ///
    /// Rigs give offsets in those terms, so one rig suits every world. By default they are x, y, z.
    #[inline]
    pub fn offset_axes(&self) -> DMat3 {
        DMat3::from_cols(self.right, self.up, -self.forward)
    }

    /// The part of a vector that lies in the level plane.
    #[inline]
    pub fn level(&self, vector: impl Into<DVec3>) -> DVec3 {
        vector.into().reject_from_normalized(self.up).or_zero()
    }

    /// The yaw that faces along `direction`, or `None` when that is straight up or down.
    pub fn yaw_of(&self, direction: impl Into<DVec3>) -> Option<f64> {
        self.ahead_and_left(direction.into()).map(|(ahead, left)| left.atan2(ahead))
    }

    /// [`World::yaw_rotation`] of [`World::yaw_of`], up to its sign, without going through the angle.
    #[inline]
    pub(crate) fn yaw_rotation_along(&self, direction: DVec3) -> Option<DQuat> {
        let (ahead, left) = self.ahead_and_left(direction)?;
        let sum = (ahead * ahead + left * left).sqrt() + ahead.abs();
        let (cosine, sine) = if ahead < 0.0 { (left, sum) } else { (sum, left) };
        let axis = self.up * (sine * self.handedness.sign());
        Some(DQuat::from_vec4(axis.extend(cosine)).normalize())
    }

    #[inline]
    fn ahead_and_left(&self, direction: DVec3) -> Option<(f64, f64)> {
        let (left, ahead) = (-direction.dot(self.right), direction.dot(self.forward));
        let has_heading =
            left * left + ahead * ahead > VERTICAL_SINE.powi(2) * direction.length_squared();
        has_heading.then_some((ahead, left))
    }

    /// The rotation that turns things `yaw` radians to the left about the up axis.
    #[inline]
    pub fn yaw_rotation(&self, yaw: f64) -> DQuat {
        let yaw = if yaw.is_finite() { yaw } else { 0.0 };
        DQuat::from_axis_angle(self.up, yaw * self.handedness.sign())
    }
}

/// A direction closer than this to the up axis has a heading made of rounding errors.
pub(crate) const VERTICAL_SINE: f64 = 1e-9;

impl Default for World {
    fn default() -> Self {
        Self::Y_UP
    }
}

impl From<&Self> for World {
    #[inline]
    fn from(world: &Self) -> Self {
        *world
    }
}

impl From<DVec3> for World {
    fn from(up: DVec3) -> Self {
        Self::new(up, DVec3::ZERO, Handedness::Right)
    }
}

impl From<[f64; 3]> for World {
    fn from(up: [f64; 3]) -> Self {
        DVec3::from(up).into()
    }
}

/// A world as a recording or a snapshot has it, which may have been edited.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    right: DVec3,
    up: DVec3,
    forward: DVec3,
    handedness: Handedness,
    wrap: Wrap,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for World {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { right, up, forward, handedness, wrap } = stored;
        // The stored axes are kept, so that a replay is the same bit for bit.
        let world = Self { right, up, forward, handedness, wrap };
        let square = Self::new(up, forward, handedness);
        let pairs = [(right, square.right), (up, square.up), (forward, square.forward)];
        let is_square = pairs.iter().all(|&(stored, exact)| stored.abs_diff_eq(exact, 1e-9));
        is_square
            .then_some(world)
            .ok_or("a world's axes must be of unit length, at right angles and of its handedness")
    }
}
