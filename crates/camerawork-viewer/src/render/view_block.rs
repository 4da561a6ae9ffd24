//! What the shaders are told of a view.

use bytemuck::{Pod, Zeroable};
use camerawork::View;
use camerawork::glam::{IVec3, Mat4, Vec2, Vec3};

use super::placements;

/// Laid out as `View` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewBlock {
    clip_from_relative: Mat4,
    relative_from_clip: Mat4,
    eye_cell: IVec3,
    near_depth: f32,
    eye_offset: Vec3,
    cell_size: f32,
    point_radius: Vec2,
    handedness: f32,
    padding: f32,
}

impl ViewBlock {
    pub fn new(view: &View) -> Self {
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
            handedness: view.camera().pose.handedness.sign() as f32,
            padding: 0.0,
        }
    }
}
