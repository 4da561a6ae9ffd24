//! A small forward renderer, within WebGL2's limits.
//!
//! Start at [`Renderer::draw`]. All that it needs of a camera is a [`View`]: the frustum to cull
//! with, the matrices and the pixels to draw to.

mod batches;
mod divider;
mod gpu;
mod materials;
mod meshes;
mod passes;
mod pipelines;
mod placements;
mod shadows;
mod target;
#[cfg(not(target_arch = "wasm32"))]
mod tiles;
mod view_block;

use anyhow::Result;
use camerawork::{Divider, Frustum, View};
use camerawork_files::Scene;

use crate::stage::{Lines, Stage, Visible};
use batches::Batches;
pub use gpu::Gpu;
use materials::MaterialUploader;
use meshes::GpuMesh;
use pipelines::Pipelines;
use placements::Placements;
use shadows::ShadowMaps;
pub use shadows::Shadows;
pub use target::Target;

/// One view to draw. Its clip convention is wgpu's, with normal or reversed depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// What the scene is seen through.
    pub view: View,
    /// What it is culled with: the view's own frustum, unless another is being inspected.
    pub frustum: Frustum,
    /// The sun's shadows, if it has any.
    pub shadows: Option<Shadows>,
    /// If there is one, it is drawn only on the second player's side of this line.
    pub divider: Option<Divider>,
}

impl From<View> for Sight {
    fn from(view: View) -> Self {
        Self { view, frustum: view.frustum(), shadows: None, divider: None }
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
    visible: Visible,
    batches: Batches,
    shadow_maps: ShadowMaps,
    /// Bound in their place when there are no shadows, and while they are drawn.
    blank_maps: ShadowMaps,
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
        let renderer = Self {
            gpu: gpu.clone(),
            meshes: meshes.collect::<Result<_>>()?,
            placements: Placements::new(gpu, &scene.instances)?,
            visible: Visible::default(),
            shadow_maps: ShadowMaps::new(gpu, 1),
            blank_maps: ShadowMaps::new(gpu, 1),
            pipelines,
            materials,
            batches,
        };
        gpu.check().map(|()| renderer)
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
        if stage.scenery.has_changed() {
            self.shadow_maps.forget();
        }
        for index in stage.scenery.take_remade() {
            self.upload_again(stage.scenery.scene(), index)?;
        }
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
            if let Some(shadows) = &sight.shadows {
                self.cast_shadows(&mut encoder, stage, shadows);
            }
            let reflection = Self::reflection(stage, sight);
            if let Some(reflection) = &reflection {
                let mut pass = target.begin(&mut encoder, far, drawn.is_none());
                self.draw_sight(&mut pass, stage, reflection, None);
            }
            let mut pass = target.begin(&mut encoder, far, drawn.is_none() && reflection.is_none());
            self.draw_sight(&mut pass, stage, sight, reflection.and(stage.mirror));
            self.draw_lines(&mut pass, lines, &sight.view);
            drawn.get_or_insert(self.visible.count());
        }
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check().map(|()| drawn.unwrap_or(0))
    }

    fn upload_again(&mut self, scene: &Scene, index: usize) -> Result<()> {
        let mesh = &scene.meshes[index];
        let material = &scene.materials[mesh.material];
        let layout = &self.pipelines.material_layout;
        self.materials[mesh.material] =
            MaterialUploader::new(&self.gpu, layout, &scene.images).upload(material);
        self.meshes[index] = GpuMesh::new(&self.gpu, mesh, material)?;
        Ok(())
    }
}
