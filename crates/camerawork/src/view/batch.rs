//! Projecting many points at once.

use fearless_simd::dispatch;
use glam::{DVec2, DVec3, Vec2, Vec3};

use super::View;
use crate::cull::InstructionSet;

impl View {
    /// Writes the pixel of each point, as [`project`](Self::project) does, with vector instructions.
    ///
    /// A point behind the camera, or one that is not finite, gets infinity for both x and y. The
    /// work is done in `f32` and from the eye, so a pixel on screen is right to about a millionth of
    /// the picture's size, wherever the camera is.
    ///
    /// # Panics
    ///
    /// If there are fewer pixels than points.
    pub fn project_many(&self, points: &[Vec3], pixels: &mut [Vec2]) {
        InstructionSet::best().project_many(self, points, pixels);
    }
}

impl InstructionSet {
    /// [`View::project_many`], with these instructions.
    pub fn project_many(self, view: &View, points: &[Vec3], pixels: &mut [Vec2]) {
        let projector = Projector::new(view);
        self.map_points(
            points,
            pixels,
            #[inline(always)]
            move |point| projector.pixel(point),
        );
    }

    /// A plain loop, compiled for each instruction set. The compiler vectorises it as long as
    /// `pixel_of` is inlined and neither branches nor calls, and it does better than explicit
    /// vectors at parting x, y and z.
    #[inline]
    pub(crate) fn map_points(
        self,
        points: &[Vec3],
        pixels: &mut [Vec2],
        pixel_of: impl Fn(Vec3) -> Vec2,
    ) {
        assert!(pixels.len() >= points.len(), "each point needs room for its pixel");
        dispatch!(self.0, _ => for (&point, pixel) in points.iter().zip(pixels) {
            *pixel = pixel_of(point);
        });
    }
}

/// A view's way from a point to its pixel, in `f32`.
#[derive(Clone, Copy)]
struct Projector {
    /// The `f32` point nearest to the eye.
    origin: Vec3,
    /// Right and down in pixels where w is 1, and forward.
    axes: [Vec3; 3],
    /// Where `origin` is along those axes, from the eye.
    offset: Vec3,
    /// The pixel that the forward axis meets.
    middle: Vec2,
    w_slope: f32,
    w_offset: f32,
    least_distance: f32,
}

impl Projector {
    fn new(view: &View) -> Self {
        let (optics, eye) = (&view.optics, view.camera.pose.position);
        let scale = view.picture.size() / optics.half * DVec2::new(0.5, -0.5);
        let axes = [view.axes.x_axis * scale.x, view.axes.y_axis * scale.y, view.axes.z_axis];
        let origin = eye.as_vec3();
        Self {
            origin,
            axes: axes.map(|axis| axis.as_vec3()),
            offset: axes.map(|axis| axis.dot(DVec3::from(origin) - eye) as f32).into(),
            middle: (view.picture.center() - optics.center * scale).as_vec2(),
            w_slope: optics.w_slope as f32,
            w_offset: optics.w_offset as f32,
            least_distance: view.camera.lens.near.min(0.0) as f32,
        }
    }

    #[inline(always)]
    fn pixel(&self, point: Vec3) -> Vec2 {
        let ([right, down, forward], point) = (self.axes, point - self.origin);
        let local = Vec3::new(right.dot(point), down.dot(point), forward.dot(point)) + self.offset;
        let w = local.z * self.w_slope + self.w_offset;
        let pixel = local.truncate() * w.recip() + self.middle;
        let is_finite = pixel.abs().element_sum() < f32::INFINITY;
        if is_finite & (local.z >= self.least_distance) { pixel } else { Vec2::INFINITY }
    }
}
