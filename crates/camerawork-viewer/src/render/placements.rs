//! Where each instance stands, kept on the GPU so that a frame uploads only what has moved.

use std::ops::Range;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use camerawork::glam::{DVec3, IVec3, IVec4, Vec3, Vec4};
use camerawork_files::Instance;

use super::gpu::{Gpu, texture_descriptor};

/// A position is a whole number of cells and a small offset. The shader subtracts the eye's cell
/// exactly, so nothing large is ever rounded to `f32`, out to 10^10 units.
pub(super) const CELL_SIZE: f64 = 16.0;
const TEXELS: u32 = 4;

/// A position's cell, and its offset from that cell's middle.
pub(super) fn split(position: DVec3) -> (IVec3, Vec3) {
    // The difference of two cells must fit too.
    let most = IVec3::splat(i32::MAX / 2);
    let cell = (position / CELL_SIZE).round().as_ivec3().clamp(-most, most);
    (cell, (position - cell.as_dvec3() * CELL_SIZE).as_vec3())
}

/// An instance's transform, as `placement` in `scene.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Placement {
    /// Each axis, with one coordinate of the offset as its `w`.
    axes: [Vec4; 3],
    cell: IVec4,
}

impl From<&Instance> for Placement {
    fn from(Instance { world_from_mesh, .. }: &Instance) -> Self {
        let (cell, offset) = split(world_from_mesh.translation);
        let axis = |index| world_from_mesh.matrix3.col(index).as_vec3().extend(offset[index]);
        Self { axes: [0, 1, 2].map(axis), cell: cell.extend(0) }
    }
}

/// A texture of placements; WebGL2 has no storage buffers.
#[derive(Debug)]
pub(super) struct Placements {
    pub texture: wgpu::TextureView,
}

impl Placements {
    pub fn new(gpu: &Gpu, instances: &[Instance]) -> Result<Self> {
        let (count, largest) = (instances.len(), gpu.largest_texture());
        let most = (largest / TEXELS) as usize * largest as usize;
        ensure!(count <= most, "there are {count} objects, and this GPU can draw {most}");
        let side = ((count as u32 * TEXELS).isqrt() + TEXELS).next_power_of_two().min(largest);
        let descriptor = wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            ..texture_descriptor([side; 2], wgpu::TextureFormat::Rgba32Sint)
        };
        let texture = gpu.device.create_texture(&descriptor).create_view(&Default::default());
        let mut placements = Self { texture };
        placements.update(gpu, instances, 0..count)?;
        Ok(placements)
    }

    /// Uploads the rows that hold the instances in `changed`, and grows if it has to.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        instances: &[Instance],
        changed: Range<usize>,
    ) -> Result<()> {
        let texture = self.texture.texture();
        let per_row = (texture.width() / TEXELS) as usize;
        if instances.len() > per_row * texture.height() as usize {
            *self = Self::new(gpu, instances)?;
            return Ok(());
        }
        let rows = changed.start / per_row..changed.end.div_ceil(per_row);
        for (y, row) in instances.chunks(per_row).enumerate().take(rows.end).skip(rows.start) {
            let row: Vec<_> = row.iter().map(Placement::from).collect();
            let origin = wgpu::Origin3d { x: 0, y: y as u32, z: 0 };
            let size = wgpu::Extent3d { width: row.len() as u32 * TEXELS, ..Default::default() };
            let into = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
            gpu.queue.write_texture(into, bytemuck::cast_slice(&row), Default::default(), size);
        }
        Ok(())
    }
}
