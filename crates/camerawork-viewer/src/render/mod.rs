//! A small forward renderer, within WebGL2's limits.
//!
//! Start at [`Renderer::draw`]. All that it needs of a camera is a [`View`]: the frustum to cull
//! with, the matrices and the pixels to draw to.

mod batches;
mod gpu;
mod materials;
mod meshes;
mod pipelines;
mod placements;
mod target;

use anyhow::Result;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use camerawork::glam::{IVec3, Mat4, Vec2, Vec3};
use camerawork::{Frustum, View};
use camerawork_files::Scene;
use wgpu::{BindingResource, BufferUsages};

use crate::stage::{Atmosphere, Lines, Scenery, Stage};
use batches::{Batch, Batches};
pub use gpu::Gpu;
use materials::MaterialUploader;
use meshes::{GpuMesh, INSTANCE_SLOT};
use pipelines::{Job, Pipelines};
use placements::Placements;
pub use target::Target;

/// One view to draw. Its clip convention is wgpu's, with normal or reversed depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// What the scene is seen through.
    pub view: View,
    /// What it is culled with: the view's own frustum, unless another is being inspected.
    pub frustum: Frustum,
}

impl From<View> for Sight {
    fn from(view: View) -> Self {
        Self { view, frustum: view.frustum() }
    }
}

/// Draws one scene.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    meshes: Vec<GpuMesh>,
    materials: Vec<wgpu::BindGroup>,
    placements: Placements,
    visible: Vec<u32>,
    batches: Batches,
}

impl Renderer {
    /// Uploads a scene, or says what in it is too large for the device.
    pub fn new(gpu: &Gpu, scene: &Scene) -> Result<Self> {
        let pipelines = Pipelines::new(gpu);
        let mut uploader = MaterialUploader::new(gpu, &pipelines.material_layout, &scene.images);
        let materials = scene.materials.iter().map(|material| uploader.upload(material)).collect();
        let meshes = scene
            .meshes
            .iter()
            .map(|mesh| GpuMesh::new(gpu, mesh, &scene.materials[mesh.material]));
        let mut batches = Batches::default();
        batches.update(scene, 0..scene.instances.len());
        Ok(Self {
            gpu: gpu.clone(),
            meshes: meshes.collect::<Result<_>>()?,
            placements: Placements::new(gpu, &scene.instances)?,
            visible: Vec::new(),
            pipelines,
            materials,
            batches,
        })
    }

    /// Draws the stage that holds its scene from each of `sights` in turn, with `lines` over it.
    ///
    /// Returns how many instances the first sight did not cull.
    pub fn draw(
        &mut self,
        target: &Target,
        stage: &mut Stage,
        sights: &[Sight],
        lines: &Lines,
    ) -> Result<usize> {
        let changed = stage.scenery.take_changes();
        if !changed.is_empty() {
            let scene = stage.scenery.scene();
            self.placements.update(&self.gpu, &scene.instances, changed.clone())?;
            self.batches.update(scene, changed);
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut drawn = None;
        for sight in sights {
            let far = sight.view.clip().depth_range().1 as f32;
            let mut pass = target.begin(&mut encoder, far, drawn.is_none());
            self.draw_sight(&mut pass, &stage.scenery, &stage.atmosphere, sight);
            self.draw_lines(&mut pass, lines, &sight.view);
            drawn.get_or_insert(self.visible.len());
        }
        self.gpu.queue.submit([encoder.finish()]);
        Ok(drawn.unwrap_or(0))
    }

    fn draw_sight(
        &mut self,
        pass: &mut wgpu::RenderPass,
        scenery: &Scenery,
        atmosphere: &Atmosphere,
        sight: &Sight,
    ) {
        let (gpu, view) = (&self.gpu, &sight.view);
        scenery.cull(sight.frustum, &mut self.visible);
        self.batches.fill(scenery.scene(), &self.visible, view);

        let (corner, size) = (view.picture().min.as_vec2(), view.picture().size().as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        let uniforms = [bytes_of(&ViewBlock::new(view)), bytes_of(atmosphere)]
            .map(|bytes| gpu.buffer(BufferUsages::UNIFORM, bytes));
        let resources = [
            uniforms[0].as_entire_binding(),
            uniforms[1].as_entire_binding(),
            BindingResource::TextureView(&self.placements.texture),
        ];
        pass.set_bind_group(0, &gpu.bind_group(&self.pipelines.view_layout, &resources), &[]);
        if !self.batches.order.is_empty() {
            let order = gpu.buffer(BufferUsages::VERTEX, cast_slice(&self.batches.order));
            pass.set_vertex_buffer(INSTANCE_SLOT, order.slice(..));
        }

        let reversed = view.clip().reversed_depth;
        let draw = |pass: &mut wgpu::RenderPass, pipelines: &mut Pipelines, batches: &[Batch]| {
            for batch in batches {
                let mesh = &self.meshes[batch.mesh];
                let job = Job::Mesh { style: mesh.style, mirrored: batch.mirrored };
                pass.set_pipeline(pipelines.get(job, reversed));
                pass.set_bind_group(1, &self.materials[mesh.material], &[]);
                mesh.draw(pass, batch.instances.clone());
            }
        };
        draw(pass, &mut self.pipelines, &self.batches.opaque);
        // After what is opaque, so that it is worked out only where it shows.
        pass.set_pipeline(self.pipelines.get(Job::Sky, reversed));
        pass.draw(0..3, 0..1);
        draw(pass, &mut self.pipelines, &self.batches.blended);
    }

    fn draw_lines(&mut self, pass: &mut wgpu::RenderPass, lines: &Lines, view: &View) {
        let vertices = lines.vertices(view.camera().pose.position);
        if !vertices.is_empty() {
            let buffer = self.gpu.buffer(BufferUsages::VERTEX, cast_slice(&vertices));
            pass.set_pipeline(self.pipelines.get(Job::Lines, view.clip().reversed_depth));
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..vertices.len() as u32, 0..1);
        }
    }
}

/// Laid out as `View` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ViewBlock {
    clip_from_relative: Mat4,
    relative_from_clip: Mat4,
    eye_cell: IVec3,
    near_depth: f32,
    eye_offset: Vec3,
    cell_size: f32,
    point_radius: Vec2,
    padding: Vec2,
}

impl ViewBlock {
    fn new(view: &View) -> Self {
        /// In logical pixels.
        const POINT_WIDTH: f64 = 3.5;
        let (eye_cell, eye_offset) = placements::split(view.camera().pose.position);
        let relative = view.camera_relative();
        Self {
            clip_from_relative: relative.clip_from_world(),
            relative_from_clip: relative.world_from_clip(),
            eye_cell,
            near_depth: view.clip().depth_range().0 as f32,
            eye_offset,
            cell_size: placements::CELL_SIZE as f32,
            point_radius: (POINT_WIDTH * view.viewport().scale_factor / view.picture().size())
                .as_vec2(),
            padding: Vec2::ZERO,
        }
    }
}
