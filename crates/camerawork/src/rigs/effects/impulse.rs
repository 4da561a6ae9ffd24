use std::f64::consts::TAU;

use glam::DVec3;

use crate::geometry::Wrap;
use crate::motion::Ease;

/// A blow from a place in the world, which throws a camera one way and lets it ring down.
///
/// Give it to [`Shake::add_impulse`](super::Shake::add_impulse).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Impulse {
    /// Where it happens.
    pub origin: DVec3,
    /// About how far it throws a camera that is close by, in world units.
    pub strength: f64,
    /// Which way it throws the camera first; `None` is away from the origin.
    pub direction: Option<DVec3>,
    /// The distance at which it has faded to nothing. At half of that it has half of its strength.
    pub reach: f64,
    /// How long it rings.
    pub seconds: f64,
    /// Swings a second.
    pub frequency: f64,
}

/// Closer than about this, "away from the origin" fades out rather than spinning round.
const CORE_RADIUS: f64 = 0.1;

impl Impulse {
    /// A blast that reaches 50 units and rings for 0.6 seconds.
    pub fn at(origin: impl Into<DVec3>, strength: f64) -> Self {
        let origin = origin.into();
        Self { origin, strength, direction: None, reach: 50.0, seconds: 0.6, frequency: 7.0 }
    }

    /// Throwing the camera this way first, as a recoil or a landing does.
    #[must_use]
    pub fn along(self, direction: impl Into<DVec3>) -> Self {
        Self { direction: Some(direction.into()), ..self }
    }

    /// Fading to nothing at this distance.
    #[must_use]
    pub fn reach(self, reach: f64) -> Self {
        Self { reach, ..self }
    }

    /// Ringing for this many seconds.
    #[must_use]
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        let sum = self.strength + self.reach + self.seconds + self.frequency;
        (self.origin + self.direction.unwrap_or_default() + sum).is_finite()
    }

    /// How much of its strength is left at this age.
    pub(super) fn swing(&self, age: f64) -> f64 {
        self.strength * (1.0 - age / self.seconds).powi(2)
    }

    /// How far it has thrown a camera at `place`, at this age.
    pub(super) fn offset(&self, place: DVec3, age: f64, wrap: &Wrap) -> DVec3 {
        let away = wrap.offset(self.origin, place);
        let distance = away.length();
        let direction =
            self.direction.map_or(away / distance.hypot(CORE_RADIUS), DVec3::normalize_or_zero);
        let fade = 1.0 - Ease::InOut.at(distance / self.reach.max(0.0));
        direction * (fade * self.swing(age) * (TAU * self.frequency * age).sin())
    }
}
