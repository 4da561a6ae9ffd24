use glam::DVec3;

use super::Target;
use super::leg::Leg;

/// A smooth curve through points, open or closed, measured by distance along it.
///
/// It passes through every point with no corner, and makes no loop between unevenly spaced ones.
/// Distances are right to about one part in a million. Points that are not finite are left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct Path {
    stored: Stored,
    legs: Vec<Leg>,
    /// The distance to the end of each leg.
    ends: Vec<f64>,
}

/// All that has to be stored of a path.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Stored {
    points: Vec<DVec3>,
    is_closed: bool,
}

/// A place on a path: one of its legs, and that leg's own parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PathPlace {
    leg: usize,
    at: f64,
}

/// Along a leg, the distance to a point is looked at this often, so that no dip is stepped over.
const STRIDE: f64 = 0.5;

impl Path {
    /// The open path through these points.
    pub fn through(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self::new(points, false)
    }

    /// Going on from its last point to its first.
    #[must_use]
    pub fn closed(self) -> Self {
        Self::new(self.stored.points, true)
    }

    pub(crate) fn new(points: impl IntoIterator<Item = impl Into<DVec3>>, is_closed: bool) -> Self {
        let points: Vec<DVec3> =
            points.into_iter().map(Into::into).filter(|&it| Self::accepts(it)).collect();
        let count = points.len();
        let point = |index: usize| match is_closed {
            true => points[(index + count - 1) % count],
            false => points[index.saturating_sub(1).min(count - 1)],
        };
        let leg_count = if is_closed || count < 2 { count } else { count - 1 };
        let legs = (0..leg_count).map(|leg| Leg::new([0, 1, 2, 3].map(|step| point(leg + step))));
        let legs = legs.collect();
        Self { stored: Stored { points, is_closed }, legs, ends: Vec::new() }.stretched(|_| 0.0)
    }

    pub(crate) fn accepts(point: DVec3) -> bool {
        Target::at(point).is_usable()
    }

    /// With each leg counting as at least this long, so that it takes longer to travel.
    pub(crate) fn stretched(mut self, least: impl Fn(usize) -> f64) -> Self {
        let mut end = 0.0;
        let end_of = |(index, leg): (usize, &Leg)| {
            end += leg.length().max(least(index));
            end
        };
        self.ends = self.legs.iter().enumerate().map(end_of).collect();
        self
    }

    /// The points that it passes through.
    pub fn points(&self) -> &[DVec3] {
        &self.stored.points
    }

    /// Whether it goes on from its last point to its first.
    pub fn is_closed(&self) -> bool {
        self.stored.is_closed
    }

    /// The distance from end to end, or once round.
    pub fn length(&self) -> f64 {
        self.ends.last().copied().unwrap_or(0.0)
    }

    /// The point at a distance along it, which stops at the ends or goes round again.
    ///
    /// `None` if it has no points.
    pub fn point(&self, distance: f64) -> Option<DVec3> {
        let (leg, share) = self.locate(distance)?;
        Some(self.point_and_velocity(leg, share).0)
    }

    /// The distance along it to its point that is nearest to `point`. It searches every leg.
    pub fn nearest(&self, point: impl Into<DVec3>) -> f64 {
        let point = point.into();
        self.distance_to(self.nearest_place(|_| point))
    }

    /// The same distance, between zero and the length.
    pub(crate) fn within(&self, distance: f64) -> f64 {
        let is_round = self.is_closed() && self.length() > 0.0;
        let distance = if is_round { distance.rem_euclid(self.length()) } else { distance };
        distance.max(0.0).min(self.length())
    }

    /// The distances to the start and the end of a leg.
    pub(crate) fn span(&self, leg: usize) -> [f64; 2] {
        [leg.checked_sub(1).map_or(0.0, |before| self.ends[before]), self.ends[leg]]
    }

