//! The nearest place at which a view fits inside a polygon.
//!
//! A view that is as near as it can be touches the polygon: with a corner on one of its edges, or
//! with an edge on one of its corners. Each way of touching is a line segment of places, so the
//! answer is the nearest place on any of those segments at which no edge cuts through the view.

use glam::{BVec2, DVec2};

use crate::geometry::Rect;

/// A polygon, and a view to fit into it.
pub(super) struct Outline<'a> {
    corners: &'a [DVec2],
    extent: Rect,
    /// The length of the world along each axis on which the polygon joins up with itself; else zero.
    period: DVec2,
    /// The view's corners in order, from the middle of their extent.
    view: [DVec2; 4],
    half_size: DVec2,
}

/// An edge may cut this share of the view's size into it, so that an exact fit is a fit.
const TOLERANCE: f64 = 1e-10;

/// The smallest rectangle round some points, if there are any and they are all finite.
pub(super) fn extent_of(points: &[DVec2]) -> Option<Rect> {
    let first = Rect::centered(*points.first()?, DVec2::ZERO);
    points.iter().try_fold(first, |Rect { min, max }, &point| {
        point.is_finite().then(|| Rect { min: min.min(point), max: max.max(point) })
    })
}

impl<'a> Outline<'a> {
    /// `world` is the world's length along each axis, or zero where it does not wrap.
    pub fn new(corners: &'a [DVec2], extent: Rect, world: DVec2, view: [DVec2; 4]) -> Self {
        let joins = world.cmpgt(DVec2::ZERO) & extent.size().cmpge(world * (1.0 - TOLERANCE));
        let half_size = view.into_iter().fold(DVec2::ZERO, |half, corner| half.max(corner.abs()));
        Self { corners, extent, period: DVec2::select(joins, world, DVec2::ZERO), view, half_size }
    }

    pub fn is_rectangle(&self) -> bool {
        self.corners.len() < 3
    }

    /// The view's size, as one number.
    pub fn scale(&self) -> f64 {
        self.half_size.max_element()
    }

    /// The nearest middle for the view. One that fits nowhere keeps to the polygon's extent.
    pub fn nearest(&self, wanted: DVec2) -> DVec2 {
        let (in_extent, is_larger) = self.kept_in(self.extent, wanted);
        if self.is_rectangle() || is_larger.any() || self.fits(in_extent) {
            return in_extent;
        }
        // The segments are tried in rings, from the inside out, since trying one is what costs.
        let mut best = (f64::INFINITY, in_extent);
        let furthest = wanted.distance(self.extent.center())
            + (self.extent.size() + self.half_size).length() * 3.0;
        let mut ring = 0.0..(self.scale() / 8.0).max(furthest * 1e-9);
        while ring.start < best.0.min(furthest) {
            for (from, to) in self.edges().flat_map(|edge| self.touching(edge)) {
                let (direction, length) = (to - from).normalize_and_length();
                let along = (wanted - from).dot(direction).max(0.0).min(length);
                let distance = wanted.distance(from + direction * along);
                if length > 0.0 && ring.contains(&distance) && distance < best.0 {
                    for (way, end) in [(direction, length - along), (-direction, along)] {
                        let free = self.first_inside(from + direction * along, way, end);
                        best = free
                            .map(|place| (wanted.distance(place), place))
                            .filter(|&(distance, _)| distance < best.0)
                            .unwrap_or(best);
                    }
                }
            }
            ring = ring.end..ring.end * 3.0;
        }
        best.1
    }

    /// The nearest middle for the view within a rectangle, and along which axes the view is larger.
    pub fn kept_in(&self, rect: Rect, wanted: DVec2) -> (DVec2, BVec2) {
        let joins = self.period.cmpgt(DVec2::ZERO) & rect.size().cmpge(self.extent.size());
        let (low, high) = (rect.min + self.half_size, rect.max - self.half_size);
        let is_larger: BVec2 = low.cmpgt(high + self.tolerance()) & !joins;
        let inside = DVec2::select(is_larger, rect.center(), wanted.max(low).min(high));
        (DVec2::select(joins, wanted, inside), is_larger)
    }

    /// From the edges to the left of a point and below it, to those to its right and above it.
    pub fn room_at(&self, point: DVec2) -> Rect {
        let mut room = Rect { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };
        for axis in 0..2 {
            for at in self.edges().filter_map(|edge| crossing(edge, point, axis)) {
                if at <= point[axis] {
                    room.min[axis] = room.min[axis].max(at);
                } else {
                    room.max[axis] = room.max[axis].min(at);
                }
            }
        }
        room
    }

    /// The point itself if it is inside the polygon, or else the nearest that is just inside.
    pub fn nearest_point(&self, point: DVec2) -> Option<DVec2> {
        if self.contains(point) {
            return Some(point);
        }
        let hair = self.scale() * 1e-6;
        let on_edge = |(from, to): (DVec2, DVec2)| {
            let (direction, length) = (to - from).normalize_and_length();
            let along = (point - from).dot(direction).min(length - 4.0 * hair).max(4.0 * hair);
            (from + direction * along, direction.perp() * hair)
        };
        let distance = |(at, _): &(DVec2, DVec2)| at.distance(point);
        let (at, aside) =
            self.edges().map(on_edge).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        [at + aside, at - aside].into_iter().find(|&at| self.contains(at))
    }

