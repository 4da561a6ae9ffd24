//! A camera as glTF has it: a place in the hierarchy, and a lens of up to four numbers.

use camerawork::glam::{DAffine3, DVec3};
use camerawork::{Camera, Fov, Lens, Pose, Projection, ViewError, Viewport};
use serde::{Deserialize, Serialize};

use super::{Anchor, Curve};

/// One of the numbers of a glTF lens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum LensNumber {
    Yfov,
    AspectRatio,
    Xmag,
    Ymag,
    Znear,
    Zfar,
}

impl LensNumber {
    pub const ALL: [Self; 6] =
        [Self::Yfov, Self::AspectRatio, Self::Xmag, Self::Ymag, Self::Znear, Self::Zfar];

    pub fn name(self) -> &'static str {
        ["yfov", "aspectRatio", "xmag", "ymag", "znear", "zfar"][self as usize]
    }
}

/// The numbers that a glTF lens has, in the order of [`LensNumber::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LensNumbers(pub [Option<f64>; 6]);

impl LensNumbers {
    /// The numbers of a lens. Where glTF cannot leave its aspect open, it gets the viewport's.
    pub fn of(lens: &Lens, viewport: Viewport) -> Self {
        let size = lens.size_at(lens.focus, viewport);
        let (near, far) = (Some(lens.near), lens.far);
        let shape = lens.aspect.map(|aspect| aspect * lens.pixel_aspect);
        Self(match lens.projection {
            Projection::Orthographic(_) => {
                [None, None, Some(size.x / 2.0), Some(size.y / 2.0), near, far]
            }
            Projection::Perspective(Fov::Vertical(angle)) => {
                [Some(angle), shape, None, None, near, far]
            }
            _ => [Some(lens.angles(viewport).y), Some(size.x / size.y), None, None, near, far],
        })
    }

    /// glTF's name for the kind of lens.
    pub fn kind(&self) -> &'static str {
        if self.0[LensNumber::Yfov as usize].is_some() { "perspective" } else { "orthographic" }
    }

    /// `lens`, with this field of view and aspect, if they can be drawn.
    pub fn with_size(&self, lens: Lens) -> Result<Lens, ViewError> {
        let [yfov, shape, xmag, ymag, ..] = self.0;
        let (projection, shape) = if let Some(angle) = yfov {
            // Some exporters write an aspect of zero for an open one.
            (Projection::Perspective(Fov::Vertical(angle)), shape.filter(|&shape| shape > 0.0))
        } else {
            let [half_width, half_height] = [xmag, ymag].map(Option::unwrap_or_default);
            let size = Fov::Vertical(2.0 * half_height);
            (Projection::Orthographic(size), Some(half_width / half_height))
        };
        let aspect = shape.map(|shape| shape / lens.pixel_aspect);
        let sized = Lens { projection, aspect, ..lens };
        check(Lens { near: 1.0, far: Some(2.0), ..sized }).map(|()| sized)
    }

    /// `lens`, with these clip planes, if they can be drawn.
    pub fn with_planes(&self, lens: Lens) -> Result<Lens, ViewError> {
        let [.., near, far] = self.0;
        let far = far.filter(|&far| far != f64::INFINITY);
        let clipped = Lens { near: near.unwrap_or_default(), far, ..lens };
        check(clipped).map(|()| clipped)
    }

    /// `lens`, with all of these numbers.
    pub fn with_all(&self, lens: Lens) -> Result<Lens, ViewError> {
        self.with_planes(self.with_size(lens)?)
    }
}

/// Distortion is left out: none of these numbers changes it.
fn check(lens: Lens) -> Result<(), ViewError> {
    Camera::new(Pose::default(), Lens { distortion: None, ..lens }).check()
}

/// What moves one camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub place: Anchor,
    /// At rest.
    pub lens: Lens,
    pub curves: Vec<(LensNumber, Curve)>,
}

impl Motion {
    /// The camera at a time or at rest, given where its place is then. Scale plays no part.
    ///
    /// It is `None` while that place is too far out for a camera.
    pub fn camera(&self, world_from_node: &DAffine3, time: Option<f64>) -> Option<Camera> {
        let axes = world_from_node.matrix3;
        let (up, forward) = (axes.y_axis.normalize_or_zero(), -axes.z_axis.normalize_or_zero());
        let turned = Pose::from_axes(DVec3::ZERO, forward.cross(up), up, forward);
        let pose = Pose { position: world_from_node.translation, ..turned };
        let time = time.filter(|_| !self.curves.is_empty());
        let lens = time.map_or(self.lens, |time| self.lens_at(time));
        (axes.is_finite() && pose.is_usable()).then_some(Camera { pose, lens })
    }

    /// While a curve overshoots to a size or to planes that cannot be drawn, those are as at rest.
    fn lens_at(&self, time: f64) -> Lens {
        // A lens with curves is from `LensNumbers`, so the viewport plays no part.
        let mut numbers = LensNumbers::of(&self.lens, Viewport::new(1, 1));
        for (which, curve) in &self.curves {
            numbers.0[*which as usize] = Some(curve.at(time).x);
        }
        let lens = numbers.with_size(self.lens).unwrap_or(self.lens);
        numbers.with_planes(lens).unwrap_or(lens)
    }
}
