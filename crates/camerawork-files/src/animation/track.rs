//! A camera as glTF has it: a place in the hierarchy, and a lens of up to four numbers.

use std::f64::consts::PI;

use camerawork::glam::DAffine3;
use camerawork::{Camera, Fov, Lens, Pose, Projection, Viewport};
use serde::{Deserialize, Serialize};

use super::{Anchor, Curve};

/// One of the numbers of a glTF lens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Setting {
    Yfov,
    AspectRatio,
    Xmag,
    Ymag,
    Znear,
    Zfar,
}

impl Setting {
    pub const ALL: [Self; 6] =
        [Self::Yfov, Self::AspectRatio, Self::Xmag, Self::Ymag, Self::Znear, Self::Zfar];

    pub fn name(self) -> &'static str {
        ["yfov", "aspectRatio", "xmag", "ymag", "znear", "zfar"][self as usize]
    }
}

/// The numbers that a glTF lens has, in the order of [`Setting::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings(pub [Option<f64>; 6]);

impl Settings {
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
        if self.0[Setting::Yfov as usize].is_some() { "perspective" } else { "orthographic" }
    }

    /// `lens`, with this field of view and aspect, if they can be drawn.
    pub fn with_size(&self, lens: Lens) -> Option<Lens> {
        let is_size = |size: &f64| size.is_normal() && *size > 0.0;
        let [yfov, shape, xmag, ymag, ..] = self.0;
        let (projection, shape) = if let Some(angle) = yfov {
            let angle = Some(angle).filter(|angle| is_size(angle) && *angle < PI)?;
            (Projection::Perspective(Fov::Vertical(angle)), shape.filter(is_size))
        } else {
            let (half_width, half_height) = (xmag.filter(is_size)?, ymag.filter(is_size)?);
            let size = Fov::Vertical(2.0 * half_height);
            (Projection::Orthographic(size), Some(half_width / half_height))
        };
        Some(Lens { projection, aspect: shape.map(|shape| shape / lens.pixel_aspect), ..lens })
    }

    /// `lens`, with these clip planes, if they can be drawn.
    pub fn with_planes(&self, lens: Lens) -> Option<Lens> {
        let [yfov, .., near, far] = self.0;
        let near = near.filter(|near| near.is_finite() && (*near > 0.0 || yfov.is_none()))?;
        let far = far.filter(|&far| far != f64::INFINITY);
        far.map_or(yfov.is_some(), |far| far > near).then_some(Lens { near, far, ..lens })
    }
}

/// What moves one camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Track {
    pub place: Anchor,
    /// At rest.
    pub lens: Lens,
    pub curves: Vec<(Setting, Curve)>,
}

impl Track {
    /// The camera at a time or at rest, given where its place is then. Scale plays no part.
    pub fn camera(&self, world_from_node: &DAffine3, time: Option<f64>) -> Camera {
        let axes = world_from_node.matrix3;
        let (up, forward) = (axes.y_axis.normalize_or_zero(), -axes.z_axis.normalize_or_zero());
        let pose = Pose::from_axes(world_from_node.translation, forward.cross(up), up, forward);
        let time = time.filter(|_| !self.curves.is_empty());
        Camera::new(pose, time.map_or(self.lens, |time| self.lens_at(time)))
    }

    /// While a curve overshoots to a size or to planes that cannot be drawn, those are as at rest.
    fn lens_at(&self, time: f64) -> Lens {
        // A lens with curves is from `Settings`, so the viewport plays no part.
        let mut settings = Settings::of(&self.lens, Viewport::new(1, 1));
        for (setting, curve) in &self.curves {
            settings.0[*setting as usize] = Some(curve.at(time).x);
        }
        let lens = settings.with_size(self.lens).unwrap_or(self.lens);
        settings.with_planes(lens).unwrap_or(lens)
    }
}
