use camerawork::glam::{DAffine3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::Curve;

/// A transform as its parts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Placement {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Placement {
    pub fn matrix(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// A place that is fixed to a joint, or to the world.
///
/// The still nodes in between are folded into `offset`, so they cost nothing when time moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    pub joint: Option<usize>,
    pub offset: DAffine3,
}

impl Anchor {
    /// A place relative to this one.
    pub fn then(self, transform: DAffine3) -> Self {
        Self { offset: self.offset * transform, ..self }
    }

    pub fn world(&self, world_from_joints: &[DAffine3]) -> DAffine3 {
        self.joint.map_or(self.offset, |joint| world_from_joints[joint] * self.offset)
    }
}

/// An animated node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Joint {
    /// Its parent, whose joint comes earlier in the list.
    pub parent: Anchor,
    pub rest: Placement,
    /// For translation, rotation and scale.
    pub curves: [Option<Curve>; 3],
}

impl Joint {
    /// Its transform relative to its parent, at a time or at rest.
    pub fn at(&self, time: Option<f64>) -> DAffine3 {
        let Some(time) = time else { return self.rest.matrix() };
        let [translation, rotation, scale] = self.curves.each_ref().map(Option::as_ref);
        let vector = |curve: &Curve| curve.at(time).truncate();
        Placement {
            translation: translation.map_or(self.rest.translation, vector),
            rotation: rotation.map_or(self.rest.rotation, |curve| curve.rotation_at(time)),
            scale: scale.map_or(self.rest.scale, vector),
        }
        .matrix()
    }
}
