use std::path::PathBuf;

use super::Calibration;

/// What a file says of a camera that only its own format has a place for, such as COLMAP's ids or a
/// NeRF frame's mask. [`save`](crate::save) writes it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CameraExtras {
    pub(crate) calibration: Option<Calibration>,
    pub(crate) colmap: Option<ColmapIds>,
    pub(crate) nerf: OtherKeys,
    /// Whether the picture is square only because the file does not give its shape.
    pub(crate) is_shape_guessed: bool,
}

/// Where a scene came from, and what its file says that only its own format has a place for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneExtras {
    /// What the cameras' photographs are looked for from.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) nerf: OtherKeys,
    /// Whether COLMAP had the cameras joined in rigs of several.
    pub(crate) has_camera_rigs: bool,
}

/// What ties an image to its project's database, and the number of its camera model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColmapIds {
    pub image: u32,
    pub camera: u32,
    pub model: u32,
}

/// The keys of a JSON object that are not read, each with its value as JSON.
pub(crate) type OtherKeys = Vec<(String, String)>;
