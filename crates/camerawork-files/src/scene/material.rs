use camerawork::glam::{Vec3, Vec4};

/// How a surface looks. The default is plain white, lit, opaque and one-sided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear RGBA, which multiplies the texture and the vertex colours.
    pub base_color: Vec4,
    /// Sampled at [`Mesh::uvs`](crate::Mesh::uvs).
    pub base_color_texture: Option<Texture>,
    /// The linear RGB light that it gives off, which multiplies the emissive texture.
    pub emissive: Vec3,
    /// Sampled at [`Mesh::emissive_uvs`](crate::Mesh::emissive_uvs).
    pub emissive_texture: Option<Texture>,
    /// What the base colour's alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn too.
    pub double_sided: bool,
    /// Whether the base colour is shown as it is, with no lighting.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_color: Vec4::ONE,
            base_color_texture: None,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Alpha {
    /// It is ignored.
    #[default]
    Opaque,
    /// The surface is opaque where alpha is at least this much, and absent elsewhere.
    Mask(f32),
    /// The surface is blended over what is behind it.
    Blend,
}

/// An image and the way to sample it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texture {
    /// The index into [`Scene::images`](crate::Scene::images).
    pub image: usize,
    /// How to sample it.
    pub sampler: Sampler,
}

/// How a texture is filtered and repeated. The default is trilinear and repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// The filter when a texel is larger than a pixel.
    pub magnify: Filter,
    /// The filter when a texel is smaller than a pixel.
    pub minify: Filter,
    /// The filter between mipmaps, or `None` when only the full-size image is to be used.
    pub mipmap: Option<Filter>,
    /// What lies past the edges, across and down.
    pub wrap: [TextureWrap; 2],
}

impl Default for Sampler {
    fn default() -> Self {
        let linear = Filter::Linear;
        Self {
            magnify: linear,
            minify: linear,
            mipmap: Some(linear),
            wrap: [TextureWrap::Repeat; 2],
        }
    }
}

/// How neighbouring texels are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest is taken.
    Nearest,
    /// They are interpolated.
    Linear,
}

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureWrap {
    /// The same image again.
    Repeat,
    /// The image, flipped each time.
    Mirror,
    /// The colour at the edge.
    Clamp,
}

/// A decoded picture.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, sRGB with straight alpha, in rows from the top.
    pub rgba: Vec<u8>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}
