//! Turning a camera so that a point lands on a chosen place of its picture.

use std::f64::consts::PI;

use glam::{DMat3, DQuat, DVec2, DVec3, FloatExt};

use crate::camera::{Optics, Pose};
use crate::geometry::World;

/// A camera's rotation, which keeps a level horizon except where that would flip the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Aim {
    /// Right, up and forward.
    pub axes: DMat3,
    is_level: bool,
}

/// The sine of the angle from straight up or down, within which a level horizon would spin too fast.
const POLE_SINE: f64 = 0.25;
/// How fast a horizon that was let go at a pole comes level again, in radians a second.
const RIGHTING_SPEED: f64 = PI;

impl Aim {
    /// With a level horizon, and `point`, from the eye, at `place` in the picture.
    pub fn new(point: DVec3, place: DVec2, optics: &Optics, world: &World) -> Self {
        let straight = Pose::looking_along(DVec3::ZERO, point, *world).axes();
        let mut aim = Self { axes: straight, is_level: false };
        aim.point(point, place, optics, world, f64::INFINITY);
        aim
    }

    /// Turns, over `dt` seconds, until `point` is at `place`. A point on the eye changes nothing.
    #[inline(always)]
    pub fn point(&mut self, point: DVec3, place: DVec2, optics: &Optics, world: &World, dt: f64) {
        let seen = seen_at(place, point.length_squared(), optics);
        let level_point = point.reject_from_normalized(world.up());
        let clearance = level_point.length_squared() - seen.x * seen.x;
        if self.is_level && clearance > POLE_SINE.powi(2) * point.length_squared() {
            self.axes = level_axes(point, level_point, seen, clearance.sqrt(), world);
        } else if point.length_squared() > 0.0 && seen.is_finite() {
            self.point_near_pole(point, seen, clearance, world, dt);
        }
    }

    /// Makes the smallest turn, then rights the horizon as far as there is time for.
    #[cold]
    fn point_near_pole(
        &mut self,
        point: DVec3,
        seen: DVec3,
        clearance: f64,
        world: &World,
        dt: f64,
    ) {
        let direction = point.normalize();
        let pose = pose_of(self.axes, DVec3::ZERO, world);
        let arc = DQuat::from_rotation_arc((pose.axes() * seen).normalize_or(direction), direction);
        let mut pose = pose.with_rotation(arc * pose.rotation);
        self.is_level = false;
        let sine = clearance.max(0.0).sqrt() / point.length();
        if sine > 1e-9 {
            let level = level_axes(point, world.level(point), seen, clearance.sqrt(), world);
            let [now, wanted] =
                [pose.right(), level.x_axis].map(|right| right.reject_from_normalized(direction));
            let twist = now.cross(wanted).dot(direction).atan2(now.dot(wanted));
            let freedom = (2.0 * sine / POLE_SINE - 1.0).smoothstep(0.0, 1.0);
            let allowed = if dt.is_finite() { RIGHTING_SPEED * freedom * dt } else { PI };
            self.is_level = twist.abs() <= allowed;
            let righting = DQuat::from_axis_angle(direction, twist.min(allowed).max(-allowed));
            pose = pose.with_rotation(righting * pose.rotation);
        }
        self.axes = pose.axes();
    }

    #[inline]
    pub fn pose(&self, position: DVec3, world: &World) -> Pose {
        pose_of(self.axes, position, world)
    }
}

#[inline]
fn pose_of(axes: DMat3, position: DVec3, world: &World) -> Pose {
    let handedness = world.handedness();
    let axes = DMat3 { z_axis: axes.z_axis * -handedness.sign(), ..axes };
    Pose { position, rotation: DQuat::from_mat3(&axes), handedness }
}

/// The point, as `[right, up, forward]`, that lands on `place` and is this far from the eye.
#[inline]
pub(super) fn seen_at(place: DVec2, distance_squared: f64, optics: &Optics) -> DVec3 {
    let sideways = optics.center + optics.half * place;
    if sideways == DVec2::ZERO {
        return DVec3::new(0.0, 0.0, distance_squared.sqrt());
    }
    seen_off_axis(sideways, distance_squared, *optics)
}

fn seen_off_axis(sideways: DVec2, distance_squared: f64, optics: Optics) -> DVec3 {
    // Solves |sideways * w(z)|² + z² = distance² for z.
    let (slope, offset) = (sideways * optics.w_slope, sideways * optics.w_offset);
    let (a, half_b) = (slope.length_squared() + 1.0, slope.dot(offset));
    let c = offset.length_squared() - distance_squared;
    let ahead = ((half_b * half_b - a * c).max(0.0).sqrt() - half_b) / a;
    // An orthographic picture can be wider than the point is far away; come as close as can be.
    let ahead = ahead.max(0.1 * distance_squared.sqrt() / a.sqrt());
    (sideways * optics.w(ahead)).extend(ahead).normalize() * distance_squared.sqrt()
}

/// The axes with a level horizon in which `point` is `seen`; it is `ahead` along the heading.
#[inline]
fn level_axes(point: DVec3, level_point: DVec3, seen: DVec3, ahead: f64, world: &World) -> DMat3 {
    let to_right = level_point.cross(world.up()) * world.handedness().sign();
    let scale = level_point.length_squared().recip();
    let heading = (level_point * ahead - to_right * seen.x) * scale;
    let right = (to_right * ahead + level_point * seen.x) * scale;
    let height = point.dot(world.up());
    let scale = (height * height + ahead * ahead).recip();
    let (cosine, sine) =
        ((seen.y * height + seen.z * ahead) * scale, (seen.z * height - seen.y * ahead) * scale);
    DMat3::from_cols(
        right,
        world.up() * cosine - heading * sine,
        heading * cosine + world.up() * sine,
    )
}
