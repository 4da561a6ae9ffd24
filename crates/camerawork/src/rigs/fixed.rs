//! A lens, a pose or a whole camera as a rig, which sets that part and leaves the rest.

use super::{Frame, Rig, Teleport};
use crate::camera::{Camera, Lens, Pose};

/// Put it first, so that the rigs after it know what is in the picture and can set its focus.
impl Rig for Lens {
    #[inline]
    fn apply(&mut self, camera: Camera, _: &Frame) -> Camera {
        Camera { lens: *self, ..camera }
    }
}

impl Rig for Pose {
    #[inline]
    fn apply(&mut self, camera: Camera, _: &Frame) -> Camera {
        Camera { pose: *self, ..camera }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.position += teleport.of_world();
    }
}

impl Rig for Camera {
    #[inline]
    fn apply(&mut self, _: Camera, _: &Frame) -> Camera {
        *self
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.pose.teleport(teleport);
    }
}
