//! The graphics device.

use anyhow::{Context, Result};

/// What to do about a missing graphics adapter.
const NO_ADAPTER: &str = "found no graphics adapter: install a Vulkan driver (on Debian and \
    Ubuntu, `sudo apt-get install mesa-vulkan-drivers libvulkan1`, which needs no graphics card)";

/// A device and its queue. Clones share them.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// Makes buffers, textures and pipelines.
    pub device: wgpu::Device,
    /// Runs commands.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The best adapter, with no regard to a window.
    pub async fn adapter() -> Result<wgpu::Adapter> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        instance.request_adapter(&options).await.ok().context(NO_ADAPTER)
    }

    /// A device for drawing without a window.
    pub async fn headless() -> Result<Self> {
        let adapter = Self::adapter().await?;
        let device = adapter.request_device(&Self::descriptor(&adapter)).await;
        let (device, queue) = device.context("the graphics adapter could not be opened")?;
        Ok(Self { device, queue })
    }

    /// Asks for no more than WebGL2 has, except in the sizes of textures and buffers.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let required_limits = wgpu::Limits {
            max_buffer_size: adapter.limits().max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
        };
        wgpu::DeviceDescriptor { required_limits, ..Default::default() }
    }

    /// The longest side that a texture can have, in pixels.
    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A buffer that holds `contents`.
    pub fn buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        use wgpu::util::{BufferInitDescriptor, DeviceExt};
        self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    }

    /// A bind group with `resources` at bindings 0, 1, 2 and so on.
    pub fn bind_group(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }
}

/// Describes a plain 2D texture that can be drawn into and sampled.
pub fn texture_descriptor(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    use wgpu::TextureUsages as Usages;
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT
            | Usages::TEXTURE_BINDING
            | Usages::COPY_SRC
            | Usages::COPY_DST,
        view_formats: &[],
    }
}
