//! Keyframes that move a scene's cameras and rigid instances.

mod curve;
mod joint;
mod motion;
mod recorded;
mod rig;

use camerawork::glam::DAffine3;

use crate::Scene;
pub(crate) use curve::{Curve, Interpolation, unit_rotation};
pub(crate) use joint::{Anchor, Joint, Placement};
pub(crate) use motion::{LensNumber, LensNumbers, Motion};
pub use rig::AnimatedCamera;

/// What moves in a scene. [`Scene::set_time`] plays it.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// The names of all the file's animations, by the index that
    /// [`LoadOptions::animation`](crate::LoadOptions::animation) takes.
    pub names: Vec<Option<String>>,
    duration: f64,
    /// Parents come first.
    pub(crate) joints: Vec<Joint>,
    world_from_joints: Vec<DAffine3>,
    instances: Vec<(usize, Anchor)>,
    /// In the order of the scene's cameras, each with its index there.
    cameras: Vec<(usize, Motion)>,
}

impl Animation {
    /// The time of the last key, in seconds. It is zero when nothing moves.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// The indices into [`Scene::instances`] of those that move, in rising order.
    pub fn moving_instances(&self) -> impl ExactSizeIterator<Item = usize> {
        self.instances.iter().map(|(index, _)| *index)
    }

    /// Whether the pose or the lens of the camera with this index changes.
    pub fn moves_camera(&self, camera: usize) -> bool {
        self.motion(camera).is_some()
    }

    pub(crate) fn motion(&self, camera: usize) -> Option<&Motion> {
        let found = self.cameras.binary_search_by_key(&camera, |(index, _)| *index).ok()?;
        Some(&self.cameras[found].1)
    }

    /// Adds a joint at rest, and returns the place of its origin.
    pub(crate) fn add_joint(&mut self, joint: Joint) -> Anchor {
        self.world_from_joints.push(self.world(&joint.parent) * joint.at(None));
        self.joints.push(joint);
        Anchor { joint: Some(self.joints.len() - 1), offset: DAffine3::IDENTITY }
    }

    pub(crate) fn attach_instance(&mut self, index: usize, place: Anchor) {
        if place.joint.is_some() {
            self.instances.push((index, place));
        }
    }

    pub(crate) fn attach_camera(&mut self, index: usize, motion: Motion) {
        if motion.place.joint.is_some() || !motion.curves.is_empty() {
            self.cameras.push((index, motion));
        }
    }

    pub(crate) fn world(&self, place: &Anchor) -> DAffine3 {
        place.world(&self.world_from_joints)
    }

    pub(crate) fn measure_duration(&mut self) {
        self.duration = last_key(&self.joints, self.cameras.iter().map(|(_, motion)| motion));
    }
}

fn last_key<'a>(joints: &'a [Joint], motions: impl Iterator<Item = &'a Motion>) -> f64 {
    let of_joints = joints.iter().flat_map(|joint| joint.curves.iter().flatten());
    let of_lenses = motions.flat_map(|motion| motion.curves.iter().map(|(_, curve)| curve));
    of_joints.chain(of_lenses).map(Curve::end).fold(0.0, f64::max)
}

impl Scene {
    /// Moves the cameras and rigid instances to where they are at a time in seconds, or with
    /// `None` to their rest pose. Before the first key and after the last, they hold still.
    ///
    /// It costs only as much as there are things that move, and allocates nothing. Skins and morph
    /// targets stay at rest, and so does `bounds`: [`Scene::measure_bounds`] gives the present box.
    pub fn set_time(&mut self, time: Option<f64>) {
        if time.is_some_and(f64::is_nan) {
            return;
        }
        let animation = &mut self.animation;
        for (index, joint) in animation.joints.iter().enumerate() {
            animation.world_from_joints[index] = animation.world(&joint.parent) * joint.at(time);
        }
        for (index, place) in &animation.instances {
            let world = animation.world(place);
            if let Some(instance) = self.instances.get_mut(*index).filter(|_| world.is_finite()) {
                instance.world_from_mesh = world;
            }
        }
        for (index, motion) in &animation.cameras {
            let camera = motion.camera(&animation.world(&motion.place), time);
            if let Some((listed, camera)) = self.cameras.get_mut(*index).zip(camera) {
                listed.camera = camera;
            }
        }
    }
}
