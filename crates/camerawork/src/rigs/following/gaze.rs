use glam::DVec3;

use super::Zones;
use super::aim::{Aim, seen_at};
use crate::camera::Optics;
use crate::geometry::{Rect, World};
use crate::motion::Decay;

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
    /// One step through the zones, in which the target gets to `sight` and its lead goes from the first
    /// of `leads` to the second.
    #[inline(never)]
    pub fn ease(
        &mut self,
        sight: DVec3,
        leads: [DVec3; 2],
        zones: &Zones,
        optics: &Optics,
        world: &World,
        dt: f64,
    ) {
        let (goal, next_goal) = (self.sight + leads[0], sight + leads[1]);
        // Across the picture from the line of sight through the spot, and along that line.
        let skew = optics.sight(zones.place()).truncate();
        let split = |vector: DVec3| {
            let local = self.aim.axes.transpose() * vector;
            (local.truncate() - skew * local.z, local.z)
        };
        let ((gap, depth), (motion, closing)) =
            (split(goal - self.aimed_at), split(next_goal - goal));
        let distance = sight.midpoint(self.sight).dot(self.aim.axes.z_axis).max(0.0);
        let gap = zones.soften(gap, motion, optics.half_size(distance), dt);
        let depth = Decay::new(zones.half_life.min_element(), dt).lag(depth, closing);
        let aimed_at = next_goal - self.aim.axes * (gap + skew * depth).extend(depth);
        self.turn(
            sight,
            if aimed_at.is_finite() { aimed_at } else { sight },
            zones,
            optics,
            world,
            dt,
        );
    }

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
