//! Meshes on the GPU.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Result, ensure};
use bytemuck::cast_slice;
use camerawork_files::{Material, Mesh, Topology};

use super::gpu::Gpu;
use super::pipelines::Style;

/// The slot of the vertex buffer that holds the instances' numbers.
pub(super) const INSTANCE_SLOT: u32 = 5;

#[derive(Debug)]
pub(super) struct GpuMesh {
    pub style: Style,
    pub material: usize,
    attributes: [Option<wgpu::Buffer>; INSTANCE_SLOT as usize],
    indices: wgpu::Buffer,
    count: u32,
}

impl GpuMesh {
    /// Uploads a mesh, each attribute as it stands.
    pub fn new(gpu: &Gpu, mesh: &Mesh, material: &Material) -> Result<Self> {
        let style = Style::new(mesh, material);
        let mesh = match mesh.topology {
            Topology::Points => Cow::Owned(with_each_point_three_times(mesh)),
            _ => Cow::Borrowed(mesh),
        };
        let indices = cast_slice(&mesh.indices);
        let attributes: [&[u8]; _] = [
            cast_slice(&mesh.positions),
            cast_slice(&mesh.normals),
            cast_slice(&mesh.colors),
            cast_slice(&mesh.uvs),
            cast_slice(&mesh.emissive_uvs),
        ];
        let size = attributes.iter().map(|bytes| bytes.len()).fold(indices.len(), usize::max);
        let limit = gpu.device.limits().max_buffer_size;
        ensure!(size as u64 <= limit, "a mesh needs {size} bytes, and this GPU allows {limit}");
        let upload = |slot| gpu.buffer(wgpu::BufferUsages::VERTEX, attributes[slot]);
        Ok(Self {
            style,
            material: mesh.material,
            attributes: std::array::from_fn(|slot| style.has(slot).then(|| upload(slot))),
            indices: gpu.buffer(wgpu::BufferUsages::INDEX, indices),
            count: mesh.indices.len() as u32,
        })
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: Range<u32>) {
        let (Some(positions), 1..) = (&self.attributes[0], self.count) else { return };
        for (slot, buffer) in (0..).zip(&self.attributes) {
            pass.set_vertex_buffer(slot, buffer.as_ref().unwrap_or(positions).slice(..));
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.count, 0, instances);
    }
}

/// The shader spreads the three into a triangle.
fn with_each_point_three_times(mesh: &Mesh) -> Mesh {
    fn triple<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
        indices.iter().filter_map(|&i| values.get(i as usize)).flat_map(|&v| [v; 3]).collect()
    }
    Mesh {
        positions: triple(&mesh.positions, &mesh.indices),
        normals: triple(&mesh.normals, &mesh.indices),
        colors: triple(&mesh.colors, &mesh.indices),
        uvs: triple(&mesh.uvs, &mesh.indices),
        emissive_uvs: triple(&mesh.emissive_uvs, &mesh.indices),
        indices: (0..3 * mesh.indices.len() as u32).collect(),
        ..*mesh
    }
}
