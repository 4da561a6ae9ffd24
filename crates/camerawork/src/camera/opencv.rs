//! Poses in the axes of computer vision: +X right, +Y down and +Z ahead.

use glam::{DAffine3, DMat3};

use super::Pose;

impl Pose {
    /// From the extrinsics `[R | t]` of OpenCV or COLMAP, which take the world to the camera.
    ///
    /// The world is left as it is. Build the argument with [`DAffine3::from_rotation_translation`];
    /// OpenCV's `rvec` is [`DQuat::from_scaled_axis`](glam::DQuat::from_scaled_axis).
    pub fn from_opencv(camera_from_world: DAffine3) -> Self {
        let DAffine3 { matrix3: axes, translation } = camera_from_world.inverse();
        Self::from_axes(translation, axes.x_axis, -axes.y_axis, axes.z_axis)
    }

    /// The inverse of [`Pose::from_opencv`]. For a left-handed pose, `R` holds a reflection.
    pub fn to_opencv(&self) -> DAffine3 {
        let rotation = DMat3::from_cols(self.right(), -self.up(), self.forward()).transpose();
        DAffine3::from_mat3_translation(rotation, -(rotation * self.position))
    }
}
