//! Drawing a picture in parts.

use super::View;
use crate::camera::{Fov, Lens, Projection, Viewport, angle_of};
use crate::geometry::Rect;

impl View {
    /// The view for a target that holds just these pixels of the window; `None` if it shows in none.
    ///
    /// Depths and the size of a pixel stay the same, so tiles meet with no seam. Where `part` reaches
    /// past the picture, as with a split screen or a letterbox, the new picture covers less than the
    /// target.
    pub fn tile(&self, part: Viewport) -> Option<Self> {
        let pixels = Rect {
            min: self.picture.min.round().max(part.rect().min),
            max: self.picture.max.round().min(part.rect().max),
        };
        let (corner, size) = ((pixels.min - part.rect().min).as_uvec2(), pixels.size().as_uvec2());
        let viewport =
            Viewport { width: size.x, height: size.y, ..self.viewport }.at(corner.x, corner.y);
        let optics = self.optics.part(Rect::new(self.place(pixels.min), self.place(pixels.max)));

        let size = 2.0 * optics.half;
        let fov = Fov::Vertical(angle_of(size.y));
        let projection = match self.camera.lens.projection {
            Projection::Perspective(_) => Projection::Perspective(fov),
            Projection::Orthographic(_) => Projection::Orthographic(Fov::Vertical(size.y)),
            Projection::Flattened { amount, .. } => Projection::Flattened { fov, amount },
        };
        let mut camera = self.camera;
        camera.lens = Lens { projection, shift: optics.center / size, aspect: None, ..camera.lens };
        (!viewport.is_empty()).then_some(Self {
            camera,
            viewport,
            picture: viewport.rect(),
            optics,
            ..*self
        })
    }

    /// Covers the picture with tiles of at most this size: each one's pixels, and its view.
    ///
    /// They come in rows from the top left, so an image can be written out a band at a time. The
    /// bars beside a letterboxed picture get no tiles.
    pub fn tiles(&self, width: u32, height: u32) -> impl Iterator<Item = (Viewport, Self)> + use<> {
        let (whole, width, height) = (*self, width.max(1), height.max(1));
        let (min, max) = (self.picture.min.round().as_uvec2(), self.picture.max.round().as_uvec2());
        let bottom = if min.x < max.x { max.y } else { min.y };
        (min.y..bottom).step_by(height as usize).flat_map(move |y| {
            (min.x..max.x).step_by(width as usize).filter_map(move |x| {
                let (width, height) = (width.min(max.x - x), height.min(max.y - y));
                let part = Viewport { x, y, width, height, ..whole.viewport };
                Some((part, whole.tile(part)?))
            })
        })
    }
}
