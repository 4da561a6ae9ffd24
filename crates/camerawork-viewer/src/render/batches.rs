//! Turns the visible instances into draw calls.

use std::ops::Range;

use camerawork::View;
use camerawork_files::{Alpha, Scene};

use crate::stage::{Look, Visible};

/// Instances that one call draws.
#[derive(Debug)]
pub(super) struct Batch {
    pub look: Look,
    /// A part of the sorted instances, which [`Batches::rest`] follows.
    pub instances: Range<u32>,
}

/// The draw calls for one view. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Batches {
    /// The numbers of the instances that culling did not sort, in the order that they are drawn.
    pub rest: Vec<u32>,
    pub opaque: Vec<Batch>,
    /// From back to front.
    pub blended: Vec<Batch>,
    /// The mirror whose reflection has been drawn.
    pub mirror: Option<Batch>,
    /// For each instance, its bucket: twice its mesh, plus one if it is mirrored.
    bucket_of: Vec<u32>,
    buckets: Vec<Vec<u32>>,
}

impl Batches {
    /// Takes note of the instances that are new or have changed.
    pub fn update(&mut self, scene: &Scene, changed: Range<usize>) {
        self.buckets.resize_with(2 * scene.meshes.len(), Vec::new);
        self.bucket_of.resize(scene.instances.len(), 0);
        for index in changed {
            let Look { mesh, mirrored } = Look::of(&scene.instances[index]);
            self.bucket_of[index] = 2 * mesh as u32 + u32::from(mirrored);
        }
    }

    pub fn fill(&mut self, scene: &Scene, visible: &Visible, view: &View, mirror: Option<u32>) {
        self.rest.clear();
        self.opaque.clear();
        self.blended.clear();
        let mut first = 0;
        for &(look, end) in &visible.runs {
            self.opaque.push(Batch { look, instances: first..end as u32 });
            first = end as u32;
        }
        for &index in visible.mixed.iter().filter(|&&index| Some(index) != mirror) {
            self.buckets[self.bucket_of[index as usize] as usize].push(index);
        }

        let mut batch = |bucket: usize, instances: &[u32]| {
            self.rest.extend_from_slice(instances);
            let start = first;
            first += instances.len() as u32;
            let look = Look { mesh: bucket / 2, mirrored: bucket % 2 == 1 };
            Batch { look, instances: start..first }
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
