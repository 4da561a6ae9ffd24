use std::ops::{Bound, RangeBounds};

use glam::DVec2;

use super::fov::{angle_of, span_of};
use super::{Distortion, Fov, Optics, Viewport};
use crate::geometry::{FURTHEST, OrZero, Rect, SMALLEST};

/// How a lens turns depth into size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Projection {
    /// Far things look smaller. The field of view is an angle.
    Perspective(Fov),
    /// Size does not depend on distance. The field of view is a length.
    Orthographic(Fov),
    /// On the way from perspective to orthographic, made by [`Lens::flattened`].
    Flattened {
        /// The angle that the lens would have with no flattening.
        fov: Fov,
        /// From 0, perspective, to 1, orthographic. The picture at the lens's focus never changes.
        amount: f64,
    },
}

/// What a camera takes in: its field of view, its clip planes and the shape of its picture.
///
/// Any values can be stored; [`Camera::view`](crate::Camera::view) says if they cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lens {
    /// Perspective or orthographic, with the field of view.
    pub projection: Projection,
    /// Nothing closer is drawn. Above zero, unless the lens is orthographic.
    pub near: f64,
    /// Nothing further is drawn. `None` is infinite, which an orthographic lens cannot be.
    pub far: Option<f64>,
    /// Slides the picture right and up without turning the camera, in picture widths and heights.
    pub shift: DVec2,
    /// A fixed width over height, letterboxed into the viewport. `None` fills the viewport.
    pub aspect: Option<f64>,
    /// How much wider than tall the patch of world in a pixel is; 1 but for some real cameras.
    pub pixel_aspect: f64,
    /// The distance ahead to the subject, for blends, zooms and depth of field. Rigs keep it current.
    pub focus: f64,
    /// How a real lens bends straight lines. Only a perspective projection heeds it.
    pub distortion: Option<Distortion>,
}

impl Lens {
    /// A lens with a field of view in radians, that draws `near..far`, or `near..` without end.
    #[inline]
    pub fn perspective(fov: Fov, range: impl RangeBounds<f64>) -> Self {
        Self::new(Projection::Perspective(fov), range)
    }

    /// A lens without perspective, with a size in world units, that draws `near..far`.
    #[inline]
    pub fn orthographic(size: Fov, range: impl RangeBounds<f64>) -> Self {
        Self::new(Projection::Orthographic(size), range)
    }

    /// A real camera's lens, from its focal length and its sensor's width and height, in one unit.
    ///
    /// All that the sensor sees stays visible; [`Lens::with_aspect`] hides the rest.
    pub fn from_focal_length(
        focal_length: f64,
        sensor: impl Into<DVec2>,
        range: impl RangeBounds<f64>,
    ) -> Self {
        let span = sensor.into() / focal_length;
        Self::perspective(Fov::Contain(span.x, span.y).map(angle_of), range)
    }

    /// A perspective lens from the picture's left, right, bottom and top edges on the near plane.
    pub fn perspective_from_edges(
        [left, right, bottom, top]: [f64; 4],
        range: impl RangeBounds<f64>,
    ) -> Self {
        let lens = Self::orthographic_from_edges([left, right, bottom, top], range);
        let fov = Fov::Vertical(angle_of((top - bottom) / lens.near));
        Self { projection: Projection::Perspective(fov), ..lens }
    }

    /// An orthographic lens from the picture's left, right, bottom and top edges.
    pub fn orthographic_from_edges(
        [left, right, bottom, top]: [f64; 4],
        range: impl RangeBounds<f64>,
    ) -> Self {
        let edges = Rect { min: DVec2::new(left, bottom), max: DVec2::new(right, top) };
        let size = edges.size();
        Self::orthographic(Fov::Vertical(size.y), range)
            .with_shift(edges.center() / size)
            .with_aspect(size.x / size.y)
    }

    #[inline]
    fn new(projection: Projection, range: impl RangeBounds<f64>) -> Self {
        let end = |bound: Bound<&f64>| match bound {
            Bound::Included(&value) | Bound::Excluded(&value) => Some(value),
            Bound::Unbounded => None,
        };
        let near = end(range.start_bound()).unwrap_or(DEFAULT_NEAR);
        let far = end(range.end_bound()).filter(|&far| far != f64::INFINITY);
        Self {
            projection,
            near,
            far,
            shift: DVec2::ZERO,
            aspect: None,
            pixel_aspect: 1.0,
            focus: DEFAULT_FOCUS,
            distortion: None,
        }
    }

    /// With the picture slid right and up, in picture widths and heights.
    #[must_use]
    pub fn with_shift(self, shift: impl Into<DVec2>) -> Self {
        Self { shift: shift.into(), ..self }
    }

    /// With a fixed width over height, letterboxed into any viewport.
    #[must_use]
    pub fn with_aspect(self, aspect: f64) -> Self {
        Self { aspect: Some(aspect), ..self }
    }

    /// With its subject this far ahead.
    #[must_use]
    pub fn with_focus(self, focus: f64) -> Self {
        Self { focus, ..self }
    }

    /// With a real lens's distortion.
    #[must_use]
    pub fn with_distortion(self, distortion: Distortion) -> Self {
        Self { distortion: Some(distortion), ..self }
    }

