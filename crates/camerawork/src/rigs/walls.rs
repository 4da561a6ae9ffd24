use glam::DVec3;

use super::{Contact, Frame, Obstacles, SphereCast};
use crate::geometry::{DAabb, Ray, Wrap};

/// A frame's obstacles as rigs ask them: across the seams of a world that wraps, and with any
/// answer that is not a number made harmless.
#[derive(Clone, Copy)]
pub(crate) struct Walls<'a> {
    obstacles: &'a dyn Obstacles,
    wrap: Wrap,
}

/// How far a pick goes, and how far a world goes where it does not wrap. It fits an `f32` squared.
const ENDLESS: f64 = 1e15;
/// How far obstacles may stick out past a seam, in lengths of the world.
const OVERHANG: f64 = 0.25;
/// A sphere is left this share of its radius from a wall, so that it is not found touching it next.
pub(crate) const SKIN: f64 = 0.02;
/// Three walls meet in a corner; the rest are for sharp ones, which push a sphere to and fro.
const MAX_PUSHES: usize = 12;

impl<'a> Walls<'a> {
    pub fn of(frame: &Frame<'a>) -> Option<Self> {
        frame.obstacles().map(|obstacles| Self { obstacles, wrap: *frame.world().wrap() })
    }

    pub fn cast(&self, ray: Ray, radius: f64, length: f64) -> Contact {
        let cast_from = |origin: DVec3| match self.obstacles.cast(SphereCast {
            ray: Ray { origin, ..ray },
            radius,
            length,
        }) {
            Contact::Hit(distance) if distance <= length => Contact::Hit(distance.max(0.0)),
            Contact::Inside(push) if push.is_finite() => Contact::Inside(push),
            Contact::Inside(_) => Contact::Inside(DVec3::ZERO),
            _ => Contact::Clear,
        };
        let Wrap { size, start } = self.wrap;
        if size == DVec3::ZERO {
            return cast_from(ray.origin);
        }
        let reach = size * (0.5 + OVERHANG) + radius;
        let reach = DVec3::select(size.cmpgt(DVec3::ZERO), reach, DVec3::splat(ENDLESS));
        let world = DAabb::centered(start + size / 2.0, reach);
        let order = |contact: &Contact| match *contact {
            Contact::Inside(_) => -1.0,
            Contact::Hit(distance) => distance,
            Contact::Clear => f64::INFINITY,
        };
        let copies = self.wrap.copies(world, DAabb::new(ray.origin, ray.at(length)));
        let contacts = copies.take(64).map(|offset| cast_from(ray.origin - offset));
        contacts.min_by(|a, b| order(a).total_cmp(&order(b))).unwrap_or(Contact::Clear)
    }

    /// Whether a sphere can go straight from one point to another.
    pub fn is_clear(&self, from: DVec3, to: DVec3, radius: f64) -> bool {
        self.cast(Ray::new(from, to - from), radius, from.distance(to)) == Contact::Clear
    }

    /// How far along a ray the first obstacle is. In a world that wraps, it goes once round.
    pub fn pick(&self, ray: Ray) -> Option<f64> {
        let world = self.wrap.size.max_element();
        match self.cast(ray, 0.0, if world > 0.0 { world } else { ENDLESS }) {
            Contact::Hit(distance) => Some(distance),
            _ => None,
        }
    }

    /// Where a sphere comes to rest when it is pushed out of what it overlaps, if it can be.
    pub fn freed(&self, mut center: DVec3, radius: f64) -> Option<DVec3> {
        for _ in 0..MAX_PUSHES {
            let Contact::Inside(push) = self.cast(Ray::new(center, DVec3::X), radius, 0.0) else {
                return Some(center);
            };
            center += push + push.try_normalize()? * (radius * SKIN);
        }
        None
    }
}
