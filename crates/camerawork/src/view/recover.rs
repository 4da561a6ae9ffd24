//! A camera from the matrices of existing code.

use glam::{DMat3, DVec2, DVec3, Mat4};

use super::error::{check, require};
use super::{Clip, ViewError};
use crate::camera::{Camera, Fov, Lens, Pose, Viewport};

/// Sines and ratios within this of their ideal are put down to the rounding of `f32`.
const ROUNDING: f64 = 1e-5;

impl Camera {
    /// The camera that draws what a view and a projection matrix draw, in this viewport and API.
    ///
    /// They may be perspective or orthographic, off-centre, infinite and of either handedness, and
    /// view space may have any axes and scale. An `f32` matrix holds the far plane only roughly: to
    /// about 1% when it is 100,000 times as far as the near one, unless depth is reversed.
    ///
    /// # Errors
    ///
    /// Names what no camera has, such as a skew or a tilted near plane. A perspective matrix whose
    /// depth runs the other way than `clip` says is an error too.
    pub fn from_matrices(
        view_from_world: Mat4,
        clip_from_view: Mat4,
        viewport: Viewport,
        clip: Clip,
    ) -> Result<Self, ViewError> {
        let matrix = clip_from_view.as_dmat4() * view_from_world.as_dmat4();
        let determinant = matrix.determinant();
        let is_invertible = determinant.is_normal();
        require("the matrices' determinant", determinant, is_invertible, "finite and not zero")?;

        // Each row measures a point of the world. Scaled, w is the distance ahead or else 1.
        let w = matrix.row(3);
        let is_perspective = w.truncate() != DVec3::ZERO;
        let scale = if is_perspective { w.truncate().length() } else { w.w };
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| matrix.row(index) / scale);
        let y = y * clip.top();
        let (near_depth, far_depth) = clip.depth_range();
        let (eye, forward) = if is_perspective {
            let planes = DMat3::from_cols(x.truncate(), y.truncate(), w.truncate()).transpose();
            (planes.inverse() * -DVec3::new(x.w, y.w, w.w), w.truncate())
        } else {
            let eye = view_from_world.as_dmat4().inverse().w_axis.truncate();
            (eye, (z.truncate() * (far_depth - near_depth)).normalize())
        };
        let [right, up] = [x, y].map(|row| row.truncate().reject_from_normalized(forward));
        let lean = |a: DVec3, b: DVec3| a.normalize_or_zero().dot(b.normalize_or_zero());
        let shear = lean(x.truncate(), forward).hypot(lean(y.truncate(), forward));
        for (name, sine) in [
            ("the projection's skew", lean(right, up)),
            ("the near plane's tilt", z.truncate().normalize_or_zero().cross(forward).length()),
            ("the orthographic projection's shear", if is_perspective { 0.0 } else { shear }),
        ] {
            require(name, sine, sine.abs() < ROUNDING, "zero")?;
        }

        let at_eye = eye.extend(1.0);
        let (z_slope, z_offset) = (z.truncate().dot(forward), z.dot(at_eye));
        let axis = if is_perspective { forward.extend(0.0) } else { at_eye };
        let shift = DVec2::new(x.dot(axis), y.dot(axis)) / -2.0;
        let half = DVec2::new(right.length(), up.length()).recip();
        let lens = if is_perspective {
            let runs_right_way = z_offset * (far_depth - near_depth) < 0.0;
            let direction = "of the other sign, or the clip convention's depth the other way round";
            require("the projection's depth offset", z_offset, runs_right_way, direction)?;
            let distance = |depth: f64| z_offset / (depth - z_slope);
            let has_end = (far_depth - z_slope) * z_offset.signum() > 1e-14 * z_slope.abs();
            let far = if has_end { distance(far_depth) } else { f64::INFINITY };
            Lens::perspective(Fov::Vertical(2.0 * half.y.atan()), distance(near_depth)..far)
        } else {
            let distance = |depth: f64| (depth - z_offset) / z_slope;
            let range = distance(near_depth)..distance(far_depth);
            Lens::orthographic(Fov::Vertical(2.0 * half.y), range)
        };
        let stretch = half.x / half.y / viewport.aspect();
        let pixel_aspect = if (stretch - 1.0).abs() < ROUNDING { 1.0 } else { stretch };
        let camera = Self::new(
            Pose::from_axes(eye, right, up, forward),
            Lens { shift, pixel_aspect, ..lens },
        );
        check(&camera, viewport).map(|()| camera)
    }
}
