use glam::{DVec2, DVec3};

use crate::motion::Spring;

/// Leads a moving target, so that the player sees where it is going.
///
/// The lead hangs on a spring, so it swings over smoothly when the target turns round. It stays
/// well inside the hard limit, however fast the target goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct LookAhead {
    /// How many seconds of travel to lead by, on the level and vertically; zero for none.
    pub seconds: DVec2,
    /// The seconds in which the lead gets half way to a new direction.
    pub half_life: f64,
    /// In `[right, up, back]` of the world.
    lead: Option<Spring<DVec3>>,
}

/// The share of the room inside the hard limit that the lead may take. The rest is for the lag, so
/// that a turn does not knock against the limit.
const SHARE_OF_ROOM: f64 = 0.75;

impl Default for LookAhead {
    fn default() -> Self {
        Self { seconds: DVec2::ZERO, half_life: 0.5, lead: None }
    }
}

impl LookAhead {
    /// Whether it leads, or is still coming to rest.
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.seconds != DVec2::ZERO || self.lead.is_some()
    }

    #[inline]
    pub(super) fn lead(&self) -> DVec3 {
        self.lead.and_then(|lead| lead.value()).unwrap_or_default()
    }

    /// Advances by `dt` seconds at a steady velocity, with `room` to each side and above and below.
    pub(super) fn advance(&mut self, velocity: DVec3, room: DVec2, dt: f64) {
        let reach = (room * SHARE_OF_ROOM).max(DVec2::ZERO);
        let level = (velocity.with_y(0.0) * self.seconds.x).clamp_length_max(reach.x);
        let goal = level.with_y((velocity.y * self.seconds.y).min(reach.y).max(-reach.y));
        let spring = self.lead.get_or_insert(Spring::new(0.0).starting_at(DVec3::ZERO));
        spring.half_life =
            DVec3::splat(if self.half_life.is_finite() { self.half_life } else { 0.0 });
        let lead = spring.approach(goal, dt);
        if self.seconds == DVec2::ZERO && lead.length_squared() < 1e-18 {
            self.reset();
        }
    }

    pub(super) fn reset(&mut self) {
        self.lead = None;
    }
}
