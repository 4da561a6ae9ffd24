//! The sun's shadow maps.

use bytemuck::{Pod, Zeroable};
use camerawork::glam::{DVec3, Mat4, Vec4};
use camerawork::{Cascade, Clip, View};

use super::gpu::{Gpu, texture_descriptor};
use super::target::DEPTH_FORMAT;

/// How many there are, here and in `shadows.wgsl`.
const CASCADES: usize = 4;

/// The cascades that a sight's shadows are drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadows {
    /// From the nearest to the furthest.
    pub cascades: [Cascade; CASCADES],
    /// Gives what each cascade covers a colour of its own.
    pub tinted: bool,
}

impl Shadows {
    /// The lights' views. Their depth is never reversed, as the sampler compares one way only.
    fn lights(&self) -> impl Iterator<Item = View> {
        let light =
            |Cascade { view, .. }: &Cascade| view.camera().view(view.viewport(), Clip::WGPU);
        self.cascades.iter().flat_map(light)
    }
}

/// A layer of depths for each cascade.
#[derive(Debug)]
pub(super) struct ShadowMaps {
    pub layers: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    /// The view that each layer shows, while the scene stands still.
    drawn: [Option<View>; CASCADES],
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, resolution: u32) -> Self {
        let mut descriptor = texture_descriptor([resolution; 2], DEPTH_FORMAT);
        descriptor.size.depth_or_array_layers = CASCADES as u32;
        descriptor.usage =
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let layers = gpu.device.create_texture(&descriptor).create_view(&Default::default());
        Self { layers, sampler, drawn: [None; CASCADES] }
    }

    /// Says that something in the scene has moved.
    pub fn forget(&mut self) {
        self.drawn = [None; CASCADES];
    }

    /// The layers that have to be drawn again, each with its light's view.
    pub fn take_stale(&mut self, gpu: &Gpu, shadows: &Shadows) -> Vec<(u32, View)> {
        let resolution = shadows.cascades[0].view.viewport().width.min(gpu.largest_texture());
        if resolution != self.layers.texture().width() {
            *self = Self::new(gpu, resolution);
        }
        let is_stale = |&(layer, light): &(u32, View)| {
            self.drawn[layer as usize].replace(light) != Some(light)
        };
        (0..).zip(shadows.lights()).filter(is_stale).collect()
    }

    /// Begins a pass that draws one layer afresh.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        layer: u32,
    ) -> wgpu::RenderPass<'a> {
        let view = self.layers.texture().create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

/// Laid out as `Shadows` in `shadows.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShadowBlock {
    light_from_relative: [Mat4; CASCADES],
    texel_sizes: Vec4,
    tint: Vec4,
}

impl ShadowBlock {
    pub fn new(shadows: Option<&Shadows>, eye: DVec3) -> Self {
        let mut block = Self::zeroed();
        if let Some(shadows) = shadows {
            for (matrix, light) in block.light_from_relative.iter_mut().zip(shadows.lights()) {
                *matrix = light.relative_to(eye).clip_from_world();
            }
            block.texel_sizes = shadows.cascades.map(|cascade| cascade.texel_size() as f32).into();
            block.tint = Vec4::splat(f32::from(shadows.tinted));
        }
        block
    }
}
