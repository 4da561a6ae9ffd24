//! Vectors, rays and the layout of the world.

use camerawork::glam::{DQuat, DVec2, DVec3};
use camerawork::{Handedness, Ray, World, Wrap};

/// A pixel, or another pair of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwVec2 {
    pub x: f64,
    pub y: f64,
}

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation, as a quaternion of unit length. All zeros is no rotation too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwQuat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

macro_rules! same_fields {
    ($c:ident, $glam:ident, $($field:ident)*) => {
        impl From<$c> for $glam {
            fn from(value: $c) -> Self {
                Self::new($(value.$field),*)
            }
        }

        impl From<$glam> for $c {
            fn from(value: $glam) -> Self {
                Self { $($field: value.$field),* }
            }
        }
    };
}

same_fields!(CwVec2, DVec2, x y);
same_fields!(CwVec3, DVec3, x y z);

impl From<CwQuat> for DQuat {
    fn from(turn: CwQuat) -> Self {
        // C fills in what an initialiser leaves out with zeros.
        let is_left_out = turn == CwQuat::default();
        if is_left_out { Self::IDENTITY } else { Self::from_xyzw(turn.x, turn.y, turn.z, turn.w) }
    }
}

impl From<DQuat> for CwQuat {
    fn from(turn: DQuat) -> Self {
        Self { x: turn.x, y: turn.y, z: turn.z, w: turn.w }
    }
}

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwRay {
    /// Where it starts.
    pub origin: CwVec3,
    /// Where it points; of unit length.
    pub direction: CwVec3,
}

impl From<Ray> for CwRay {
    fn from(ray: Ray) -> Self {
        Self { origin: ray.origin.into(), direction: ray.direction.into() }
    }
}

impl From<CwRay> for Ray {
    fn from(ray: CwRay) -> Self {
        Self::new(ray.origin, ray.direction)
    }
}

/// How a world is laid out. All zeros, or a null pointer, is right-handed with +Y up, facing -Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct CwWorld {
    /// Away from the ground; zero means +Y.
    pub up: CwVec3,
    /// Where a yaw of zero faces; zero chooses it so that +X is to the right.
    pub forward: CwVec3,
    /// As in Direct3D, Unity and Unreal.
    pub left_handed: bool,
    /// The world's length along each axis on which it wraps around, and zero on the others.
    pub wrap: CwVec3,
}

impl From<&CwWorld> for World {
    fn from(&CwWorld { up, forward, left_handed, wrap }: &CwWorld) -> Self {
        Self::new(up, forward, handedness(left_handed)).wrapping(Wrap::new(wrap.x, wrap.y, wrap.z))
    }
}

pub(crate) fn handedness(is_left: bool) -> Handedness {
    if is_left { Handedness::Left } else { Handedness::Right }
}
