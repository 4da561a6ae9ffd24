//! The passes of one sight, in their order: shadow maps, the mirror's picture, the scene and lines.

use bytemuck::{bytes_of, cast_slice};
use camerawork::glam::DVec3;
use camerawork::{Plane, View};
use wgpu::{BindingResource, BufferUsages, RenderPass};

use super::batches::Batch;
use super::meshes::INSTANCE_SLOT;
use super::pipelines::{Job, Role};
use super::shadows::{ShadowBlock, Shadows};
use super::view_block::ViewBlock;
use super::{Renderer, Sight};
use crate::stage::{Lines, Stage};

/// What covers fewer texels than this casts no shadow worth its vertices.
const SMALLEST_CASTER: f64 = 3.0;

impl Renderer {
    /// Brings the shadow maps up to date.
    pub(super) fn cast_shadows(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stage: &Stage,
        shadows: &Shadows,
    ) {
        for (layer, light) in self.shadow_maps.take_stale(&self.gpu, shadows) {
            let frustum = light.frustum().larger_than(SMALLEST_CASTER, light.detail());
            let smallest = SMALLEST_CASTER * light.pixel_size(0.0);
            stage.scenery.cull(frustum, smallest, &mut self.visible);
            let mut pass = self.shadow_maps.begin(encoder, layer);
            self.bind(&mut pass, stage, &light.into(), None);
            self.draw_batches(&mut pass, stage, &light, Role::Caster);
        }
    }

    /// What the stage's mirror shows, if it has one and it is in sight.
    pub(super) fn reflection(stage: &Stage, sight: &Sight) -> Option<Sight> {
        let mirror =
            stage.mirror.filter(|&mirror| sight.frustum.sees(stage.scenery.bounds_of(mirror)))?;
        let placed = stage.scenery.scene().instances[mirror].world_from_mesh;
        let view =
            sight.view.mirrored(Plane::through(placed.translation, placed.matrix3 * DVec3::Z))?;
        Some(Sight { shadows: sight.shadows, ..view.into() })
    }

    /// Draws the scene. A `mirror` goes first and writes its depth, which keeps what is behind it
    /// from covering the reflection that is already there.
    pub(super) fn draw_sight(
        &mut self,
        pass: &mut RenderPass,
        stage: &Stage,
        sight: &Sight,
        mirror: Option<usize>,
    ) {
        let (view, mirror) = (&sight.view, mirror.map(|mirror| mirror as u32));
        stage.scenery.cull(sight.frustum, 0.0, &mut self.visible);
        self.bind(pass, stage, sight, mirror);
        self.draw_divider(pass, sight);
        self.draw_batches(pass, stage, view, Role::Mirror);
        let is_shadowed = sight.shadows.is_some();
        self.draw_batches(pass, stage, view, Role::Opaque { is_shadowed });
        // After what is opaque, so that it is worked out only where it shows.
        pass.set_pipeline(self.pipelines.get(Job::Sky, view.clip().reversed_depth));
        pass.draw(0..3, 0..1);
        self.draw_batches(pass, stage, view, Role::Blended { is_shadowed });
    }

    /// Sorts the visible instances into batches, and binds all that they share.
    fn bind(&mut self, pass: &mut RenderPass, stage: &Stage, sight: &Sight, mirror: Option<u32>) {
        let (gpu, view) = (&self.gpu, &sight.view);
        self.batches.fill(stage.scenery.scene(), &self.visible, view, mirror);

        let (corner, size) = (view.picture().min.as_vec2(), view.picture().size().as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        let shadows = ShadowBlock::new(sight.shadows.as_ref(), view.camera().pose.position);
        let uniforms =
            [bytes_of(&ViewBlock::new(view)), bytes_of(&stage.atmosphere), bytes_of(&shadows)]
                .map(|bytes| gpu.buffer(BufferUsages::UNIFORM, bytes));
        let maps = if sight.shadows.is_some() { &self.shadow_maps } else { &self.blank_maps };
        let resources = [
            uniforms[0].as_entire_binding(),
            uniforms[1].as_entire_binding(),
            BindingResource::TextureView(&self.placements.texture),
            uniforms[2].as_entire_binding(),
            BindingResource::TextureView(&maps.layers),
            BindingResource::Sampler(&maps.sampler),
        ];
        pass.set_bind_group(0, &gpu.bind_group(&self.pipelines.view_layout, &resources), &[]);
        let parts = [&self.visible.sorted, &self.batches.rest].map(|part| cast_slice(part));
        if parts.iter().any(|part| !part.is_empty()) {
            let order = gpu.joined_buffer(BufferUsages::VERTEX, &parts);
            pass.set_vertex_buffer(INSTANCE_SLOT, order.slice(..));
        }
    }

    fn draw_batches(&mut self, pass: &mut RenderPass, stage: &Stage, view: &View, role: Role) {
        let batches: &[Batch] = match role {
            Role::Caster | Role::Opaque { .. } => &self.batches.opaque,
            Role::Blended { .. } => &self.batches.blended,
            Role::Mirror => self.batches.mirror.as_slice(),
        };
        let is_reflected = view.camera().pose.handedness != stage.world().handedness();
        for batch in batches {
            let mesh = &self.meshes[batch.look.mesh];
            if let Some(job) = Job::mesh(mesh.style, batch.look.mirrored != is_reflected, role) {
                pass.set_pipeline(self.pipelines.get(job, view.clip().reversed_depth));
                pass.set_bind_group(1, &self.materials[mesh.material], &[]);
                mesh.draw(pass, batch.instances.clone());
            }
        }
    }

    pub(super) fn draw_lines(&mut self, pass: &mut RenderPass, lines: &Lines, view: &View) {
        let vertices = lines.vertices(view.camera().pose.position);
        if !vertices.is_empty() {
            let buffer = self.gpu.buffer(BufferUsages::VERTEX, cast_slice(&vertices));
            pass.set_pipeline(self.pipelines.get(Job::Lines, view.clip().reversed_depth));
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..vertices.len() as u32, 0..1);
        }
    }
}
