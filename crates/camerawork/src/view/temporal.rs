//! Sub-pixel jitter, for temporal antialiasing and upscaling.

use glam::DVec2;

use super::View;

impl View {
    /// With the matrices drawing everything this many pixels right and down, instead of any before.
    ///
    /// Picking and culling do not change. An offset that is NaN, or larger than the picture,
    /// counts as none.
    #[inline]
    #[must_use]
    pub fn jittered(mut self, pixels: impl Into<DVec2>) -> Self {
        let pixels = pixels.into();
        let is_usable = pixels.abs().cmple(self.picture.size()).all();
        self.jitter = if is_usable { pixels * self.pixel_step() } else { DVec2::ZERO };
        self
    }

    /// How many pixels right and down the matrices draw things from where they project.
    #[inline]
    pub fn jitter(&self) -> DVec2 {
        self.jitter / self.pixel_step()
    }

    /// What one pixel right and one down cover, where w is 1.
    #[inline]
    fn pixel_step(&self) -> DVec2 {
        self.optics.half * DVec2::new(2.0, -2.0) / self.picture.size()
    }
}

/// The offset for [`View::jittered`] in a frame, within half a pixel, repeating every `period`.
///
/// It is the Halton sequence in bases 2 and 3, so any run of frames covers the pixel evenly. A
/// period of 8 suits antialiasing; an upscaler wants that times the square of its ratio.
pub fn halton_jitter(frame: u64, period: u32) -> DVec2 {
    // The sequence's first point is the pixel's corner, which would pull the mean off centre.
    let index = frame % u64::from(period.max(1)) + 1;
    let mirrored_digits = |base: u64| {
        let (mut rest, mut weight, mut sum) = (index, 1.0, 0.0);
        while rest > 0 {
            weight /= base as f64;
            sum += weight * (rest % base) as f64;
            rest /= base;
        }
        sum
    };
    DVec2::new(mirrored_digits(2), mirrored_digits(3)) - 0.5
}
