use camerawork::glam::{DAffine3, DVec3};
use camerawork::{AnyRig, Camera, Frame, Handover, Pose, Rig, Teleport, World};
use serde::{Deserialize, Serialize};

use super::{Anchor, Joint, Motion, last_key};
use crate::Scene;

/// Plays one of a file's cameras as a rig, which a director can cut or blend to.
///
/// It holds its own keys, so it outlives the scene, and its clones share them. The file's up axis
/// and forward become those of the frame's world, as they do when an engine imports the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnimatedCamera {
    /// How far into the animation it is, in seconds. Set it to scrub.
    pub time: f64,
    /// Seconds of animation for each second of play; below zero it plays backwards. 1 by default.
    pub speed: f64,
    /// Whether it starts again after its last key. By default it stops there.
    pub looping: bool,
    /// Where the file's origin is in the world.
    pub origin: DVec3,
    /// The joints that carry it, from the outermost in.
    chain: Vec<Joint>,
    motion: Motion,
    file_world: World,
    handover: Handover,
}

impl Scene {
    /// The camera with this index as a rig, at time zero. One that is not animated stands still.
    pub fn camera_rig(&self, index: usize) -> Option<AnimatedCamera> {
        let camera = self.cameras.get(index)?.camera;
        let motion = self.animation.motion(index).cloned().unwrap_or(Motion {
            place: Anchor { joint: None, offset: camera.pose.world_from_view() },
            lens: camera.lens,
            curves: Vec::new(),
        });
        let joint = |place: &Anchor| self.animation.joints.get(place.joint?);
        let inside_out = std::iter::successors(joint(&motion.place), |inner| joint(&inner.parent));
        let mut chain: Vec<Joint> = inside_out.cloned().collect();
        chain.reverse();
        Some(AnimatedCamera {
            time: 0.0,
            speed: 1.0,
            looping: false,
            origin: DVec3::ZERO,
            chain,
            motion,
            file_world: self.world,
            handover: Handover::default(),
        })
    }
}

impl AnimatedCamera {
    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f64 {
        last_key(&self.chain, std::iter::once(&self.motion))
    }

    fn camera(&self, world: &World) -> Option<Camera> {
        let time = Some(self.time);
        let carry = |outer: DAffine3, joint: &Joint| outer * joint.parent.offset * joint.at(time);
        let file_from_node =
            self.chain.iter().fold(DAffine3::IDENTITY, carry) * self.motion.place.offset;
        let Camera { pose, lens } = self.motion.camera(&file_from_node, time)?;
        let world_from_file = world.offset_axes() * self.file_world.offset_axes().transpose();
        let (position, axes) =
            (self.origin + world_from_file * pose.position, world_from_file * pose.axes());
        let turned = Pose::from_axes(DVec3::ZERO, axes.x_axis, axes.y_axis, axes.z_axis);
        let pose = Pose { position, ..turned };
        pose.is_usable().then_some(Camera { pose, lens })
    }
}

impl Rig for AnimatedCamera {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let finite_or = |number: f64, other| if number.is_finite() { number } else { other };
        let time = finite_or(self.time + self.speed * frame.dt(), finite_or(self.time, 0.0));
        let duration = self.duration();
        let wraps = self.looping && duration > 0.0;
        self.time = if wraps { time.rem_euclid(duration) } else { time.clamp(0.0, duration) };
        let Some(own) = self.camera(frame.world()) else { return camera };
        Camera { pose: self.handover.ease(own.pose, frame.dt()), ..own }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        if let Some(own) = self.camera(frame.world()) {
            self.handover = Handover::new(&own.pose, &camera.pose, frame);
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.origin += teleport.of_world();
    }

    /// Rewinds, so that a shot plays from the top each time that it is on air.
    fn reset(&mut self) {
        self.time = if self.speed < 0.0 { self.duration() } else { 0.0 };
        self.handover = Handover::default();
    }

    fn seconds_left(&self) -> Option<f64> {
        let end = if self.speed < 0.0 { 0.0 } else { self.duration() };
        let left = (end - self.time) / self.speed;
        (!self.looping && left.is_finite()).then_some(left.max(0.0))
    }
}

/// As a custom rig: it can be a director's shot, but is serialised only on its own.
impl From<AnimatedCamera> for AnyRig {
    fn from(rig: AnimatedCamera) -> Self {
        Self::custom(rig)
    }
}
