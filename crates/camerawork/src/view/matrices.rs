//! The matrices for a shader. Each is worked out in `f64` and in closed form, inverses too.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Mat4};

use super::View;

// All is inlined so that the matrices share their terms, and zeros are left out of each sum by
// hand, since the compiler may not drop them.
impl View {
    /// The view matrix. View space has +X right and +Y up; -Z is ahead, or +Z if left-handed.
    #[inline(always)]
    pub fn view_from_world(&self) -> Mat4 {
        let mut translation = self.world_origin();
        translation.z *= self.ahead();
        DMat4::from_mat3_translation(self.view_axes().transpose(), translation).as_mat4()
    }

    /// The inverse of [`View::view_from_world`]: the camera's own transform.
    #[inline(always)]
    pub fn world_from_view(&self) -> Mat4 {
        DMat4::from_mat3_translation(self.view_axes(), self.camera.pose.position).as_mat4()
    }

    /// The projection matrix.
    #[inline(always)]
    pub fn clip_from_view(&self) -> Mat4 {
        let matrix = self.clip_from_local().as_mat4();
        Mat4 { z_axis: matrix.z_axis * self.ahead() as f32, ..matrix }
    }

    /// The inverse of [`View::clip_from_view`].
    #[inline(always)]
    pub fn view_from_clip(&self) -> Mat4 {
        let mut matrix = self.local_from_clip();
        matrix.z_axis.z *= self.ahead();
        matrix.w_axis.z *= self.ahead();
        self.tilted(matrix).as_mat4()
    }

    /// The view and projection matrices in one.
    #[inline(always)]
    pub fn clip_from_world(&self) -> Mat4 {
        let (matrix, rows) = (self.clip_from_local(), self.axes.transpose());
        let column = |local: DVec3| {
            let mut column = matrix.z_axis * local.z;
            column.x += matrix.x_axis.x * local.x;
            column.y += matrix.y_axis.y * local.y;
            column.z = self.z_tilt.map_or(column.z, |tilt| column.z + tilt.dot(local.truncate()));
            column
        };
        let last = column(self.world_origin()) + matrix.w_axis;
        DMat4::from_cols(column(rows.x_axis), column(rows.y_axis), column(rows.z_axis), last)
            .as_mat4()
    }

    /// The inverse of [`View::clip_from_world`].
    #[inline(always)]
    pub fn world_from_clip(&self) -> Mat4 {
        let DMat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = self.local_from_clip();
        let DMat3 { x_axis: right, y_axis: up, z_axis: forward } = self.axes;
        let eye = self.camera.pose.position;
        self.tilted(DMat4::from_cols(
            (right * x.x).extend(0.0),
            (up * y.y).extend(0.0),
            (forward * z.z + eye * z.w).extend(z.w),
            (right * w.x + up * w.y + forward * w.z + eye * w.w).extend(w.w),
        ))
        .as_mat4()
    }

    /// The view-space z of forward.
    #[inline(always)]
    fn ahead(&self) -> f64 {
        -self.camera.pose.handedness.sign()
    }

    /// View space's x, y and z in the world.
    #[inline(always)]
    fn view_axes(&self) -> DMat3 {
        DMat3 { z_axis: self.axes.z_axis * self.ahead(), ..self.axes }
    }

    /// Zero in the world, as `[right, up, forward]` from the eye.
    #[inline(always)]
    fn world_origin(&self) -> DVec3 {
        -self.axes.transpose_mul_vec3(self.camera.pose.position)
    }

    /// How far right and up clip x and y go where w is 1, and where they start.
    #[inline(always)]
    fn half_and_center(&self) -> (DVec2, DVec2) {
        (self.optics.half * DVec2::new(1.0, self.clip.top()), self.optics.center - self.jitter)
    }

    /// To clip space from `[right, up, forward]`.
    #[inline(always)]
    fn clip_from_local(&self) -> DMat4 {
        let (half, center) = self.half_and_center();
        let (scale, tilt) = (half.recip(), self.z_tilt.unwrap_or_default());
        let column = |z: f64, w: f64| (-center * scale * w).extend(z).extend(w);
        DMat4::from_cols(
            DVec4::new(scale.x, 0.0, tilt.x, 0.0),
            DVec4::new(0.0, scale.y, tilt.y, 0.0),
            column(self.z_slope, self.optics.w_slope),
            column(self.z_offset, self.optics.w_offset),
        )
    }

    /// The inverse of `clip_from_local`, were the near plane not oblique.
    #[inline(always)]
    fn local_from_clip(&self) -> DMat4 {
        let (optics, (half, center)) = (&self.optics, self.half_and_center());
        // Clip z and w depend on the distance alone, so they are a 2 by 2 system of their own.
        let inverse = (self.z_slope * optics.w_offset - self.z_offset * optics.w_slope).recip();
        DMat4::from_cols(
            DVec4::new(half.x, 0.0, 0.0, 0.0),
            DVec4::new(0.0, half.y, 0.0, 0.0),
            DVec4::new(0.0, 0.0, optics.w_offset * inverse, -optics.w_slope * inverse),
            DVec4::new(center.x, center.y, -self.z_offset * inverse, self.z_slope * inverse),
        )
    }

    /// Under an oblique near plane, a step sideways keeps its depth only by a step along z too.
    #[inline(always)]
    fn tilted(&self, mut from_clip: DMat4) -> DMat4 {
        if let Some(tilt) = self.z_tilt {
            let ((half, center), z) = (self.half_and_center(), from_clip.z_axis);
            from_clip.x_axis -= z * (tilt.x * half.x);
            from_clip.y_axis -= z * (tilt.y * half.y);
            from_clip.w_axis -= z * tilt.dot(center);
        }
        from_clip
    }
}
