use std::f64::consts::LN_2;

use glam::{BVec2, DVec2};

use crate::geometry::Rect;
use crate::motion::Decay;

/// Where a target is kept in the picture, and how loosely.
///
/// Inside the dead zone the camera holds still. Outside it, in the soft zone, the camera eases
/// after the target. The target never passes the hard limit. Everything is in fractions of the
/// picture's width and height, and both zones are centred on the spot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Zones {
    /// Where the target is held, from the top-left corner.
    pub spot: DVec2,
    /// The width and height in which the target moves freely.
    pub dead_zone: DVec2,
    /// The width and height that the target never leaves, cut to the picture. `None` is no limit.
    pub hard_limit: Option<DVec2>,
    /// The seconds in which the camera closes half of the way to the dead zone, across and up.
    pub half_life: DVec2,
}

impl Default for Zones {
    fn default() -> Self {
        Self {
            spot: DVec2::splat(0.5),
            dead_zone: DVec2::ZERO,
            hard_limit: Some(DVec2::splat(0.8)),
            half_life: DVec2::splat(0.1),
        }
    }
}

impl Zones {
    /// The dead zone's pixels in a picture, for drawing it.
    pub fn dead_zone_in(&self, picture: Rect) -> Rect {
        Self::pixels(Rect::centered(self.place(), self.dead_reach()), picture)
    }

    /// The hard limit's pixels in a picture, for drawing it.
    pub fn hard_limit_in(&self, picture: Rect) -> Option<Rect> {
        self.limits().map(|limits| Self::pixels(limits, picture))
    }

    fn pixels(places: Rect, picture: Rect) -> Rect {
        let pixel = |place: DVec2| picture.at(place * DVec2::new(0.5, -0.5) + 0.5);
        Rect::new(pixel(places.min), pixel(places.max))
    }

    /// The spot as a place in the picture: from -1 to 1, right and up.
    #[inline]
    pub(super) fn place(&self) -> DVec2 {
        let place = (self.spot - 0.5) * DVec2::new(2.0, -2.0);
        DVec2::select(place.is_finite_mask(), place, DVec2::ZERO)
    }

    /// The places that the target must stay between. They always include the spot.
    #[inline]
    pub(super) fn limits(&self) -> Option<Rect> {
        let (place, reach) = (self.place(), at_least_zero(self.hard_limit?));
        Some(Rect {
            min: (place - reach).max(DVec2::NEG_ONE).min(place),
            max: (place + reach).min(DVec2::ONE).max(place),
        })
    }

    /// How far from the spot the target can be in every direction, in a picture of this half size.
    pub(super) fn room(&self, half_size: DVec2) -> DVec2 {
        let place = self.place();
        let reach = |limits: Rect| (limits.max - place).min(place - limits.min);
        self.limits().map_or(DVec2::INFINITY, |limits| reach(limits) * half_size)
    }

    #[inline]
    fn dead_reach(&self) -> DVec2 {
        at_least_zero(self.dead_zone)
    }

    /// Whether the camera closes in on the spot itself, and equally fast from every side.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.dead_zone == DVec2::ZERO && self.half_life.x == self.half_life.y
    }

    /// The target's gap from the spot after `dt` seconds, in which it moved steadily by `motion`.
    ///
    /// All are in world units, across a picture of this half size. The hard limit is not applied.
    #[inline]
    pub(super) fn soften(&self, gap: DVec2, motion: DVec2, half_size: DVec2, dt: f64) -> DVec2 {
        let dead = at_least_zero(self.dead_reach() * half_size);
        DVec2::new(
            soften(gap.x, motion.x, dead.x, self.half_life.x, dt),
            soften(gap.y, motion.y, dead.y, self.half_life.y, dt),
        )
    }
}

/// Zero in place of what is negative or not a number.
#[inline]
fn at_least_zero(value: DVec2) -> DVec2 {
    let is_positive = BVec2::new(value.x > 0.0, value.y > 0.0);
    DVec2::select(is_positive, value, DVec2::ZERO)
}

/// [`Zones::soften`] along one axis, in closed form.
///
/// A frame has up to three parts: the target comes in from the soft zone, crosses the dead zone,
/// and goes out of its other side.
#[inline]
fn soften(gap: f64, motion: f64, dead: f64, half_life: f64, dt: f64) -> f64 {
    // The excess over the dead zone after a share of the frame.
    let excess_after =
        |excess: f64, share: f64| Decay::new(half_life, dt * share).lag(excess, motion * share);
    let inside = gap.clamp(-dead, dead);
    let excess = gap - inside;
    let mut share_left = 1.0;
    if excess != 0.0 || dead == 0.0 {
        let at_end = excess_after(excess, 1.0);
        if at_end * excess > 0.0 || dead == 0.0 {
            return inside + at_end;
        }
        if half_life > 0.0 && motion != 0.0 {
            let (exponent, share_undamped) = (LN_2 * dt / half_life, -excess / motion);
            let share = if exponent > 0.0 {
                (exponent * share_undamped).ln_1p() / exponent
            } else {
                share_undamped
            };
            // With motion away from the zone, only an underflow gets here.
            share_left = if share_undamped > 0.0 { (1.0 - share).max(0.0) } else { 0.0 };
        }
    }
    let free = inside + motion * share_left;
    let edge = free.clamp(-dead, dead);
    if free == edge { free } else { edge + excess_after(0.0, (free - edge) / motion) }
}

/// The builder methods of a rig that has `zones`, `look_ahead` and `target`.
macro_rules! zone_builders {
    () => {
        /// Holding the target here, in fractions of the picture from its top-left corner.
        #[must_use]
        pub fn spot(mut self, spot: impl Into<glam::DVec2>) -> Self {
            self.zones.spot = spot.into();
            self
        }

        /// Holding still while the target is within this fraction of the picture's width and height.
        #[must_use]
        pub fn dead_zone(mut self, size: impl crate::motion::PerAxis<glam::DVec2>) -> Self {
            self.zones.dead_zone = size.per_axis();
            self
        }

        /// Never letting the target out of this fraction of the picture's width and height.
        #[must_use]
        pub fn hard_limit(mut self, size: impl crate::motion::PerAxis<glam::DVec2>) -> Self {
            self.zones.hard_limit = Some(size.per_axis());
            self
        }

        /// Closing half of the gap in this many seconds, across and up; zero is rigid.
        #[must_use]
        pub fn half_life(mut self, seconds: impl crate::motion::PerAxis<glam::DVec2>) -> Self {
            self.zones.half_life = seconds.per_axis();
            self
        }

        /// Showing where the target will be in this many seconds, on the level and vertically.
        #[must_use]
        pub fn look_ahead(mut self, seconds: impl crate::motion::PerAxis<glam::DVec2>) -> Self {
            self.look_ahead.seconds = seconds.per_axis();
            self
        }

        /// For the frame's target with this index.
        #[must_use]
        pub fn target(self, target: usize) -> Self {
            Self { target, ..self }
        }
    };
}
pub(super) use zone_builders;
