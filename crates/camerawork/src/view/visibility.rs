//! What culling needs from a view, beyond its frustum.

use glam::DVec2;

use super::View;
use crate::cull::{Detail, Frustum};
use crate::geometry::Rect;

impl View {
    /// How large things look: for levels of detail, and for [`Frustum::larger_than`].
    #[inline]
    pub fn detail(&self) -> Detail {
        let pixel_size = 2.0 * self.optics.half.y / self.picture.size().y;
        Detail::new(
            self.camera.pose.position,
            pixel_size * self.optics.w_offset,
            pixel_size * self.optics.w_slope,
        )
    }

    /// The volume that shows in a rectangle of pixels, for selecting by a drag.
    ///
    /// What lies off the picture is left out. Give it to [`BoxIndex::select`] or
    /// [`Frustum::sees_exactly`], or to [`Frustum::contains`] for objects that are wholly inside.
    ///
    /// [`BoxIndex::select`]: crate::BoxIndex::select
    pub fn frustum_through(&self, pixels: Rect) -> Frustum {
        let places = Rect::new(self.place(pixels.min), self.place(pixels.max));
        let shown = Rect { min: places.min.max(DVec2::NEG_ONE), max: places.max.min(DVec2::ONE) };
        self.frustum_of(&self.optics.part(self.straightened_rect(shown)))
    }
}
