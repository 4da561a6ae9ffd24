//! Between Bevy's `f32` glam and the library's `f64` glam, which is another version.

use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::components::Transform;
use camerawork::Target;
use camerawork::glam::{DQuat, DVec2, DVec3};

/// Turns one of the library's vectors or rotations into Bevy's.
pub trait ToBevy {
    /// Bevy's type for it.
    type Output;

    /// The same value, rounded to `f32`.
    fn to_bevy(self) -> Self::Output;
}

/// Turns one of Bevy's vectors, rotations or transforms into the library's.
pub trait ToCamerawork {
    /// The library's type for it.
    type Output;

    /// The same value, in `f64`.
    fn to_camerawork(self) -> Self::Output;
}

macro_rules! pair {
    ($ours:ty, $bevys:ty) => {
        impl ToBevy for $ours {
            type Output = $bevys;

            #[inline]
            fn to_bevy(self) -> $bevys {
                <$bevys>::from_array(self.to_array().map(|number| number as f32))
            }
        }

        impl ToCamerawork for $bevys {
            type Output = $ours;

            #[inline]
            fn to_camerawork(self) -> $ours {
                <$ours>::from_array(self.to_array().map(f64::from))
            }
        }
    };
}

pair!(DVec2, Vec2);
pair!(DVec3, Vec3);
pair!(DQuat, Quat);

impl ToCamerawork for Transform {
    type Output = Target;

    #[inline]
    fn to_camerawork(self) -> Target {
        Target {
            rotation: self.rotation.to_camerawork(),
            ..Target::at(self.translation.to_camerawork())
        }
    }
}
