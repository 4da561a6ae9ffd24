//! Following a target through a part of a polygon that is too narrow for the view.

use glam::{DVec2, DVec3};

use super::jump::find_jump;
use super::outline::Outline;
use crate::motion::Spring;

/// A scroll ends when this share of the view's size is left.
const ARRIVED: f64 = 1e-6;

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
    /// It is the nearest that fits, unless that loses a target that is in the polygon and in the
    /// picture that is wanted.
    pub fn place(self, outline: &Outline) -> (DVec2, bool) {
        let nearest = outline.nearest(self.middle);
        let is_lost = |&target: &DVec2| {
            !outline.shows(nearest, target)
                && outline.shows(self.middle, target)
                && outline.contains(target)
        };
        match self.to_target.map(|offset| self.middle + offset).filter(is_lost) {
            Some(target) => {
                let beside = outline.nearest_beside(target, self.middle);
                (beside, !outline.fits(beside))
            }
            None => (nearest, false),
        }
    }
}

/// The scroll into a narrow part, along it, and out again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Narrows {
    /// How far the view still is from its place.
    scroll: Spring<DVec2>,
    was_narrow: bool,
}

impl Narrows {
    pub fn new() -> Self {
        Self { scroll: Spring::new(0.0).starting_at(DVec2::ZERO), was_narrow: false }
    }

    /// The middle of the view after a frame that began with it at `shown`, and whether the scroll
    /// has further to go.
    pub fn advance(
        &mut self,
        outline: &Outline,
        [from, to]: [Wish; 2],
        shown: DVec2,
        half_life: f64,
        dt: f64,
    ) -> (DVec2, bool) {
        let ((start, starts_narrow), (end, is_narrow)) = (from.place(outline), to.place(outline));
        let left = self.scroll.value().unwrap_or_default();
        // It was sliding round a corner, or a zoom has changed what is narrow.
        if (!self.was_narrow && left == DVec2::ZERO) || starts_narrow != self.was_narrow {
            self.scroll.teleport((shown - start - left).extend(0.0));
        }
        self.was_narrow = is_narrow;
        self.scroll.half_life = DVec3::splat(half_life);

        let (travel, least) = (from.middle.distance(to.middle), outline.scale() * ARRIVED);
        let place = |share| from.lerp(to, share).place(outline).0;
        let mut share_left = 1.0;
        if let Some([(_, before), (share, after)]) = find_jump(place, end, travel, least) {
            self.scroll.approach(DVec2::ZERO, dt * share);
            self.scroll.teleport((before - after).extend(0.0));
            share_left -= share;
        }
        let left = self.scroll.approach(DVec2::ZERO, dt * share_left);
        let is_scrolling = left.length() > least;
        (if is_scrolling { end + left } else { end }, is_scrolling || is_narrow)
    }
}
