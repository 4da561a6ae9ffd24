//! The renderer's picture as an egui texture, drawn again only when it would differ.

use anyhow::{Context, Result};
use camerawork_files::Scene;
use eframe::egui_wgpu::RenderState;

use crate::render::{Gpu, Renderer, Sight, Target};
use crate::show::Show;
use crate::stage::{Atmosphere, Lines};

pub(super) struct Canvas {
    state: RenderState,
    pub gpu: Gpu,
    renderer: Renderer,
    /// How many meshes the renderer has, once it has a scene; a tool may add some to that.
    meshes: Option<usize>,
    target: Target,
    pub texture: egui::TextureId,
    /// What the picture shows.
    last: Option<(Vec<Sight>, Lines, Atmosphere)>,
    /// How many objects it drew.
    pub drawn: usize,
}

const FILTER: wgpu::FilterMode = wgpu::FilterMode::Nearest;

impl Canvas {
    pub fn new(context: &eframe::CreationContext) -> Result<Self> {
        let state = context.wgpu_render_state.clone().context("the window has no wgpu device")?;
        let gpu = Gpu::new(state.device.clone(), state.queue.clone());
        let (renderer, target) =
            (Renderer::new(&gpu, &Scene::default())?, Target::new(&gpu, [1, 1])?);
        let texture =
            state.renderer.write().register_native_texture(&gpu.device, target.image(), FILTER);
        Ok(Self { state, gpu, renderer, meshes: None, target, texture, last: None, drawn: 0 })
    }

    /// Whether the CPU stands in for a graphics card.
    pub fn is_software(&self) -> bool {
        self.state.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn is_lost(&self) -> bool {
        self.gpu.check_device().is_err()
    }

    /// Uploads another scene. If that fails, it keeps the one that it had.
    pub fn set_scene(&mut self, scene: &Scene) -> Result<()> {
        self.renderer = Renderer::new(&self.gpu, scene)?;
        (self.meshes, self.last) = (Some(scene.meshes.len()), None);
        Ok(())
    }

    /// Brings the picture up to date, and returns whether it changed.
    pub fn draw(&mut self, show: &mut Show, lines: Lines) -> Result<bool> {
        let sights = show.sights()?;
        if sights.is_empty() {
            return Ok(false);
        }
        if Some(show.stage.scenery.scene().meshes.len()) != self.meshes {
            self.set_scene(show.stage.scenery.scene())?;
        }
        let size = [show.viewport().width, show.viewport().height];
        if size != self.target.size() {
            (self.target, self.last) = (Target::new(&self.gpu, size)?, None);
            let (mut egui, image) = (self.state.renderer.write(), self.target.image());
            egui.update_egui_texture_from_wgpu_texture(
                &self.gpu.device,
                image,
                FILTER,
                self.texture,
            );
        }
        let next = (sights, lines, show.stage.atmosphere);
        let has_changed = show.stage.scenery.has_changed() || self.last.as_ref() != Some(&next);
        if has_changed {
            self.drawn = self.renderer.draw(&self.target, &mut show.stage, &next.0, &next.1)?;
            self.last = Some(next);
        }
        Ok(has_changed)
    }
}
