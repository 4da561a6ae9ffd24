//! How far back from its target a camera can stand.

use glam::{DVec3, FloatExt};

use crate::geometry::Ray;
use crate::rigs::{Contact, SKIN, Walls};

/// The line from a target to where the camera would like to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sight {
    pub target: DVec3,
    pub arm: DVec3,
}

impl Sight {
    /// Part of the way to a later one. The arm swings round, as a camera's does.
    pub fn lerp(&self, later: &Self, share: f64) -> Self {
        let direction = self.arm.lerp(later.arm, share).normalize_or_zero();
        let arm = direction * self.arm.length().lerp(later.arm.length(), share);
        Self { target: self.target.lerp(later.target, share), arm }
    }
}

/// The sphere that holds a camera's near plane, and what it may pass on its way from the target.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub walls: Walls<'a>,
    pub radius: f64,
    pub thin: f64,
    pub up: DVec3,
}

/// Behind this many thin things in a row, the target is as good as hidden.
const MAX_THIN_THINGS: usize = 6;
/// A square post is this much wider across its corners than across its sides, and a little more.
const DIAGONAL: f64 = 1.5;

impl Probe<'_> {
    /// The way back to the camera from the free place nearest to the target, and its length.
    pub fn way_back(&self, sight: &Sight) -> Option<(Ray, f64)> {
        let start = self.walls.freed(sight.target, self.radius)?;
        let way = sight.target + sight.arm - start;
        Some((Ray::new(start, way), way.length()))
    }

    /// The share of the way back that walls cut off.
    pub fn blocked_share(&self, sight: &Sight) -> f64 {
        match self.way_back(sight) {
            Some((ray, length)) if length > 0.0 => 1.0 - self.free_length(ray, length) / length,
            _ => 0.0,
        }
    }

    /// How far along a ray the sphere can be, up to `length`, with only thin things before it.
    pub fn free_length(&self, ray: Ray, length: f64) -> f64 {
        let (mut from, mut stop) = (0.0, 0.0);
        for _ in 0..=MAX_THIN_THINGS {
            let rest = Ray { origin: ray.at(from), ..ray };
            let hit = match self.walls.cast(rest, self.radius, length - from) {
                Contact::Clear => return length,
                Contact::Inside(_) => break,
                Contact::Hit(distance) => from + distance,
            };
            stop = (hit - self.radius * SKIN).max(from);
            from = (hit + 2.0 * self.radius + DIAGONAL * self.thin).min(length);
            if !(self.thin > 0.0 && self.is_thin(ray.at(hit), ray.at(from), ray.direction)) {
                break;
            }
        }
        stop
    }

    /// Whether there is a way round what lies between two points, on both of two opposite sides.
    ///
    /// Each way is closed, so that no wall passes for thin, however it is met.
    fn is_thin(&self, before: DVec3, past: DVec3, direction: DVec3) -> bool {
        let level = direction.cross(self.up).normalize_or(direction.any_orthonormal_vector());
        let goes_round = |side: DVec3| {
            let side = side * (self.radius + DIAGONAL * self.thin);
            [(before + side, past + side), (before, before + side), (past + side, past)]
                .into_iter()
                .all(|(from, to)| self.walls.is_clear(from, to, 0.0))
        };
        [level, level.cross(direction)]
            .into_iter()
            .any(|side| goes_round(side) && goes_round(-side))
    }
}
