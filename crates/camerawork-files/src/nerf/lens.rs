//! The keys that describe a lens, which may be the file's or a frame's.

use camerawork::glam::{DVec2, UVec2};
use camerawork::{Camera, Distortion, Fov, Lens, Pose};

use super::object::Object;
use crate::colmap::Model;
use crate::error::invalid;
use crate::scene::{Calibration, require_drawable};
use crate::warnings::Warnings;
use crate::{Cause, SceneCamera};

/// In the order of nerfstudio's `distortion_params`.
const TERMS: [&str; 6] = ["k1", "k2", "k3", "k4", "p1", "p2"];
/// The keys by which instant-ngp asks for a lens that is not a pinhole or a fisheye.
const OTHER_MODELS: [&str; 4] = ["latlong", "equirectangular", "orthographic", "ftheta_p0"];

/// What one object says. A frame's keys count before the file's.
#[derive(Clone, Copy)]
pub(super) struct LensKeys {
    axes: [Axis; 2],
    terms: [Option<f64>; 6],
    is_fisheye: Option<bool>,
}

/// Across or down the image.
#[derive(Clone, Copy)]
struct Axis {
    pixels: Option<f64>,
    center: Option<f64>,
    focal: Option<f64>,
    /// The image's extent one unit ahead, from its angle. Where both are given, `focal` counts.
    span: Option<f64>,
}

impl Axis {
    fn take(object: &mut Object, name: char, pixels: &str) -> Result<Self, Cause> {
        let degrees = object.number(&format!("{name}_fov"))?;
        let key = format!("camera_angle_{name}");
        let angle = object.number(&key)?.or(degrees.map(f64::to_radians));
        let focal = object.number(&format!("fl_{name}"))?;
        let is_angle = |angle: &f64| *angle > 0.0 && *angle < std::f64::consts::PI;
        if let Some(angle) = angle.filter(|angle| focal.is_none() && !is_angle(angle)) {
            return Err(invalid!("{key} ({angle:?}) must be in radians, between 0 and pi")
                .at(object.place()));
        }
        Ok(Self {
            pixels: object.number(pixels)?,
            center: object.number(&format!("c{name}"))?,
            focal,
            span: angle.filter(is_angle).map(|angle| 2.0 * (angle / 2.0).tan()),
        })
    }

    fn or(self, file: Self) -> Self {
        let Self { focal, span, .. } = if self.focal.or(self.span).is_some() { self } else { file };
        Self {
            pixels: self.pixels.or(file.pixels),
            center: self.center.or(file.center),
            focal,
            span,
        }
    }

    /// The image's extent in pixels, going by the lens alone.
    fn implied_pixels(self) -> Option<f64> {
        let spanned = self.focal.zip(self.span).map(|(focal, span)| focal * span);
        spanned.or(self.center.map(|center| 2.0 * center))
    }

    fn focal_in(self, pixels: f64) -> Option<f64> {
        self.focal.or(self.span.map(|span| pixels / span))
    }
}

impl LensKeys {
    pub fn take(object: &mut Object) -> Result<Self, Cause> {
        for key in OTHER_MODELS {
            let value: Option<serde_json::Value> = object.take(key, "true or false")?;
            if value.is_some_and(|value| value != false) {
                return Err(Cause::Unsupported(format!(
                    "the camera model {key:?} is not supported"
                )));
            }
        }
        let model: Option<String> = object.take("camera_model", "the name of a camera model")?;
        let model = model.map(|name| Model::named(name.trim().as_bytes())).transpose()?;
        let flag: Option<bool> = object.take("is_fisheye", "true or false")?;
        let listed: Option<[f64; 6]> = object.take("distortion_params", "a list of 6 numbers")?;
        let mut terms = listed.map_or([None; 6], |listed| listed.map(Some));
        for (term, key) in terms.iter_mut().zip(TERMS) {
            *term = term.or(object.number(key)?);
        }
        Ok(Self {
            axes: [Axis::take(object, 'x', "w")?, Axis::take(object, 'y', "h")?],
            terms,
            is_fisheye: model.map(|model| model.is_fisheye).max(flag),
        })
    }

