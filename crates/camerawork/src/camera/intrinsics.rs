use std::ops::RangeBounds;

use glam::DVec2;

use super::fov::angle_of;
use super::{Fov, Lens, Optics, Projection, Viewport};

/// Where a calibration puts the centre of the top-left pixel. Getting it wrong costs half a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PixelCenter {
    /// At (0, 0): OpenCV and ROS.
    Integer,
    /// At (0.5, 0.5): COLMAP, NeRF files, graphics APIs, and every pixel of a [`View`](crate::View).
    Half,
}

impl PixelCenter {
    /// What to add to a coordinate to count it from the image's corner.
    const fn offset(self) -> f64 {
        match self {
            Self::Integer => 0.5,
            Self::Half => 0.0,
        }
    }
}

/// A calibrated camera's matrix, in pixels of an image of a given size, with y counting down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Intrinsics {
    /// The focal length in pixel widths.
    pub fx: f64,
    /// The focal length in pixel heights.
    pub fy: f64,
    /// The x at which the axis meets the image.
    pub cx: f64,
    /// The y at which the axis meets the image.
    pub cy: f64,
    /// The image's width.
    pub width: u32,
    /// The image's height.
    pub height: u32,
    /// How `cx` and `cy` are counted.
    pub pixel_center: PixelCenter,
}

impl Lens {
    /// A calibrated camera's lens. Its image is scaled to fit any viewport, and letterboxed.
    pub fn from_intrinsics(intrinsics: Intrinsics, range: impl RangeBounds<f64>) -> Self {
        let Intrinsics { fx, fy, cx, cy, width, height, pixel_center } = intrinsics;
        let size = DVec2::new(width.into(), height.into());
        let axis = (DVec2::new(cx, cy) + pixel_center.offset()) / size;
        let lens = Self::perspective(Fov::Vertical(angle_of(size.y / fy)), range)
            .with_aspect(size.x / size.y)
            .with_shift([0.5 - axis.x, axis.y - 0.5]);
        Self { pixel_aspect: fy / fx, ..lens }
    }

    /// The intrinsics of the image that it draws in a viewport, with any bars counted as image.
    ///
    /// `None` unless it is a perspective lens and the viewport has pixels.
    pub fn intrinsics(&self, viewport: Viewport, pixel_center: PixelCenter) -> Option<Intrinsics> {
        let (optics, picture) = (Optics::new(self, viewport), self.picture(viewport.at(0, 0)));
        let focal = picture.size() / (2.0 * optics.half);
        let axis = picture.at([0.5 - self.shift.x, 0.5 + self.shift.y]) - pixel_center.offset();
        let exists = matches!(self.projection, Projection::Perspective(_)) && !viewport.is_empty();
        (exists && (focal + axis + self.shift).is_finite()).then_some(Intrinsics {
            fx: focal.x,
            fy: focal.y,
            cx: axis.x,
            cy: axis.y,
            width: viewport.width,
            height: viewport.height,
            pixel_center,
        })
    }
}
