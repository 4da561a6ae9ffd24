//! The image that views are drawn into.

use anyhow::{Result, ensure};

use super::gpu::{Gpu, texture_descriptor};

/// Holds sRGB values that the shader encodes itself, as egui expects of a texture.
pub(super) const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Floating point, which is what makes reversed depth precise.
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Samples a pixel, for antialiasing. Every backend has 4.
pub(super) const SAMPLES: u32 = 4;

/// An antialiased image with a depth buffer.
#[derive(Debug)]
pub struct Target {
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    image: wgpu::TextureView,
}

impl Target {
    /// A target of this width and height, or an error if the device cannot have one.
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        let ([width, height], largest) = (size, gpu.largest_texture());
        ensure!(
            size.iter().all(|side| (1..=largest).contains(side)),
            "cannot draw {width}x{height}: each side must be from 1 to {largest} pixels"
        );
        let view = |texture| gpu.device.create_texture(&texture).create_view(&Default::default());
        let multisampled = |format| wgpu::TextureDescriptor {
            sample_count: SAMPLES,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            ..texture_descriptor(size, format)
        };
        let target = Self {
            samples: view(multisampled(COLOR_FORMAT)),
            depth: view(multisampled(DEPTH_FORMAT)),
            image: view(texture_descriptor(size, COLOR_FORMAT)),
        };
        gpu.check().map(|()| target)
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.image.texture().width(), self.image.texture().height()]
    }

    /// The finished picture.
    pub fn image(&self) -> &wgpu::TextureView {
        &self.image
    }

    /// Begins a pass with the depth buffer set to `far`. Only the first of a frame clears the colour.
    pub(super) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        far: f32,
        first: bool,
    ) -> wgpu::RenderPass<'a> {
        let load = if first { wgpu::LoadOp::Clear(wgpu::Color::BLACK) } else { wgpu::LoadOp::Load };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: Some(&self.image),
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(far),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Waits for the GPU, and copies the picture from it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read(&self, gpu: &Gpu) -> Result<image::RgbaImage> {
        use anyhow::Context;

        let ([width, height], texture) = (self.size(), self.image.texture());
        let padded_row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(padded_row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;

        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        mapped.recv()??;
        let padded = buffer.get_mapped_range(..)?;
        let rows = padded.chunks(padded_row as usize).map(|row| &row[..4 * width as usize]);
        image::RgbaImage::from_raw(width, height, rows.collect::<Vec<_>>().concat())
            .context("the GPU returned too few pixels")
    }
}