    /// The leg at a distance, and the share of that leg which lies before it.
    pub(crate) fn locate(&self, distance: f64) -> Option<(usize, f64)> {
        let (distance, last) = (self.within(distance), self.legs.len().checked_sub(1)?);
        // Of the legs that meet at a point, this takes one that has a length.
        let leg = self.ends.partition_point(|&end| end < distance || end == 0.0).min(last);
        let [start, end] = self.span(leg);
        Some((leg, if end > start { (distance - start) / (end - start) } else { 0.0 }))
    }

    pub(crate) fn point_and_velocity(&self, leg: usize, share: f64) -> (DVec3, DVec3) {
        let leg = &self.legs[leg];
        let at = leg.parameter_at(share);
        (leg.point(at), leg.velocity(at))
    }

    pub(crate) fn point_of(&self, place: PathPlace) -> DVec3 {
        self.legs.get(place.leg).map_or(DVec3::ZERO, |leg| leg.point(place.at))
    }

    #[inline]
    pub(crate) fn distance_to(&self, place: PathPlace) -> f64 {
        self.legs.get(place.leg).map_or(0.0, |leg| {
            let [start, end] = self.span(place.leg);
            start + (end - start) * leg.share_at(place.at)
        })
    }

    /// The nearest place of all to a point, of which `copy_near` gives the copy near another.
    pub(crate) fn nearest_place(&self, copy_near: impl Fn(DVec3) -> DVec3) -> PathPlace {
        let mut best = (f64::INFINITY, PathPlace::default());
        for (index, leg) in self.legs.iter().enumerate() {
            let point = copy_near(leg.point(0.5));
            for [low, high] in [[0.0, STRIDE], [STRIDE, 1.0]] {
                let has_dip = leg.recession(low, point) < 0.0 && leg.recession(high, point) > 0.0;
                let dip = if has_dip { leg.closest_between([low, high], low, point) } else { low };
                for at in [dip, high] {
                    let distance = leg.point(at).distance_squared(point);
                    if distance < best.0 {
                        best = (distance, PathPlace { leg: index, at });
                    }
                }
            }
        }
        best.1
    }

    /// Where sliding along the path from `place` stops getting closer to `point`.
    ///
    /// It never leaves the path, so it never jumps to another branch. Its cost is in the legs passed.
    pub(crate) fn slide(&self, place: PathPlace, point: DVec3) -> PathPlace {
        let Some(leg) = self.legs.get(place.leg) else { return PathPlace::default() };
        let recession = leg.recession(place.at, point);
        if recession != 0.0 {
            return self.slide_one_way(place, recession < 0.0, point);
        }
        let [on, back] = [true, false].map(|onwards| self.slide_one_way(place, onwards, point));
        let distance = |place| self.point_of(place).distance_squared(point);
        if distance(on) <= distance(back) { on } else { back }
    }

    #[inline]
    fn slide_one_way(&self, mut place: PathPlace, onwards: bool, point: DVec3) -> PathPlace {
        let count = self.legs.len();
        let (sign, end, last_leg) = if onwards { (1.0, 1.0, count - 1) } else { (-1.0, 0.0, 0) };
        for _ in 0..=count {
            let leg = &self.legs[place.leg];
            while (end - place.at) * sign > 0.0 {
                // At fixed marks, so that what is stepped over does not depend on the frame rate.
                let next =
                    (sign * ((sign * place.at / STRIDE).floor() + 1.0) * STRIDE).clamp(0.0, 1.0);
                if leg.recession(next, point) * sign > 0.0 {
                    let between = if onwards { [place.at, next] } else { [next, place.at] };
                    return PathPlace {
                        at: leg.closest_between(between, place.at, point),
                        ..place
                    };
                }
                place.at = next;
            }
            let leg = match (place.leg == last_leg, onwards) {
                (true, _) if !self.is_closed() => break,
                (true, _) => count - 1 - last_leg,
                (false, true) => place.leg + 1,
                (false, false) => place.leg - 1,
            };
            place = PathPlace { leg, at: 1.0 - end };
        }
        place
    }
}

impl From<Stored> for Path {
    fn from(stored: Stored) -> Self {
        Self::new(stored.points, stored.is_closed)
    }
}

impl From<Path> for Stored {
    fn from(path: Path) -> Self {
        path.stored
    }
}
