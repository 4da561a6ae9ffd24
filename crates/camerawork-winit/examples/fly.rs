//! A fly camera over a field of pillars, in one file of winit and wgpu.
//!
//! WASD moves, a click grabs the mouse and Escape lets it go. Lines marked `camera` are all that
//! the camera needs.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use camerawork::{Clip, Fly, Rig, View, ViewUniform};
use camerawork_winit::InputReader;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = App {
        reader: InputReader::mouse_look(), // camera
        fly: Fly::at([0.0, 4.0, 12.0]),    // camera
        last_frame: Instant::now(),
        renderer: None,
    };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}

struct App {
    reader: InputReader, // camera
    fly: Fly,            // camera
    last_frame: Instant,
    renderer: Option<Renderer>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match pollster::block_on(Renderer::new(event_loop)) {
            Ok(renderer) => self.renderer = Some(renderer),
            Err(error) => {
                eprintln!("cannot draw: {error}");
                event_loop.exit();
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.reader.device_event(&event); // camera
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(renderer) = &mut self.renderer else { return };
        self.reader.window_event(&renderer.window, &event); // camera
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let began = std::mem::replace(&mut self.last_frame, Instant::now());
                let dt = (self.last_frame - began).as_secs_f64();
                let frame = self.reader.frame(&renderer.window, dt); // camera
                let camera = self.fly.update(&frame); // camera
                // A minimised window has no view, and nothing to draw.
                let view = camera.view(frame.viewport(), Clip::WGPU.reversed()); // camera
                if let Ok(view) = view {
                    renderer.draw(&view);
                }
                renderer.window.request_redraw();
            }
            _ => {}
        }
    }
}

const PILLARS: u32 = 32 * 32;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SKY: wgpu::Color = wgpu::Color { r: 0.45, g: 0.62, b: 0.85, a: 1.0 };

const SHADER: &str = "
// The start of camerawork's ViewUniform.
struct View { clip_from_world: mat4x4f }
@group(0) @binding(0) var<uniform> view: View;

struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }

@vertex fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) pillar: u32) -> Corner {
    let face = vertex / 6;
    let across = vec2f(vec2u(0x16u >> (vertex % 6), 0x34u >> (vertex % 6)) & vec2u(1));
    let on_face = vec3f(f32(face % 2), across);
    let on_cube = array(on_face.xyz, on_face.yxz, on_face.yzx)[face / 2];

    let cell = vec2f(f32(pillar % 32), f32(pillar / 32)) - 16.0;
    let height = 0.3 + 3.0 * fract(f32(pillar * pillar) * 0.0618);
    let world = on_cube * vec3f(2.0, height, 2.0) + vec3f(cell.x, 0.0, cell.y) * 3.0;
    let paint = 0.5 + 0.4 * cos(height + vec3f(0.0, 2.0, 4.0));
    return Corner(view.clip_from_world * vec4f(world, 1.0), paint * array(0.4, 1.0, 0.7)[face / 2]);
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1.0);
}
";

struct Renderer {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    /// `None` until the surface is configured.
    depth: Option<wgpu::TextureView>,
}

impl Renderer {
    async fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let attributes = Window::default_attributes().with_title("camerawork: fly");
        let window = Arc::new(event_loop.create_window(attributes)?);
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let config = surface.get_default_config(&adapter, 1, 1).ok_or("no surface format")?;

        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                // Depth is reversed, so nearer is greater.
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(config.format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<ViewUniform>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        });
        let depth = None;
        Ok(Self { window, surface, config, device, queue, pipeline, uniform, bind_group, depth })
    }

    /// Fits the surface to the window, and makes a depth buffer to match.
    fn configure(&mut self, width: u32, height: u32) {
        (self.config.width, self.config.height) = (width, height);
        self.surface.configure(&self.device, &self.config);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: DEPTH_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        self.depth = Some(texture.create_view(&Default::default()));
    }

    fn draw(&mut self, view: &View) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};

        let (width, height) = (view.viewport().width, view.viewport().height);
        if self.depth.is_none() || (width, height) != (self.config.width, self.config.height) {
            self.configure(width, height);
        }
        let (Success(output) | Suboptimal(output)) = self.surface.get_current_texture() else {
            self.depth = None;
            return;
        };
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&view.uniform())); // camera

        let store = wgpu::StoreOp::Store;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &output.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(SKY), store },
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| {
                let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..36, 0..PILLARS);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(output);
    }
}
