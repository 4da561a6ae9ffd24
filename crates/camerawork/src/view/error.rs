use std::f64::consts::PI;
use std::fmt;

use crate::camera::{Camera, Lens, Pose, Projection, Viewport};
use crate::geometry::{FURTHEST, SMALLEST};

/// Why a camera cannot be drawn: which value is wrong, and what would do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewError {
    /// The name of the value, such as `near` or `viewport width`.
    pub name: &'static str,
    /// The value as it was given.
    pub value: f64,
    /// What it must be.
    pub requirement: &'static str,
}

impl fmt::Display for ViewError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Unlike `Display`, `Debug` does not spell out hundreds of zeros.
        let value = format!("{:?}", self.value);
        write!(
            formatter,
            "{} ({}) must be {}",
            self.name,
            value.trim_end_matches(".0"),
            self.requirement
        )
    }
}

impl std::error::Error for ViewError {}

const IN_RANGE: &str = "a number between -1e18 and 1e18";
const POSITIVE: &str = "above zero: from 1e-12 to 1e18";

#[inline]
pub(super) fn require(
    name: &'static str,
    value: f64,
    holds: bool,
    requirement: &'static str,
) -> Result<(), ViewError> {
    if holds { Ok(()) } else { Err(ViewError { name, value, requirement }) }
}

#[inline]
fn in_range(name: &'static str, value: f64) -> Result<(), ViewError> {
    require(name, value, value.abs() <= FURTHEST, IN_RANGE)
}

#[inline]
fn positive(name: &'static str, value: f64) -> Result<(), ViewError> {
    require(name, value, (SMALLEST..=FURTHEST).contains(&value), POSITIVE)
}

impl Camera {
    /// Whether it can be drawn in any viewport that has pixels, without the cost of making a view.
    ///
    /// # Errors
    ///
    /// Names the value that cannot be drawn, as [`Camera::view`] does.
    pub fn check(&self) -> Result<(), ViewError> {
        check(self, Viewport::new(1, 1))
    }
}

impl Lens {
    /// Whether it can be drawn, and has a subject that a blend can go by.
    pub(crate) fn is_usable(&self) -> bool {
        self.focus.abs() <= FURTHEST && Camera::new(Pose::default(), *self).check().is_ok()
    }
}

/// Names the first value that cannot be drawn.
pub(super) fn check(Camera { pose, lens }: &Camera, viewport: Viewport) -> Result<(), ViewError> {
    require("viewport width", 0.0, viewport.width > 0, "at least one pixel")?;
    require("viewport height", 0.0, viewport.height > 0, "at least one pixel")?;
    positive("scale factor", viewport.scale_factor)?;

    in_range("position x", pose.position.x)?;
    in_range("position y", pose.position.y)?;
    in_range("position z", pose.position.z)?;
    if !pose.rotation.is_normalized() {
        return require("the rotation's length", pose.rotation.length(), false, "1");
    }

    if let Projection::Flattened { amount, .. } = lens.projection {
        require("flatness", amount, (0.0..1.0).contains(&amount), "at least 0 and below 1")?;
        positive("focus", lens.focus)?;
    }
    match lens.projection {
        Projection::Perspective(fov) | Projection::Flattened { fov, .. } => {
            for angle in fov.spans() {
                let is_angle = (SMALLEST..PI - SMALLEST).contains(&angle);
                require(
                    "field of view",
                    angle,
                    is_angle,
                    "above 0 and below pi: it is in radians",
                )?;
            }
            require("near", lens.near, lens.near > 0.0, "above zero for a perspective lens")?;
            positive("near", lens.near)?;
        }
        Projection::Orthographic(size) => {
            size.spans()
                .into_iter()
                .try_for_each(|length| positive("orthographic size", length))?;
            in_range("near", lens.near)?;
            require("far", f64::INFINITY, lens.far.is_some(), "finite for an orthographic lens")?;
        }
    }
    if let Some(far) = lens.far {
        in_range("far", far)?;
        require("far", far, far - lens.near > SMALLEST * lens.near.abs().max(1.0), "beyond near")?;
    }
    for ratio in [("aspect", lens.aspect.unwrap_or(1.0)), ("pixel aspect", lens.pixel_aspect)] {
        require(ratio.0, ratio.1, (1e-6..=1e6).contains(&ratio.1), "above zero: from 1e-6 to 1e6")?;
    }
    for shift in [("shift x", lens.shift.x), ("shift y", lens.shift.y)] {
        require(shift.0, shift.1, shift.1.abs() <= 1e6, "a number between -1e6 and 1e6")?;
    }
    if let Some(distortion) = &lens.distortion {
        distortion.terms().try_for_each(|term| in_range("a distortion coefficient", term))?;
    }
    Ok(())
}
