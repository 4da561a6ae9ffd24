use glam::DVec3;

use super::Zones;
use super::aim::{Aim, seen_at};
use crate::camera::Optics;
use crate::geometry::{Rect, World};

/// Where a [`LookAt`](super::LookAt) is looking, and where its target is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Gaze {
    /// The target in the world.
    pub target: DVec3,
    /// The target from the eye.
    pub sight: DVec3,
    /// From the eye, the point that is on the spot. It trails the target and its lead.
    pub aimed_at: DVec3,
    pub aim: Aim,
}

impl Gaze {
    /// Puts `aimed_at` on the spot, or as near as the hard limit for the target at `sight` allows.
    #[inline(always)]
    pub fn turn(
        &mut self,
        sight: DVec3,
        aimed_at: DVec3,
        zones: &Zones,
        optics: &Optics,
        world: &World,
        dt: f64,
    ) {
        (self.sight, self.aimed_at) = (sight, aimed_at);
        self.aim.point(aimed_at, zones.place(), optics, world, dt);
        if let Some(limits) = zones.limits() {
            let seen = self.aim.axes.transpose() * sight;
            let (low, high) =
                (optics.unproject(limits.min, seen.z), optics.unproject(limits.max, seen.z));
            if !(seen.z > 0.0
                && (low.x..=high.x).contains(&seen.x)
                && (low.y..=high.y).contains(&seen.y))
            {
                self.hold_at_limit(limits, zones, *optics, world);
            }
        }
    }

    #[cold]
    fn hold_at_limit(&mut self, limits: Rect, zones: &Zones, optics: Optics, world: &World) {
        let seen = self.aim.axes.transpose() * self.sight;
        let place = optics.project(seen.with_z(seen.z.max(1e-6 * self.sight.length())));
        let distance = if seen.z > 0.0 { self.aimed_at.length() } else { self.sight.length() };
        let on_spot = seen_at(zones.place(), distance * distance, &optics);
        if place.is_finite() && on_spot.is_finite() {
            self.aim.point(self.sight, place.max(limits.min).min(limits.max), &optics, world, 0.0);
            self.aimed_at = self.aim.axes * on_spot;
        }
    }
}
