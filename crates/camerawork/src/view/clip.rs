/// A graphics API's clip space: what its projection matrix has to produce.
///
/// Under each of them the picture comes out upright with the API's default viewport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clip {
    /// Depth runs from -1 to 1, not from 0 to 1.
    pub signed_depth: bool,
    /// +Y points down the picture.
    pub y_down: bool,
    /// The near plane has the greatest depth.
    pub reversed_depth: bool,
}

impl Clip {
    /// wgpu and WebGPU: +Y up, depth from 0 to 1. Also OpenGL after `glClipControl` sets 0 to 1.
    pub const WGPU: Self = Self { signed_depth: false, y_down: false, reversed_depth: false };
    /// Direct3D, which is the same as wgpu.
    pub const DIRECT3D: Self = Self::WGPU;
    /// Metal, which is the same as wgpu.
    pub const METAL: Self = Self::WGPU;
    /// Vulkan: +Y down, depth from 0 to 1.
    pub const VULKAN: Self = Self { y_down: true, ..Self::WGPU };
    /// OpenGL and WebGL: +Y up, depth from -1 to 1.
    pub const OPENGL: Self = Self { signed_depth: true, ..Self::WGPU };

    /// With reversed depth, which makes a floating-point depth buffer precise at any distance.
    ///
    /// Clear the depth buffer to 0 and keep the greater depth.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { reversed_depth: true, ..self }
    }

    /// With the picture upside down, which also swaps the front face of triangles.
    ///
    /// It is for drawing into a texture under OpenGL so that the first row is the top one.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { y_down: !self.y_down, ..self }
    }

    /// The depth of the near plane and that of the far plane.
    #[inline]
    pub const fn depth_range(self) -> (f64, f64) {
        let least = if self.signed_depth { -1.0 } else { 0.0 };
        if self.reversed_depth { (1.0, least) } else { (least, 1.0) }
    }

    /// The depth that a value from the depth buffer stands for. Only OpenGL's differ.
    pub const fn depth_from_buffer(self, stored: f64) -> f64 {
        let stored = if stored.is_nan() { 0.0 } else { stored };
        if self.signed_depth { 2.0 * stored - 1.0 } else { stored }
    }

    /// The clip-space y of the picture's top edge.
    #[inline]
    pub(crate) const fn top(self) -> f64 {
        if self.y_down { -1.0 } else { 1.0 }
    }
}
