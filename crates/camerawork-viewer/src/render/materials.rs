//! Materials and their textures on the GPU.

use std::borrow::Cow;
use std::collections::HashMap;

use camerawork_files::{Alpha, Filter, Image, Material, Sampler, Texture, TextureWrap};
use wgpu::BindingResource;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use super::gpu::{Gpu, texture_descriptor};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// Uploads materials, and each image and sampler that they use once.
pub(super) struct MaterialUploader<'a> {
    gpu: &'a Gpu,
    layout: &'a wgpu::BindGroupLayout,
    images: &'a [Image],
    halver: Option<TextureBlitter>,
    textures: HashMap<Option<usize>, wgpu::TextureView>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
}

impl<'a> MaterialUploader<'a> {
    pub fn new(gpu: &'a Gpu, layout: &'a wgpu::BindGroupLayout, images: &'a [Image]) -> Self {
        Self {
            gpu,
            layout,
            images,
            halver: None,
            textures: HashMap::new(),
            samplers: HashMap::new(),
        }
    }

    pub fn upload(&mut self, material: &Material) -> wgpu::BindGroup {
        let cutoff = if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 };
        let factors = [material.base_color, material.emissive.extend(cutoff)];
        let factors = self.gpu.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(&factors));
        let base = self.texture(material.base_color_texture);
        let emissive = self.texture(material.emissive_texture);
        let resources = [
            factors.as_entire_binding(),
            BindingResource::TextureView(&base.0),
            BindingResource::Sampler(&base.1),
            BindingResource::TextureView(&emissive.0),
            BindingResource::Sampler(&emissive.1),
        ];
        self.gpu.bind_group(self.layout, &resources)
    }

    fn texture(&mut self, texture: Option<Texture>) -> (wgpu::TextureView, wgpu::Sampler) {
        let index = texture.map(|texture| texture.image);
        if !self.textures.contains_key(&index) {
            let white = Image { width: 1, height: 1, rgba: vec![255; 4] };
            let image = index.and_then(|index| self.images.get(index)).unwrap_or(&white);
            let view = self.with_mipmaps(&within(self.gpu.largest_texture(), image));
            self.textures.insert(index, view);
        }
        let sampler = texture.unwrap_or_default().sampler;
        let create = || self.gpu.device.create_sampler(&sampler_descriptor(sampler));
        (self.textures[&index].clone(), self.samplers.entry(sampler).or_insert_with(create).clone())
    }

    fn with_mipmaps(&mut self, image: &Image) -> wgpu::TextureView {
        let Gpu { device, queue, .. } = self.gpu;
        let plain = texture_descriptor([image.width, image.height], FORMAT);
        let mip_level_count = plain.size.max_mips(plain.dimension);
        let texture = device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..plain });
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * image.width),
            ..Default::default()
        };
        queue.write_texture(texture.as_image_copy(), &image.rgba, rows, plain.size);

        let level = |base_mip_level| {
            let mip_level_count = Some(1);
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count,
                ..Default::default()
            })
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        for smaller in 1..mip_level_count {
            let halver = self.halver.get_or_insert_with(|| {
                TextureBlitterBuilder::new(device, FORMAT)
                    .sample_type(wgpu::FilterMode::Linear)
                    .build()
            });
            halver.copy(device, &mut encoder, &level(smaller - 1), &level(smaller));
        }
        queue.submit([encoder.finish()]);
        texture.create_view(&Default::default())
    }
}

/// The image, shrunk if a side is longer than `largest`.
fn within(largest: u32, image: &Image) -> Cow<'_, Image> {
    let (width, height) = (image.width.min(largest), image.height.min(largest));
    match image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(
        image.width,
        image.height,
        &image.rgba[..],
    ) {
        Some(whole) if whole.dimensions() != (width, height) => {
            let rgba = image::imageops::thumbnail(&whole, width, height).into_raw();
            Cow::Owned(Image { width, height, rgba })
        }
        _ => Cow::Borrowed(image),
    }
}

fn sampler_descriptor(sampler: Sampler) -> wgpu::SamplerDescriptor<'static> {
    let filter = |filter| match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    };
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        TextureWrap::Repeat => wgpu::AddressMode::Repeat,
        TextureWrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        TextureWrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter(sampler.magnify),
        min_filter: filter(sampler.minify),
        mipmap_filter: match sampler.mipmap {
            Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
            _ => wgpu::MipmapFilterMode::Nearest,
        },
        // Just above zero, as Vulkan would take a clamp to zero as always magnifying.
        lod_max_clamp: if sampler.mipmap.is_some() { 32.0 } else { 0.25 },
        ..Default::default()
    }
}
