//! Pictures of any size, drawn in tiles and handed over a band at a time.

use anyhow::Result;
use camerawork::{Divider, Viewport};
use image::{GenericImage, Rgba, RgbaImage};

use super::{Renderer, Sight, Target};
use crate::stage::{Lines, Stage};

impl Renderer {
    /// Draws a picture in tiles of at most `tile`, and passes on each row of them from the top.
    ///
    /// The picture may be far larger than a texture can be, and only one band is ever in memory.
    pub fn draw_bands(
        &mut self,
        [width, height]: [u32; 2],
        tile: [u32; 2],
        stage: &mut Stage,
        sights: &[Sight],
        lines: &Lines,
        mut take: impl FnMut(&RgbaImage) -> Result<()>,
    ) -> Result<()> {
        let tile = [tile[0].min(width), tile[1].min(height)];
        let target = Target::new(&self.gpu, tile)?;
        for y in (0..height).step_by(tile[1] as usize) {
            let mut band =
                RgbaImage::from_pixel(width, tile[1].min(height - y), Rgba([0, 0, 0, 255]));
            for x in (0..width).step_by(tile[0] as usize) {
                let part = Viewport::new(tile[0].min(width - x), band.height()).at(x, y);
                let sights: Vec<_> = sights.iter().filter_map(|sight| sight.tile(part)).collect();
                if !sights.is_empty() {
                    self.draw(&target, stage, &sights, lines)?;
                    let drawn = target.read(&self.gpu)?;
                    let drawn = image::imageops::crop_imm(&drawn, 0, 0, part.width, part.height);
                    band.copy_from(&*drawn, x, 0)?;
                }
            }
            take(&band)?;
        }
        Ok(())
    }
}

impl Sight {
    /// It keeps the whole view's shadows, so they match from tile to tile and are drawn once.
    fn tile(&self, part: Viewport) -> Option<Self> {
        let view = self.view.tile(part)?;
        let is_own = self.frustum == self.view.frustum();
        let frustum = if is_own { view.frustum() } else { self.frustum };
        let divider = self.divider.map(|it| Divider { center: it.center - part.rect().min, ..it });
        Some(Self { view, frustum, divider, ..*self })
    }
}
