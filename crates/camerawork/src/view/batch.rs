//! Projecting many points at once.

use fearless_simd::dispatch;
use glam::{DVec2, DVec3, Vec2, Vec3};

use super::View;
use super::batch_distortion::BatchWarp;
use crate::cull::InstructionSet;

impl View {
    /// Writes the pixel of each point, as [`project`](Self::project) does, with vector instructions.
    ///
    /// A point that is behind the camera, beyond where the distortion is valid, or not finite gets
    /// infinity for both x and y. The work is done in `f32` and from the eye, so a pixel on screen
    /// is right to about a millionth of the picture's size, wherever the camera is.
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
        let scale = view.picture.size() / view.optics.half * DVec2::new(0.5, -0.5);
        // Without distortion, the axes can measure in pixels at once.
        let Some(exact) = view.warp() else {
            let projector = Projector::new(view, scale, scale);
            return self.map_points(
                points,
                pixels,
                #[inline(always)]
                move |point| projector.pixel(point, |offset| offset),
            );
        };
        let projector = Projector::new(view, scale, DVec2::ONE);
        let (warp, scale) = (BatchWarp::new(&exact), scale.as_vec2());
        if exact.is_fisheye {
            self.map_points(
                points,
                pixels,
                #[inline(always)]
                move |point| {
                    projector.pixel(
                        point,
                        #[inline(always)]
                        |tangent| warp.fisheye(tangent) * scale,
                    )
                },
            );
        } else {
            self.map_points(
                points,
                pixels,
                #[inline(always)]
                move |point| {
                    projector.pixel(
                        point,
                        #[inline(always)]
                        |tangent| warp.radial_tangential(tangent) * scale,
                    )
                },
            );
        }
    }

    /// A plain loop, compiled for each instruction set. The compiler vectorises it as long as
    /// `pixel_of` is inlined and neither branches nor calls, and it does better than explicit
    /// vectors at parting x, y and z.
    #[inline]
    fn map_points(self, points: &[Vec3], pixels: &mut [Vec2], pixel_of: impl Fn(Vec3) -> Vec2) {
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
    /// Right and up, scaled, and forward.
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
    /// `scale` turns right and up into pixels where w is 1.
    fn new(view: &View, scale: DVec2, axis_scale: DVec2) -> Self {
        let (optics, eye) = (&view.optics, view.camera.pose.position);
        let axes =
            [view.axes.x_axis * axis_scale.x, view.axes.y_axis * axis_scale.y, view.axes.z_axis];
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
    fn pixel(&self, point: Vec3, to_pixels: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let ([right, up, forward], point) = (self.axes, point - self.origin);
        let local = Vec3::new(right.dot(point), up.dot(point), forward.dot(point)) + self.offset;
        let w = local.z * self.w_slope + self.w_offset;
        let pixel = to_pixels(local.truncate() * w.recip()) + self.middle;
        let is_finite = pixel.abs().element_sum() < f32::INFINITY;
        if is_finite & (local.z >= self.least_distance) { pixel } else { Vec2::INFINITY }
    }
}
