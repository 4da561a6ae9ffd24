use glam::DVec2;

use crate::geometry::{OrZero, Rect};

/// The part of a window or texture that a camera draws to, in physical pixels from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Viewport {
    /// The distance from the window's left edge.
    pub x: u32,
    /// The distance from the window's top edge.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// Physical pixels to a logical one: 2 on a typical high-density screen.
    pub scale_factor: f64,
}

impl Viewport {
    /// A whole window of this size.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { x: 0, y: 0, width, height, scale_factor: 1.0 }
    }

    /// The same size, with its top-left corner at this pixel of the window.
    #[must_use]
    pub const fn at(self, x: u32, y: u32) -> Self {
        Self { x, y, ..self }
    }

    /// The same pixels, on a screen with this many physical pixels to a logical one.
    #[must_use]
    pub const fn with_scale_factor(self, scale_factor: f64) -> Self {
        Self { scale_factor, ..self }
    }

    /// A part of this viewport, given in fractions of it from the top left.
    ///
    /// Parts that share an edge get neither a gap nor an overlap, at any size.
    #[must_use]
    pub fn part(self, fractions: Rect) -> Self {
        let pixel = |fraction: DVec2| {
            self.rect().at(fraction.clamp(DVec2::ZERO, DVec2::ONE)).round().as_uvec2()
        };
        let (min, max) = (pixel(fractions.min), pixel(fractions.max));
        let size = max.saturating_sub(min);
        Self { x: min.x, y: min.y, width: size.x, height: size.y, ..self }
    }

    /// The physical pixel at a logical position, such as many toolkits report for the cursor.
    pub fn physical(&self, logical: impl Into<DVec2>) -> DVec2 {
        (logical.into() * self.scale_factor).or_zero()
    }

    /// The pixels that it covers.
    #[inline]
    pub fn rect(&self) -> Rect {
        let min = DVec2::new(self.x.into(), self.y.into());
        Rect { min, max: min + DVec2::new(self.width.into(), self.height.into()) }
    }

    /// Whether it has no pixels, as when a window is minimised.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Width over height; 1 when it is empty.
    #[inline]
    pub fn aspect(&self) -> f64 {
        if self.is_empty() { 1.0 } else { f64::from(self.width) / f64::from(self.height) }
    }
}
