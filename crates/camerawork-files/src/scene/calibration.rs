use camerawork::glam::{DVec3, UVec2};
use camerawork::{Camera, Distortion, Intrinsics, Lens, PixelCenter, Pose, Viewport};

use super::{CameraExtras, SceneCamera};
use crate::Cause;
use crate::error::invalid;

/// A real camera's lens in the numbers that files use, with pixels counted from the corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Calibration {
    pub intrinsics: Intrinsics,
    pub distortion: Option<Distortion>,
}

impl Calibration {
    /// Fails for numbers that no camera has. Radial distortion that is all zeros counts as none.
    pub fn new(
        [fx, fy, cx, cy]: [f64; 4],
        size: UVec2,
        distortion: Option<Distortion>,
    ) -> Result<Self, Cause> {
        let (width, height) = size.into();
        if width == 0 || height == 0 {
            return Err(invalid!("the image size ({width}x{height}) must be at least 1x1"));
        }
        if let Some(focal) = [fx, fy].into_iter().find(|&focal| focal <= 0.0) {
            return Err(invalid!("the focal length ({focal:?}) must be above zero"));
        }
        let pixel_center = PixelCenter::Half;
        let calibration = Self {
            intrinsics: Intrinsics { fx, fy, cx, cy, width, height, pixel_center },
            distortion: distortion.filter(|&some| some != Distortion::radial(0.0, 0.0)),
        };
        require_drawable(&Camera::new(Pose::default(), calibration.lens()))?;
        Ok(calibration)
    }

    /// That of a camera's image of this size, or `None` without perspective. They are the file's
    /// own numbers, to the last bit, as long as the lens is still the one that was read.
    pub fn of(camera: &SceneCamera, size: UVec2) -> Option<Self> {
        let lens = camera.camera.lens;
        let is_current = |read: &Self| {
            let Lens { near, far, focus, .. } = lens;
            read.size() == size && lens == Lens { near, far, focus, ..read.lens() }
        };
        camera.extras.calibration.filter(is_current).or_else(|| {
            let intrinsics = lens.intrinsics(Viewport::new(size.x, size.y), PixelCenter::Half)?;
            Some(Self { intrinsics, distortion: lens.distortion })
        })
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.intrinsics.width, self.intrinsics.height)
    }

    fn lens(&self) -> Lens {
        Lens { distortion: self.distortion, ..Lens::from_intrinsics(self.intrinsics, ..) }
    }

    /// A camera with this lens and no name.
    pub fn camera(self, pose: Pose) -> SceneCamera {
        SceneCamera {
            camera: Camera::new(pose, self.lens()),
            image_size: Some(self.size()),
            extras: CameraExtras { calibration: Some(self), ..CameraExtras::default() },
            ..SceneCamera::default()
        }
    }
}

/// Fails, naming the value, for a camera that no view can be made of.
pub(crate) fn require_drawable(camera: &Camera) -> Result<(), Cause> {
    camera.check().map_err(|error| invalid!("{error}"))
}

/// Fails for a place that no camera can be. A pose would stay at the origin, and not say so.
pub(crate) fn require_in_reach(position: DVec3) -> Result<(), Cause> {
    require_drawable(&Camera { pose: Pose { position, ..Pose::default() }, ..Camera::default() })
}
