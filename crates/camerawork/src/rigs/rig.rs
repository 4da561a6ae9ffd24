use glam::DVec3;

use super::Frame;
use crate::camera::{Camera, Lens, Pose};
use crate::geometry::is_in_reach;
use crate::motion::INSTANT;

/// A camera's behaviour: it takes the camera so far and returns it moved.
///
/// A tuple, an array or a `Vec` of rigs is a rig that runs them in order, so what comes last has
/// the last word. A [`Lens`], a [`Pose`] and a [`Camera`] are rigs that set those parts. Your own
/// rig needs only [`Rig::apply`].
pub trait Rig {
    /// Advances by one frame, and returns `camera` with this rig's changes.
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera;

    /// Advances by one frame, starting from a level camera at the origin with the default lens.
    #[inline]
    fn update(&mut self, frame: &Frame) -> Camera {
        self.apply(Camera::new(Pose::level(frame.world()), Lens::default()), frame)
    }

    /// Carries on from where `camera` is, without a jump, and eases into its own ways from there.
    ///
    /// `frame` holds the targets as they were when `camera` was made; no time passes. A fixed lens,
    /// pose or camera stays as it is: to change those smoothly, blend with a director.
    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        let _ = (camera, frame);
    }

    /// Says that a target or the whole world has jumped, so that the next frame shows no swoop.
    fn teleport(&mut self, teleport: Teleport) {
        let _ = teleport;
    }

    /// Forgets its lag and momentum, so that the next frame starts settled, as after a cut.
    fn reset(&mut self) {}

    /// Whether the rig itself cut to another picture in the last update, so that a renderer should
    /// drop its history. Do that after your own [reset](Rig::reset) or teleport of a target too.
    ///
    /// In a list of rigs, those after one that cuts are reset, so none smooths the cut.
    #[inline]
    fn has_cut(&self) -> bool {
        false
    }

    /// The seconds until it has played to its end; `None` for a rig that has no end.
    ///
    /// An open [`Rail`](crate::Rail) has one, and so has a director's sequence that does not loop. A
    /// list of rigs ends with the last of its parts that has one.
    fn seconds_left(&self) -> Option<f64> {
        None
    }

    /// Whether it has [an end](Rig::seconds_left), and has come to it.
    fn is_finished(&self) -> bool {
        self.seconds_left().is_some_and(|left| left <= INSTANT)
    }
}

/// A jump that is not motion. Tell [`Rig::teleport`] before the first frame with the new positions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Teleport {
    /// The origin was moved, which added this to every position: to paths and bounds too.
    World(DVec3),
    /// The target with this index jumped by this much. What follows it jumps along.
    Target(usize, DVec3),
}

impl Teleport {
    /// How far the things that stand still in the world have moved. Never other than finite.
    pub fn of_world(self) -> DVec3 {
        match self {
            Self::World(offset) if is_in_reach(offset) => offset,
            _ => DVec3::ZERO,
        }
    }

    /// How far the target with this index has moved. Never other than finite.
    pub fn of_target(self, index: usize) -> DVec3 {
        match self {
            Self::Target(target, offset) if target == index && is_in_reach(offset) => offset,
            _ => self.of_world(),
        }
    }
}