    pub fn half_size(&self) -> DVec2 {
        self.half_size
    }

    pub fn tolerance(&self) -> f64 {
        self.scale() * TOLERANCE
            + self.extent.min.abs().max(self.extent.max.abs()).max_element() * 16.0 * f64::EPSILON
    }

    fn own_edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| (from, to))
    }

    /// Its edges; where it joins up, those of the copies beside it too, and none along the seam.
    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let copies = |period: f64| if period > 0.0 { -2..=2 } else { 0..=0 };
        let is_seam = move |from: DVec2, to: DVec2| {
            let on = |side: DVec2| from.cmpeq(side) & to.cmpeq(side);
            ((on(self.extent.min) | on(self.extent.max)) & self.period.cmpgt(DVec2::ZERO)).any()
        };
        let offsets = copies(self.period.x).flat_map(move |x| {
            copies(self.period.y).map(move |y| DVec2::new(x.into(), y.into()) * self.period)
        });
        offsets.flat_map(move |offset| {
            let walls = self.own_edges().filter(move |&(from, to)| !is_seam(from, to));
            walls.map(move |(from, to)| (from + offset, to + offset))
        })
    }

    /// The segments of places at which the view touches an edge from either side, or its start.
    fn touching(&self, (from, to): (DVec2, DVec2)) -> [(DVec2, DVec2); 6] {
        let along_edge = |normal: DVec2| {
            let further = |a: DVec2, b: DVec2| if b.dot(normal) > a.dot(normal) { b } else { a };
            let corner = self.view.into_iter().fold(self.view[0], further);
            (from - corner, to - corner)
        };
        let [a, b, c, d] = self.view.map(|corner| from - corner);
        let normal = (to - from).perp();
        [along_edge(normal), along_edge(-normal), (a, b), (b, c), (c, d), (d, a)]
    }

    pub fn fits(&self, place: DVec2) -> bool {
        self.first_inside(place, DVec2::X, 0.0).is_some()
    }

    fn contains(&self, point: DVec2) -> bool {
        let inside = self.extent.min + (point - self.extent.min).rem_euclid(self.period);
        let point = DVec2::select(self.period.cmpgt(DVec2::ZERO), inside, point);
        let crossings = self.own_edges().filter_map(|edge| crossing(edge, point, 0));
        crossings.filter(|&at| point.x < at).count() % 2 == 1
    }

    /// The first place, up to `length` along a line, at which the view is inside the polygon.
    pub fn first_inside(&self, start: DVec2, direction: DVec2, length: f64) -> Option<DVec2> {
        let mut along = 0.0;
        while along <= length && along.is_finite() {
            let place = start + direction * along;
            let (low, high) = (place - self.half_size, place + self.half_size);
            let is_near = |&(from, to): &(DVec2, DVec2)| {
                (from.max(to).cmpgt(low) & from.min(to).cmplt(high)).all()
            };
            let cuts = self.edges().filter(is_near).map(|edge| self.cut(edge, start, direction));
            let ends = cuts.filter(|&(enter, leave)| enter < along && along < leave);
            match ends.map(|(_, leave)| leave).reduce(f64::max) {
                Some(leave) => along = leave,
                None if self.contains(place) => return Some(place),
                // It is wholly outside, so it has an edge to cross first.
                None => {
                    let cuts = self.edges().map(|edge| self.cut(edge, start, direction));
                    let ahead = cuts.filter(|&(enter, leave)| along <= enter && enter < leave);
                    along = ahead.map(|(_, leave)| leave).reduce(f64::min)?;
                }
            }
        }
        None
    }

    /// Between which distances along a line an edge cuts through the view, by separating axes.
    fn cut(&self, (from, to): (DVec2, DVec2), start: DVec2, direction: DVec2) -> (f64, f64) {
        let ([a, b, c, d], tolerance) = (self.view, self.tolerance());
        let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
        for side in [to - from, b - a, c - b, d - c, a - d] {
            let Some(axis) = side.perp().try_normalize() else { continue };
            let reaches = self.view.map(|corner| corner.dot(axis));
            let (first, second) = ((from - start).dot(axis), (to - start).dot(axis));
            let low = first.min(second) - reaches.into_iter().fold(f64::MIN, f64::max) + tolerance;
            let high = first.max(second) - reaches.into_iter().fold(f64::MAX, f64::min) - tolerance;
            let speed = direction.dot(axis);
            if speed != 0.0 {
                enter = enter.max((low / speed).min(high / speed));
                leave = leave.min((low / speed).max(high / speed));
            } else if low >= 0.0 || high <= 0.0 {
                return (0.0, 0.0);
            }
        }
        (enter, leave)
    }
}

/// Where an edge crosses the line that goes through a point along an axis, if it does.
fn crossing((from, to): (DVec2, DVec2), point: DVec2, axis: usize) -> Option<f64> {
    let across = 1 - axis;
    let share = (point[across] - from[across]) / (to[across] - from[across]);
    let crosses = (from[across] > point[across]) != (to[across] > point[across]);
    crosses.then(|| from[axis] + share * (to[axis] - from[axis]))
}
