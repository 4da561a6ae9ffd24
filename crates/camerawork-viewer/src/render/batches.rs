//! Sorts the visible instances into draw calls.

use std::ops::Range;

use camerawork::View;
use camerawork_files::{Alpha, Scene};

/// Instances of one mesh that one call draws.
#[derive(Debug)]
pub(crate) struct Batch {
    pub mesh: usize,
    pub mirrored: bool,
    /// A part of [`Batches::order`].
    pub instances: Range<u32>,
}

/// The draw calls for one view. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Batches {
    /// The numbers of the instances, in the order that they are drawn.
    pub order: Vec<u32>,
    pub opaque: Vec<Batch>,
    /// From back to front.
    pub blended: Vec<Batch>,
    /// The mirror whose reflection has been drawn.
    pub mirror: Option<Batch>,
    /// For each instance, its bucket: twice its mesh, plus one if it is mirrored.
    bucket_of: Vec<u32>,
    /// The same in one byte, or `u8::MAX` if it is too large. Most of a frame is spent waiting for
    /// these to be read, and a million bytes stay in the cache.
    short_bucket_of: Vec<u8>,
    /// That byte for each visible instance.
    found: Vec<u8>,
    buckets: Vec<Vec<u32>>,
}

impl Batches {
    /// Takes note of the instances that are new or have changed.
    pub fn update(&mut self, scene: &Scene, changed: Range<usize>) {
        self.buckets.resize_with(2 * scene.meshes.len(), Vec::new);
        self.bucket_of.resize(scene.instances.len(), 0);
        self.short_bucket_of.resize(scene.instances.len(), 0);
        for index in changed {
            let instance = &scene.instances[index];
            let mirrored = instance.world_from_mesh.matrix3.determinant() < 0.0;
            self.bucket_of[index] = 2 * instance.mesh as u32 + u32::from(mirrored);
            self.short_bucket_of[index] = self.bucket_of[index].try_into().unwrap_or(u8::MAX);
        }
    }

    pub fn fill(&mut self, scene: &Scene, visible: &[u32], view: &View, mirror: Option<u32>) {
        self.order.clear();
        self.opaque.clear();
        self.blended.clear();
        // Looked up apart from the sorting, so that the cache misses overlap.
        self.found.clear();
        self.found.extend(visible.iter().map(|&index| self.short_bucket_of[index as usize]));
        let buckets = self.buckets.as_mut_slice();
        for (&index, &short) in visible.iter().zip(&self.found) {
            let bucket =
                if short < u8::MAX { short.into() } else { self.bucket_of[index as usize] };
            buckets[bucket as usize].push(index);
        }
        if let Some(mirror) = mirror {
            buckets[self.bucket_of[mirror as usize] as usize].retain(|&index| index != mirror);
        }

        let mut batch = |bucket: usize, instances: &[u32]| {
            let first = self.order.len() as u32;
            self.order.extend_from_slice(instances);
            let instances = first..self.order.len() as u32;
            Batch { mesh: bucket / 2, mirrored: bucket % 2 == 1, instances }
        };
        self.mirror = mirror.map(|index| batch(self.bucket_of[index as usize] as usize, &[index]));
        let mut blended = Vec::new();
        let filled = self.buckets.iter_mut().enumerate().filter(|(_, found)| !found.is_empty());
        for (bucket, instances) in filled {
            let mesh = &scene.meshes[bucket / 2];
            if scene.materials[mesh.material].alpha == Alpha::Blend {
                let middle = mesh.bounds.min.midpoint(mesh.bounds.max).into();
                blended.extend(instances.iter().map(|&index| {
                    let world_from_mesh = &scene.instances[index as usize].world_from_mesh;
                    (view.distance_to(world_from_mesh.transform_point3(middle)), bucket, index)
                }));
            } else {
                self.opaque.push(batch(bucket, instances));
            }
            instances.clear();
        }
        blended.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.2.cmp(&b.2)));
        self.blended.extend(blended.into_iter().map(|(_, bucket, index)| batch(bucket, &[index])));
    }
}
