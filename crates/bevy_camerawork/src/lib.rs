// The readme is a page of the manual, which packaging copies into the crate.
#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![allow(clippy::type_complexity, reason = "a query reads best where it is used")]

mod asset;
mod camera_rig;
mod convert;
mod drive;
mod gather;
mod input;
mod letterbox;
mod plugin;
mod projection;
mod smoothed;
mod target;

pub use asset::{RigAsset, RigHandle};
pub use camera_rig::CameraRig;
pub use camerawork;
pub use convert::{ToBevy, ToCamerawork};
pub use input::{CameraInput, InputSource};
pub use plugin::{CameraworkPlugin, CameraworkSettings, CameraworkSystems};
pub use smoothed::Smoothed;
pub use target::{CameraTarget, Teleported};

/// The plugin and the rigs, without the names that Bevy's prelude has too.
pub mod prelude {
    pub use camerawork::{
        AnyRig, Avoid, Blend, Bounds, Comfort, Confine, Contact, Director, DollyZoom, Ease,
        FirstPerson, Fly, Follow, Follow2d, Fov, FovKick, Free, Group, Impulse, KeepVerticals,
        Lens, LookAt, Orbit, PanZoom, Parallax, PixelExact, Pose, Rail, Roll, Rooms, Shake, Shot,
        SphereCast, ThirdPerson,
    };

    pub use crate::{
        CameraInput, CameraRig, CameraTarget, CameraworkPlugin, CameraworkSettings,
        CameraworkSystems, InputSource, RigHandle, Smoothed, Teleported, ToBevy, ToCamerawork,
    };
}