    /// The distortion, if the projection heeds it.
    #[inline]
    pub(crate) fn active_distortion(&self) -> Option<&Distortion> {
        self.distortion.as_ref().filter(|_| matches!(self.projection, Projection::Perspective(_)))
    }

    /// With everything looking `factor` times as large. A factor that is not above zero is ignored.
    #[must_use]
    pub fn zoomed(self, factor: f64) -> Self {
        if !(factor > 0.0 && factor.is_finite()) || factor == 1.0 {
            return self;
        }
        let narrow = |fov: Fov| fov.map(|angle| drawable_angle(span_of(angle) / factor));
        let projection = match self.projection {
            Projection::Perspective(fov) => Projection::Perspective(narrow(fov)),
            Projection::Orthographic(size) => Projection::Orthographic(
                size.map(|length| (length / factor).clamp(SMALLEST, FURTHEST)),
            ),
            Projection::Flattened { fov, amount } => {
                Projection::Flattened { fov: narrow(fov), amount }
            }
        };
        Self { projection, ..self }
    }

    /// How far it is from perspective, 0, to orthographic, 1.
    #[inline]
    pub fn flatness(&self) -> f64 {
        match self.projection {
            Projection::Perspective(_) => 0.0,
            Projection::Orthographic(_) => 1.0,
            Projection::Flattened { amount, .. } => amount.or_zero(),
        }
    }

    /// The lens with this [`flatness`](Lens::flatness) that shows the same picture at `focus`.
    ///
    /// The camera need not move, so easing `amount` from 0 to 1 passes smoothly from perspective to
    /// orthographic. Clip planes that the new kind of lens cannot have are replaced.
    #[must_use]
    pub fn flattened(self, amount: f64) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        if amount == self.flatness() || amount.is_nan() {
            return self;
        }
        let fov = match self.projection {
            Projection::Perspective(fov) | Projection::Flattened { fov, .. } => fov,
            Projection::Orthographic(size) => {
                size.map(|length| drawable_angle(length / self.focus))
            }
        };
        let (projection, near) = if amount == 1.0 {
            (Projection::Orthographic(fov.map(|angle| span_of(angle) * self.focus)), self.near)
        } else {
            let near = if self.near > 0.0 { self.near } else { self.focus / DEPTH_PER_FOCUS };
            (
                if amount == 0.0 {
                    Projection::Perspective(fov)
                } else {
                    Projection::Flattened { fov, amount }
                },
                near,
            )
        };
        let far = self.far.or((amount > 0.0).then_some(near + self.focus * DEPTH_PER_FOCUS));
        Self { projection, near, far, ..self }
    }

    /// The picture's width and height in world units, at a distance ahead.
    #[inline]
    pub fn size_at(&self, distance: f64, viewport: Viewport) -> DVec2 {
        (2.0 * Optics::new(self, viewport).half_size(distance)).or_zero()
    }

    /// The horizontal and vertical field of view in radians, as if unshifted; zero if orthographic.
    pub fn angles(&self, viewport: Viewport) -> DVec2 {
        let optics = Optics::new(self, viewport);
        (2.0 * optics.half * optics.w_slope).or_zero().map(angle_of)
    }

    /// Its field of view restated for each axis, in the order of [`Fov`]: all give the same picture.
    pub fn fov_on_each_axis(&self, viewport: Viewport) -> [Fov; 5] {
        let size = (2.0 * Optics::new(self, viewport).half).or_zero();
        let spans = [
            Fov::Vertical(size.y),
            Fov::Horizontal(size.x),
            Fov::Diagonal(size.length()),
            Fov::Shorter(size.min_element()),
            Fov::Contain(size.x, size.y),
        ];
        let is_orthographic = matches!(self.projection, Projection::Orthographic(_));
        spans.map(|fov| if is_orthographic { fov } else { fov.map(angle_of) })
    }

    /// The pixels that the picture covers: the viewport, less the bars that a fixed aspect leaves.
    #[inline(always)]
    pub fn picture(&self, viewport: Viewport) -> Rect {
        let whole = viewport.rect();
        self.aspect.map_or(whole, |aspect| {
            let room = whole.size();
            let size = room.min(DVec2::new(room.y * aspect, room.x / aspect));
            Rect::centered(whole.center(), size.or_zero() / 2.0)
        })
    }
}

/// The angle of a span, or the nearest that can be drawn.
fn drawable_angle(span: f64) -> f64 {
    angle_of(span.clamp(2.0 * SMALLEST, WIDEST_SPAN))
}

/// Close enough for a world in metres, and far enough for a 24-bit depth buffer.
const DEFAULT_NEAR: f64 = 0.1;
/// Zooming out stops here, a hair short of 180°.
const WIDEST_SPAN: f64 = 1e9;
const DEFAULT_FOCUS: f64 = 10.0;
/// Where a clip plane has to be made up, it is this many times nearer or further than the subject.
const DEPTH_PER_FOCUS: f64 = 1000.0;

impl Default for Lens {
    /// 60° vertical, from 0.1 without end.
    #[inline]
    fn default() -> Self {
        Self::perspective(Fov::Vertical(60_f64.to_radians()), ..)
    }
}
