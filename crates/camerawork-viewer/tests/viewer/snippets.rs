//! The library's WGSL and GLSL, run on a driver and compared with its Rust.

use bytemuck::{bytes_of, cast_slice};
use camerawork::glam::{DVec2, DVec3, Vec3, Vec4, Vec4Swizzles};
use camerawork::{
    Aabb, Camera, Clip, Fov, Lens, Plane, Pose, Sphere, View, ViewUniform, Viewport, World,
};
use camerawork_viewer::render::Gpu;
use wgpu::{BufferUsages, ShaderSource, TextureUsages};

/// Each column of a picture two pixels high answers one pair of questions.
const COLUMNS: usize = 64;

const COVER: &str = "
@vertex fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0, 0.0, 1.0);
}";

const WGSL: &str = "
struct Block { view: ViewUniform, questions: array<vec4f, 128> }
@group(0) @binding(0) var<uniform> block: Block;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4u {
    let q = block.questions[u32(at.y) * 64u + u32(at.x)];
    if at.y < 1.0 {
        let distance = distance_from_depth(block.view, q.xy, q.z);
        return bitcast<vec4u>(vec4f(world_from_depth(block.view, q.xy, q.z), distance));
    }
    let sphere = f32(sees_sphere(block.view, q.xyz, q.w));
    let box = f32(sees_box(block.view, q.xyz, q.w * vec3f(1.0, 2.0, 0.5)));
    return bitcast<vec4u>(vec4f(motion_vector(block.view, q.xyz, q.xyz + 0.25), sphere, box));
}";

const GLSL: &str = "
layout(std140, set = 0, binding = 0) uniform Block { ViewUniform view; vec4 questions[128]; } block;
layout(location = 0) out uvec4 answer;
void main() {
    vec4 q = block.questions[int(gl_FragCoord.y) * 64 + int(gl_FragCoord.x)];
    float sphere = sees_sphere(block.view, q.xyz, q.w) ? 1.0 : 0.0;
    float box = sees_box(block.view, q.xyz, q.w * vec3(1.0, 2.0, 0.5)) ? 1.0 : 0.0;
    answer = floatBitsToUint(gl_FragCoord.y < 1.0
        ? vec4(world_from_depth(block.view, q.xy, q.z), distance_from_depth(block.view, q.xy, q.z))
        : vec4(motion_vector(block.view, q.xyz, q.xyz + 0.25), sphere, box));
}";

#[test]
fn the_wgsl_snippet_agrees_with_rust() {
    check(ShaderSource::Wgsl([ViewUniform::WGSL, WGSL].concat().into()));
}

#[test]
fn the_glsl_snippet_agrees_with_rust() {
    let shader = ["#version 450\n", ViewUniform::GLSL, GLSL].concat().into();
    check(ShaderSource::Glsl { shader, stage: wgpu::naga::ShaderStage::Fragment, defines: &[] });
}

fn check(source: ShaderSource) {
    let driver = Driver::new(source);
    let mut random = fastrand::Rng::with_seed(3);
    let (mut seen, mut culled) = (0, 0);
    for view in views() {
        let pose = view.camera().pose.moved([0.3, -0.1, -0.2]).yawed(0.02);
        let last = Camera { pose, ..*view.camera() }.view(view.viewport(), view.clip()).unwrap();
        let mut place = |spread: f64| {
            let spot = (DVec2::new(random.f64(), random.f64()) - 0.5) * spread + 0.5;
            view.point_at(view.picture().at(spot), 8.0 + 20.0 * random.f64())
        };
        let points = [(); COLUMNS].map(|()| place(1.0));
        let balls = [(); COLUMNS].map(|()| place(2.5).as_vec3().extend(1.5));
        // What the depth buffer would hold for each point, and at which pixel.
        let stored = points.map(|point| {
            let depth = view.clip_from_world().as_dmat4().project_point3(point).z;
            let stored = if view.clip().signed_depth { 0.5 * depth + 0.5 } else { depth };
            (view.project(point).unwrap() + view.jitter()).extend(stored).extend(0.0).as_vec4()
        });
        let answers = driver.ask(view.uniform_after(&last.jittered([-0.2, 0.1])), [stored, balls]);

        for (point, answer) in points.iter().zip(&answers) {
            let exact = point.extend(view.distance_to(*point));
            assert!(exact.distance(answer.as_dvec4()) < 2e-3, "{answer} for {exact} in {view:?}");
        }
        for (ball, answer) in balls.iter().zip(&answers[COLUMNS..]) {
            let center = ball.xyz();
            let moved = view.project(center).unwrap() - last.project(center + 0.25).unwrap();
            assert!(moved.distance(answer.xy().into()) < 0.01, "{answer} for {moved} in {view:?}");
            let aabb = Aabb::centered(center, ball.w * Vec3::new(1.0, 2.0, 0.5));
            assert_eq!(answer.z == 1.0, view.frustum().sees(Sphere::new(center, ball.w)));
            assert_eq!(answer.w == 1.0, view.frustum().sees(aabb));
            *if answer.w == 1.0 { &mut seen } else { &mut culled } += 1;
        }
    }
    assert!(seen > 1000 && culled > 1000, "{seen} seen and {culled} culled");
}

/// Every clip convention, handedness and kind of lens: jittered, and with an oblique near plane.
fn views() -> Vec<View> {
    let mut views = Vec::new();
    for bits in 0..16 {
        let [signed_depth, y_down, reversed_depth, is_left] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let world = if is_left { World::Z_UP_LEFT } else { World::Y_UP };
        let pose = Pose::looking_at([3.0, 4.0, 5.0], [-1.0, 2.0, 0.5], world);
        for lens in [
            Lens::perspective(Fov::Vertical(1.0), 1.0..25.0).with_shift([0.2, -0.1]),
            Lens::perspective(Fov::Vertical(0.7), 1.0..).with_aspect(1.0),
            Lens::orthographic(Fov::Vertical(12.0), -2.0..40.0),
        ] {
            let clip = Clip { signed_depth, y_down, reversed_depth };
            let view =
                Camera::new(pose, lens).view(Viewport::new(800, 600).at(30, 20), clip).unwrap();
            let lean: DVec3 = pose.forward() + 0.3 * pose.up();
            let plane = Plane::through(pose.moved([0.0, 0.0, 4.0]).position, lean);
            views.extend([view.jittered([0.4, -0.3]), view.clipped_by(plane).unwrap()]);
        }
    }
    views
}

struct Driver {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
}

impl Driver {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

    fn new(source: ShaderSource) -> Self {
        let gpu = pollster::block_on(Gpu::headless()).unwrap();
        let [cover, answer] = [ShaderSource::Wgsl(COVER.into()), source].map(|source| {
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &cover,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &answer,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(Self::FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { gpu, pipeline }
    }

    fn ask(&self, view: ViewUniform, questions: [[Vec4; COLUMNS]; 2]) -> Vec<Vec4> {
        let Self { gpu, pipeline } = self;
        let block =
            gpu.buffer(BufferUsages::UNIFORM, &[bytes_of(&view), cast_slice(&questions)].concat());
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: COLUMNS as u32, height: 2, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Self::FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        let layout = pipeline.get_bind_group_layout(0);
        pass.set_bind_group(0, &gpu.bind_group(&layout, &[block.as_entire_binding()]), &[]);
        pass.draw(0..3, 0..1);
        drop(pass);

        let buffer =
            gpu.buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ, &[0; 32 * COLUMNS]);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(16 * COLUMNS as u32),
            ..Default::default()
        };
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes.chunks(16).map(bytemuck::pod_read_unaligned).collect()
    }
}
