//! The slanted split of a screen that two players share.

use bytemuck::cast_slice;
use camerawork::Divider;
use camerawork::glam::{DVec2, Vec3};
use wgpu::{BufferUsages, RenderPass};

use super::pipelines::Job;
use super::{Renderer, Sight};

/// Half of the line's full width, in logical pixels.
const HALF_WIDTH: f64 = 2.5;

impl Renderer {
    /// Draws the sight's divider, and closes the first player's side of it to all that follows.
    pub(super) fn draw_divider(
        &mut self,
        pass: &mut RenderPass,
        Sight { view, divider, .. }: &Sight,
    ) {
        let Some(divider) = *divider else { return };
        let picture = view.picture();
        let across =
            divider.normal * (HALF_WIDTH * divider.strength * view.viewport().scale_factor);
        let along = divider.normal.perp()
            * (picture.size().length() + divider.center.distance(picture.min));
        let line = [along + across, along - across, -along - across, across - along];
        let first_side = Divider { normal: -divider.normal, ..divider }.second_side(picture);

        let mut vertices = Vec::new();
        let polygons: [(Vec<DVec2>, f32); 2] =
            [(first_side.collect(), 0.0), (line.map(|at| divider.center + at).to_vec(), 1.0)];
        for (corners, opacity) in polygons {
            let vertex = |pixel: DVec2| {
                [view.device_position(pixel).as_vec2().extend(0.0), Vec3::splat(opacity)]
            };
            for edge in corners.windows(2).skip(1) {
                vertices.extend([corners[0], edge[0], edge[1]].map(vertex));
            }
        }
        let buffer = self.gpu.buffer(BufferUsages::VERTEX, cast_slice(&vertices));
        pass.set_pipeline(self.pipelines.get(Job::Divider, view.clip().reversed_depth));
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..vertices.len() as u32, 0..1);
    }
}
