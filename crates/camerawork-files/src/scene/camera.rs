use camerawork::Camera;
use camerawork::glam::UVec2;

use super::{CameraExtras, Observation};

/// A camera as a file gives it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneCamera {
    /// What the file calls it.
    pub name: Option<String>,
    /// In the file's own world coordinates. The lens's `aspect` and `far` are `None` where the
    /// file leaves them open.
    pub camera: Camera,
    /// Whether the lens's clip planes are the file's. If not, choose them to suit the scene.
    pub has_clip_planes: bool,
    /// The width and height of its picture, in pixels.
    pub image_size: Option<UVec2>,
    /// The photograph that it took, as the file refers to it: mostly a relative path.
    pub image: Option<String>,
    /// The features found in that photograph.
    pub observations: Vec<Observation>,
    /// What is kept of the file only to write it again.
    pub extras: CameraExtras,
}

impl From<Camera> for SceneCamera {
    /// With no name and no picture.
    fn from(camera: Camera) -> Self {
        Self { camera, has_clip_planes: true, ..Self::default() }
    }
}
