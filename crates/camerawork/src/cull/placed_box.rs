use glam::{Affine3, Affine3A, DAffine3};

use crate::geometry::{Aabb, DAabb};

/// An object's own bounding box, and the transform that places it in the world.
///
/// It fits a turned object more tightly than an [`Aabb`] around it. The transform may scale, shear
/// and mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct PlacedBox {
    /// The box, in the object's own space.
    pub aabb: Aabb,
    /// From the object's space to the world.
    pub world_from_local: Affine3,
}

impl PlacedBox {
    /// `aabb`, placed by `world_from_local`.
    #[inline]
    pub fn new(aabb: Aabb, world_from_local: impl Into<Affine3A>) -> Self {
        Self { aabb, world_from_local: world_from_local.into().into() }
    }

    #[inline]
    pub(super) fn in_f64(&self) -> (DAabb, DAffine3) {
        let columns = self.world_from_local.to_cols_array().map(f64::from);
        (self.aabb.into(), DAffine3::from_cols_array(&columns))
    }
}

impl From<Aabb> for PlacedBox {
    fn from(aabb: Aabb) -> Self {
        Self { aabb, world_from_local: Affine3::IDENTITY }
    }
}
