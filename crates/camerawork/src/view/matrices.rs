//! The matrices for a shader. Each is worked out in `f64` and in closed form, inverses too.

use glam::{DMat3, DMat4, DVec3, DVec4, Mat4};

use super::View;

impl View {
    /// The view matrix. View space has +X right and +Y up; -Z is ahead, or +Z if left-handed.
    #[inline]
    pub fn view_from_world(&self) -> Mat4 {
        let rotation = self.view_axes().transpose();
        DMat4::from_mat3_translation(rotation, -(rotation * self.camera.pose.position)).as_mat4()
    }

    /// The inverse of [`View::view_from_world`]: the camera's own transform.
    #[inline]
    pub fn world_from_view(&self) -> Mat4 {
        DMat4::from_mat3_translation(self.view_axes(), self.camera.pose.position).as_mat4()
    }

    /// The projection matrix.
    #[inline]
    pub fn clip_from_view(&self) -> Mat4 {
        self.clip_from(self.axes_in_view(), DVec3::ZERO).as_mat4()
    }

    /// The inverse of [`View::clip_from_view`].
    #[inline]
    pub fn view_from_clip(&self) -> Mat4 {
        self.clip_to(self.axes_in_view(), DVec3::ZERO).as_mat4()
    }

    /// The view and projection matrices in one.
    #[inline]
    pub fn clip_from_world(&self) -> Mat4 {
        self.clip_from(self.axes, self.camera.pose.position).as_mat4()
    }

    /// The inverse of [`View::clip_from_world`].
    #[inline]
    pub fn world_from_clip(&self) -> Mat4 {
        self.clip_to(self.axes, self.camera.pose.position).as_mat4()
    }

    /// View space's x, y and z in the world.
    #[inline]
    fn view_axes(&self) -> DMat3 {
        DMat3 { z_axis: self.axes.z_axis * -self.camera.pose.handedness.sign(), ..self.axes }
    }

    /// Right, up and forward in view space.
    #[inline]
    fn axes_in_view(&self) -> DMat3 {
        DMat3::from_diagonal(DVec3::new(1.0, 1.0, -self.camera.pose.handedness.sign()))
    }

    /// To clip space, from a space in which the camera has these axes and this eye.
    #[inline]
    pub(super) fn clip_from(&self, axes: DMat3, eye: DVec3) -> DMat4 {
        let optics = &self.optics;
        let measure = |axis: DVec3| axis.extend(-axis.dot(eye));
        let distance = measure(axes.z_axis);
        let w = distance * optics.w_slope + DVec4::W * optics.w_offset;
        let (right, up) = (measure(axes.x_axis), measure(axes.y_axis));
        let center = optics.center - self.jitter;
        let x = (right - w * center.x) * optics.half.x.recip();
        let y = (up - w * center.y) * (self.clip.top() * optics.half.y.recip());
        let z = distance * self.z_slope + DVec4::W * self.z_offset;
        let z = self.z_tilt.map_or(z, |tilt| z + right * tilt.x + up * tilt.y);
        DMat4::from_cols(x, y, z, w).transpose()
    }

    /// The inverse of `clip_from`.
    #[inline]
    fn clip_to(&self, axes: DMat3, eye: DVec3) -> DMat4 {
        let optics = &self.optics;
        let (ahead, eye) = (axes.z_axis.extend(0.0), eye.extend(1.0));
        // Clip z and w depend on the distance alone, so they are a 2 by 2 system of their own.
        let inverse = (self.z_slope * optics.w_offset - self.z_offset * optics.w_slope).recip();
        let z = (ahead * optics.w_offset - eye * optics.w_slope) * inverse;
        let (right, up) = (axes.x_axis.extend(0.0), axes.y_axis.extend(0.0));
        // Under an oblique near plane, a step sideways keeps its depth only by a step along z too.
        let (right, up) =
            self.z_tilt.map_or((right, up), |tilt| (right - z * tilt.x, up - z * tilt.y));
        let center = optics.center - self.jitter;
        DMat4::from_cols(
            right * optics.half.x,
            up * (optics.half.y * self.clip.top()),
            z,
            (eye * self.z_slope - ahead * self.z_offset) * inverse
                + right * center.x
                + up * center.y,
        )
    }
}