    pub fn or(self, file: &Self) -> Self {
        Self {
            axes: std::array::from_fn(|axis| self.axes[axis].or(file.axes[axis])),
            terms: std::array::from_fn(|term| self.terms[term].or(file.terms[term])),
            is_fisheye: self.is_fisheye.or(file.is_fisheye),
        }
    }

    /// `measure` gives the size of the frame's image, and is called only if the keys do not.
    pub fn camera(
        &self,
        pose: Pose,
        measure: impl FnOnce() -> Option<UVec2>,
        warnings: &Warnings,
    ) -> Result<SceneCamera, Cause> {
        let [x, y] = self.axes;
        let distortion = self.distortion()?;
        let Some(size) = self.size(measure, warnings) else {
            return without_size(pose, x.span, y.span, distortion);
        };
        if !(size.is_finite() && size.min_element() >= 0.5 && size.max_element() <= u32::MAX.into())
        {
            return Err(invalid!(
                "the image size ({:?}x{:?}) must be from 1 to {}",
                size.x,
                size.y,
                u32::MAX
            ));
        }
        let size = size.round();
        let (fx, fy) = (x.focal_in(size.x), y.focal_in(size.y));
        let (fx, fy) = fx.or(fy).zip(fy.or(fx)).ok_or_else(no_focal_length)?;
        let (cx, cy) = (x.center.unwrap_or(size.x / 2.0), y.center.unwrap_or(size.y / 2.0));
        Ok(Calibration::new([fx, fy, cx, cy], size.as_uvec2(), distortion)?.camera(pose))
    }

    fn size(&self, measure: impl FnOnce() -> Option<UVec2>, warnings: &Warnings) -> Option<DVec2> {
        let [x, y] = self.axes;
        let given = x.pixels.zip(y.pixels).map(DVec2::from);
        given.or_else(|| measure().map(|size| size.as_dvec2())).or_else(|| {
            let [width, height] = self.axes.map(|axis| axis.pixels.or(axis.implied_pixels()));
            let size = DVec2::new(width.or(height)?, height.or(width)?).round();
            warnings.add(format!(
                "neither the file nor an image gives w and h; they are taken to be {size}"
            ));
            Some(size)
        })
    }

    fn distortion(&self) -> Result<Option<Distortion>, Cause> {
        let lacked = |what: &str| Err(Cause::Unsupported(format!("{what} is not supported")));
        let [k1, k2, k3, k4, p1, p2] = self.terms.map(Option::unwrap_or_default);
        match self.is_fisheye {
            Some(true) if p1 != 0.0 || p2 != 0.0 => lacked("a fisheye camera model with p1 or p2"),
            Some(true) => Ok(Some(Distortion::Fisheye { k: [k1, k2, k3, k4] })),
            // It is a term in r⁸ to nerfstudio, a divisor to OpenCV and nothing to instant-ngp.
            _ if k4 != 0.0 => lacked("k4 in a camera model that is not a fisheye"),
            _ if [k1, k2, k3, p1, p2] == [0.0; 5] => Ok(None),
            _ => Ok(Distortion::from_opencv(&[k1, k2, p1, p2, k3])),
        }
    }
}

/// A camera of which only the angles are known; with just one of them, its picture is square.
fn without_size(
    pose: Pose,
    across: Option<f64>,
    down: Option<f64>,
    distortion: Option<Distortion>,
) -> Result<SceneCamera, Cause> {
    let (fov, span): (fn(f64) -> Fov, f64) = match (across, down) {
        (Some(span), _) => (Fov::Horizontal, span),
        (None, Some(span)) => (Fov::Vertical, span),
        (None, None) => return Err(no_focal_length()),
    };
    let aspect = across.zip(down).map(|(across, down)| across / down);
    let lens =
        Lens::perspective(fov(2.0 * (span / 2.0).atan()), ..).with_aspect(aspect.unwrap_or(1.0));
    let camera = Camera::new(pose, Lens { distortion, ..lens });
    require_drawable(&camera)?;
    let mut camera = SceneCamera { camera, ..SceneCamera::default() };
    camera.extras.is_shape_guessed = aspect.is_none();
    Ok(camera)
}

fn no_focal_length() -> Cause {
    invalid!("the field of view is not given: it needs camera_angle_x, or fl_x with w and h")
}
