//! The graphics device.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, bail};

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
    /// Why the device was lost, once it has been.
    loss: Arc<OnceLock<String>>,
    /// The first error since the last check, such as running out of memory.
    error: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    /// Keeps a device's errors for [`Gpu::check`], where wgpu would panic.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let gpu = Self { device, queue, loss: Arc::default(), error: Arc::default() };
        let (loss, first) = (gpu.loss.clone(), gpu.error.clone());
        gpu.device.set_device_lost_callback(move |reason, message| {
            _ = loss.set(if message.is_empty() { format!("{reason:?}") } else { message });
        });
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if let Ok(mut first) = first.lock() {
                first.get_or_insert_with(|| error.to_string());
            }
        }));
        gpu
    }

    /// Fails for good once the device has been lost, as it is when its driver restarts.
    pub fn check_device(&self) -> Result<()> {
        match self.loss.get() {
            Some(cause) => bail!("the graphics device was lost ({cause})"),
            None => Ok(()),
        }
    }

    /// Fails if the device has been lost, or has refused something since this was last asked.
    pub fn check(&self) -> Result<()> {
        self.check_device()?;
        match self.error.lock().ok().and_then(|mut error| error.take()) {
            Some(error) => bail!("the graphics device has failed: {error}"),
            None => Ok(()),
        }
    }

    /// Loses the device on purpose.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn destroy(&self) {
        self.device.destroy();
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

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
        Ok(Self::new(device, queue))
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

    /// A buffer that holds `contents`, a multiple of four bytes.
    pub fn buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        self.joined_buffer(usage, &[contents])
    }

    /// A buffer that holds `parts`, end to end.
    pub fn joined_buffer(&self, usage: wgpu::BufferUsages, parts: &[&[u8]]) -> wgpu::Buffer {
        // wgpu's `create_buffer_init` panics if the device is lost or out of memory.
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: parts.iter().map(|part| part.len() as u64).sum(),
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut offset = 0;
        for part in parts.iter().filter(|part| !part.is_empty()) {
            self.queue.write_buffer(&buffer, offset, part);
            offset += part.len() as u64;
        }
        buffer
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
