//! The boxes of a scene's instances, kept so that culling also sorts most of them into draw calls.

use std::collections::BTreeMap;

use camerawork::{Aabb, BoxIndex, Frustum, Picked, Ray};
use camerawork_files::Instance;

/// Fewer instances than this are quicker to sort in each frame than to give an index of their own.
const SMALLEST_CROWD: usize = 256;
/// The crowd of all that belong to no other.
const MIXED: usize = 0;

/// What the instances of one draw call share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub mesh: usize,
    pub mirrored: bool,
}

impl Look {
    pub fn of(instance: &Instance) -> Self {
        Self { mesh: instance.mesh, mirrored: instance.world_from_mesh.matrix3.determinant() < 0.0 }
    }
}

/// What culling has found. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct Visible {
    /// Opaque instances, in runs of one look.
    pub sorted: Vec<u32>,
    /// Each run's look, and where it ends.
    pub runs: Vec<(Look, usize)>,
    /// The other instances, in no order.
    pub mixed: Vec<u32>,
    found: Vec<u32>,
}

impl Visible {
    /// How many instances there are.
    pub fn count(&self) -> usize {
        self.sorted.len() + self.mixed.len()
    }
}

/// Instances of one look and about one size, but for the mixed crowd.
#[derive(Debug, Default)]
struct Crowd {
    look: Option<Look>,
    boxes: BoxIndex,
    /// The instance that has each of the boxes.
    members: Vec<u32>,
    /// No box has a longer diagonal.
    largest: f32,
}

#[derive(Debug)]
pub(super) struct Crowds {
    crowds: Vec<Crowd>,
    /// Each instance's crowd, and its box's number there.
    homes: Vec<(u32, u32)>,
}

fn diagonal(aabb: &Aabb) -> f32 {
    aabb.min.distance(aabb.max)
}

impl Crowds {
    /// From each instance's box, and its look unless it has to be drawn alone.
    pub fn new(instances: impl Iterator<Item = (Aabb, Option<Look>)>) -> Self {
        let mut alike: BTreeMap<_, (Vec<u32>, Vec<Aabb>)> = BTreeMap::new();
        let mut homes = Vec::new();
        for (aabb, look) in instances {
            let octave = diagonal(&aabb).log2().floor() as i32;
            let (members, boxes) = alike.entry((look, octave)).or_default();
            members.push(homes.len() as u32);
            boxes.push(aabb);
            homes.push((0, 0));
        }
        let (mut crowds, mut mixed) = (vec![Crowd::default()], Vec::new());
        for ((look, _), (members, boxes)) in alike {
            if look.is_some() && members.len() >= SMALLEST_CROWD {
                let largest = boxes.iter().map(diagonal).fold(0.0, f32::max);
                crowds.push(Crowd { look, boxes: boxes[..].into(), members, largest });
            } else {
                crowds[MIXED].members.extend(members);
                mixed.extend(boxes);
            }
        }
        (crowds[MIXED].boxes, crowds[MIXED].largest) = (mixed[..].into(), f32::INFINITY);
        for (index, crowd) in (0..).zip(&crowds) {
            (0..)
                .zip(&crowd.members)
                .for_each(|(number, &it)| homes[it as usize] = (index, number));
        }
        Self { crowds, homes }
    }

    /// Takes note of an instance that has changed, or is the next new one.
    pub fn set(&mut self, instance: usize, aabb: Aabb, look: Option<Look>) {
        if let Some(&(index, number)) = self.homes.get(instance) {
            let crowd = &mut self.crowds[index as usize];
            if crowd.look.is_none() || crowd.look == look {
                crowd.largest = crowd.largest.max(diagonal(&aabb));
                crowd.boxes.set(number, aabb);
                return;
            }
            crowd.boxes.remove(number);
        }
        let Crowd { boxes, members, .. } = &mut self.crowds[MIXED];
        let number = boxes.add(aabb);
        members.resize(members.len().max(number as usize + 1), 0);
        members[number as usize] = instance as u32;
        self.homes.resize(self.homes.len().max(instance + 1), (0, 0));
        self.homes[instance] = (MIXED as u32, number);
    }

    /// Keeps only the first `count` instances.
    pub fn truncate(&mut self, count: usize) {
        // From the last, so that those which come again get the numbers that they had.
        for (index, number) in self.homes.drain(count.min(self.homes.len())..).rev() {
            self.crowds[index as usize].boxes.remove(number);
        }
    }

    /// It may leave out what has a diagonal below `smallest`.
    pub fn cull(&self, frustum: &Frustum, smallest: f64, visible: &mut Visible) {
        let Visible { sorted, runs, mixed, found } = visible;
        sorted.clear();
        runs.clear();
        mixed.clear();
        for crowd in self.crowds.iter().filter(|crowd| f64::from(crowd.largest) >= smallest) {
            frustum.cull(&crowd.boxes, found);
            let members = found.iter().map(|&number| crowd.members[number as usize]);
            match crowd.look {
                None => mixed.extend(members),
                Some(look) if !found.is_empty() => {
                    sorted.extend(members);
                    runs.pop_if(|run| run.0 == look);
                    runs.push((look, sorted.len()));
                }
                Some(_) => {}
            }
        }
    }

    /// The nearest instance that `hit` gives a distance for, among those whose box is on a ray.
    pub fn pick(&self, ray: Ray, hit: impl Fn(usize) -> Option<f64>) -> Option<Picked> {
        let nearest_in = |crowd: &Crowd| {
            let instance = |number: u32| crowd.members[number as usize];
            let mut picked = crowd.boxes.pick_with(ray, |it| hit(instance(it) as usize))?;
            picked.object = instance(picked.object);
            Some(picked)
        };
        self.crowds.iter().filter_map(nearest_in).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
