//! Materials, and the images of those that are drawn.

use std::collections::BTreeMap;

use camerawork::glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{self, MagFilter, MinFilter, WrappingMode};
use serde::Deserialize;

use super::Reader;
use super::json::{Int, known};
use crate::error::invalid;
use crate::{Alpha, Cause, Filter, Material, Sampler, Scene, Texture, TextureWrap};

/// How much of what is behind it clear glass shows. There is no refraction, so it must keep some
/// colour of its own to be seen at all.
const GLASS_CLARITY: f32 = 0.7;

/// A material whose textures are still to be loaded.
#[derive(Default, Deserialize)]
#[serde(from = "gltf::json::Material")]
pub struct Surface {
    material: Material,
    /// For the base colour and for emission.
    pub textures: [Option<TextureUse>; 2],
}

/// A texture, and how it is laid on a mesh.
#[derive(Clone, Copy)]
pub struct TextureUse {
    texture: Int,
    /// Which `TEXCOORD_n`.
    pub set: u32,
    pub transform: Option<Affine2>,
}

impl From<texture::Info> for TextureUse {
    fn from(info: texture::Info) -> Self {
        let transform = info.extensions.and_then(|extensions| extensions.texture_transform);
        Self {
            texture: info.index.into(),
            set: transform.as_ref().and_then(|it| it.tex_coord).unwrap_or(info.tex_coord),
            // The turn is counter-clockwise on the picture, where v runs down.
            transform: transform.map(|it| {
                let (scale, offset) = (it.scale.0.into(), it.offset.0.into());
                Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset)
            }),
        }
    }
}

impl From<gltf::json::Material> for Surface {
    fn from(written: gltf::json::Material) -> Self {
        let (usual, extensions) =
            (written.pbr_metallic_roughness, written.extensions.unwrap_or_default());
        let (color, texture) = match extensions.pbr_specular_glossiness {
            Some(older) => (older.diffuse_factor.0, older.diffuse_texture),
            None => (usual.base_color_factor.0, usual.base_color_texture),
        };
        let mut base_color = Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE);
        let cutoff = written.alpha_cutoff.unwrap_or_default().0.clamp(0.0, f32::MAX);
        let mut alpha = match known(written.alpha_mode) {
            Some(AlphaMode::Mask) => Alpha::Mask(cutoff),
            Some(AlphaMode::Blend) => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        let transmission = extensions.transmission.map_or(0.0, |it| it.transmission_factor.0);
        if transmission > 0.0 && alpha == Alpha::Opaque {
            (alpha, base_color.w) = (Alpha::Blend, 1.0 - GLASS_CLARITY * transmission.min(1.0));
        }
        let unlit = extensions.unlit.is_some();
        let strength = extensions.emissive_strength.map_or(1.0, |it| it.emissive_strength.0);
        let strength = if unlit { 0.0 } else { strength.clamp(0.0, f32::MAX) };
        let emissive =
            Vec3::from(written.emissive_factor.0).clamp(Vec3::ZERO, Vec3::ONE) * strength;
        let double_sided = written.double_sided;
        Self {
            material: Material {
                base_color,
                emissive,
                alpha,
                double_sided,
                unlit,
                ..Material::default()
            },
            textures: [texture, written.emissive_texture].map(|info| info.map(TextureUse::from)),
        }
    }
}

impl Surface {
    fn with(&self, [base_color_texture, emissive_texture]: [Option<Texture>; 2]) -> Material {
        // Without the texture that says where it glows, it would glow all over.
        let glows = self.textures[1].is_some() == emissive_texture.is_some();
        let emissive = if glows { self.material.emissive } else { Vec3::ZERO };
        Material { base_color_texture, emissive, emissive_texture, ..self.material }
    }
}

fn sampler(written: &texture::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let (minify, mipmap) = match written.min_filter.and_then(known) {
        Some(MinFilter::Nearest) => (Nearest, None),
        Some(MinFilter::Linear) => (Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
    };
    let is_blocky = written.mag_filter.and_then(known) == Some(MagFilter::Nearest);
    let wrap = [written.wrap_s, written.wrap_t].map(|mode| match known(mode) {
        Some(WrappingMode::ClampToEdge) => TextureWrap::Clamp,
        Some(WrappingMode::MirroredRepeat) => TextureWrap::Mirror,
        Some(WrappingMode::Repeat) | None => TextureWrap::Repeat,
    });
    Sampler { magnify: if is_blocky { Nearest } else { Linear }, minify, mipmap, wrap }
}

impl Reader<'_> {
    /// Adds the file's materials and a default one, with the images that the scene's meshes need.
    pub fn add_materials(&self, scene: &mut Scene) -> Result<(), Cause> {
        let plain = Surface::default();
        let materials = self.document.materials.iter().enumerate().map(|(index, surface)| {
            self.or_warn(format_args!("material {index}"), surface.get()).unwrap_or(&plain)
        });
        let materials: Vec<&Surface> = materials.collect();
        let mut is_drawn = vec![false; materials.len() + 1];
        scene.meshes.iter().for_each(|mesh| is_drawn[mesh.material] = true);
        let textures = materials.iter().zip(is_drawn).map(|(material, is_drawn)| {
            material.textures.map(|used| {
                let index = used.filter(|_| is_drawn && !self.options.skip_images)?.texture;
                self.or_warn(format_args!("texture {index}"), self.texture(index))
            })
        });
        let textures: Vec<[Option<Texture>; 2]> = textures.collect();

        // Each of the file's images that is needed, and then where it is in the scene.
        let mut places: BTreeMap<usize, Option<usize>> =
            textures.iter().flatten().flatten().map(|texture| (texture.image, None)).collect();
        let encoded = places.keys().map(|&index| self.encoded_image(Int(index as u32))).collect();
        for ((index, place), image) in places.iter_mut().zip(self.decode_all(encoded)?) {
            if let Some(image) = self.or_warn(format_args!("image {index}"), image) {
                *place = Some(scene.images.len());
                scene.images.push(image);
            }
        }

        let placed = |texture: Texture| Some(Texture { image: places[&texture.image]?, ..texture });
        for (material, textures) in materials.iter().zip(textures) {
            scene.materials.push(material.with(textures.map(|texture| placed(texture?))));
        }
        scene.materials.push(Material::default());
        Ok(())
    }

    /// A texture whose `image` is still the file's own index.
    fn texture(&self, index: Int) -> Result<Texture, Cause> {
        let texture = index.of("texture", &self.document.textures)?.get()?;
        // The `gltf` crate's way to say that there is no source.
        let usual = Some(texture.source.value()).filter(|&source| source != u32::MAX as usize);
        let webp = || {
            let source = &texture.extensions.as_ref()?.others.get("EXT_texture_webp")?["source"];
            Some(Int::deserialize(source).ok()?.index())
        };
        let image = usual.or_else(webp).ok_or(invalid!("it has no PNG, JPEG or WebP image"))?;
        let sampler = match texture.sampler {
            Some(index) => sampler(Int::from(index).of("sampler", &self.document.samplers)?.get()?),
            None => Sampler::default(),
        };
        Ok(Texture { image, sampler })
    }
}
