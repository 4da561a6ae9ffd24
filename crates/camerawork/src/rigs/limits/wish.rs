//! Where a view goes in a polygon, so that it also keeps a target in the picture.

use glam::{BVec2, DVec2};

use super::outline::Outline;
use crate::motion::Ease;

/// A passage ahead draws the view in once the target is this share of half the view from its edge.
const FORESIGHT: f64 = 0.4;
/// Where there is room, a target is at most this share of the way from the middle to the edge.
const COMFORTABLE: f64 = 0.8;
const ROUNDING: f64 = 1e-8;

/// Where the middle of the view is wanted at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Wish {
    pub middle: DVec2,
    /// From there to the target.
    pub to_target: Option<DVec2>,
}

impl Wish {
    pub fn lerp(self, later: Self, share: f64) -> Self {
        let to_target = later.to_target.map(|end| self.to_target.unwrap_or(end).lerp(end, share));
        Self { middle: self.middle.lerp(later.middle, share), to_target }
    }

    /// The place for the view, and whether the polygon is too narrow for it there.
    ///
    /// It is the nearest that fits, unless that loses a target that the wanted picture has.
    pub fn place(self, outline: &Outline) -> (DVec2, bool) {
        let (nearest, half_size) = (outline.nearest(self.middle), outline.half_size());
        let in_picture = |offset: &DVec2| offset.abs().cmple(half_size).all();
        let target = self.to_target.filter(in_picture).map(|offset| self.middle + offset);
        // One that jumps above the outline of a low passage is still in that passage.
        let Some(inside) = target.and_then(|target| outline.nearest_point(target)) else {
            return (nearest, false);
        };

        let overrun = overrun(outline, inside, nearest);
        if overrun != DVec2::ZERO {
            // The view is pushed along, and catches up over the next half of its own size.
            let depth = (overrun / half_size).abs().max_element();
            let beside = self.beside(outline, inside);
            return ((nearest + overrun).lerp(beside, Ease::InOut.at(depth)), true);
        }
        if target == Some(inside) {
            self.showing(outline, inside, nearest)
        } else {
            (nearest, false)
        }
    }

    /// [`Wish::place`] where a slope or an inner corner may have pushed the view off the target.
    fn showing(self, outline: &Outline, target: DVec2, nearest: DVec2) -> (DVec2, bool) {
        let half_size = outline.half_size();
        let off_center = |place: DVec2| ((target - place) / half_size).abs().max_element();
        let wanted = off_center(self.middle).max(COMFORTABLE);
        if off_center(nearest) <= wanted {
            return (nearest, false);
        }
        // Going along its own diagonal, the view clears an edge with the target nearest its middle.
        let best = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .map(|signs| (half_size * DVec2::from(signs)).normalize_and_length())
            .into_iter()
            .filter_map(|(way, length)| outline.first_inside(target, way, length))
            .min_by(|a, b| off_center(*a).total_cmp(&off_center(*b)));
        let allowed = best.map_or(1.0, off_center).max(wanted) + ROUNDING;
        if off_center(nearest) <= allowed {
            return (nearest, false);
        }

        let (beside, reach) = (self.beside(outline, target), half_size * allowed);
        let start = nearest.max(target - reach).min(target + reach);
        let slid = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].into_iter().filter_map(|way| {
            outline.first_inside(start, way, (target - start).dot(way) + reach.dot(way.abs()))
        });
        let closest =
            || slid.chain(best).min_by(|a, b| a.distance(nearest).total_cmp(&b.distance(nearest)));
        let fitting = outline.fits(beside).then_some(beside).or_else(closest);
        (fitting.unwrap_or(beside), fitting.is_none())
    }

    /// The place for the view between the edges that are level with a point, and above and below it.
    fn beside(self, outline: &Outline, point: DVec2) -> DVec2 {
        let room = outline.room_at(point);
        let (place, is_larger) = outline.kept_in(room, self.middle);
        // A slanted passage is narrow both ways. Centred along it too, the view would sway at a jump.
        let widths = room.size() / outline.half_size();
        let is_along = BVec2::new(widths.x > widths.y, widths.x <= widths.y);
        DVec2::select(is_along & is_larger, self.middle, place)
    }
}

/// How far past the view at `middle` a passage reaches that is too narrow for it, near a point.
fn overrun(outline: &Outline, point: DVec2, middle: DVec2) -> DVec2 {
    let (half_size, room) = (outline.half_size(), outline.room_at(point));
    let least = 4.0 * outline.tolerance();
    let towards = |axis: usize, sign: f64| {
        let mut ahead = point;
        ahead[axis] += sign * FORESIGHT * half_size[axis];
        ahead[axis] = ahead[axis].min(room.max[axis] - least).max(room.min[axis] + least);
        let past = sign * (ahead[axis] - middle[axis]) - half_size[axis];
        let is_narrow =
            |at| outline.room_at(at).size()[1 - axis] < 2.0 * half_size[1 - axis] - least;
        if past > least && (is_narrow(ahead) || is_narrow(point)) { sign * past } else { 0.0 }
    };
    [0, 1].map(|axis| towards(axis, 1.0) + towards(axis, -1.0)).into()
}
