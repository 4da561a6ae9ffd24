use glam::DVec2;

/// One axis of a gamepad, from -1 to 1. Right and up are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PadAxis {
    /// The left stick, sideways.
    LeftX,
    /// The left stick, up and down.
    LeftY,
    /// The right stick, sideways.
    RightX,
    /// The right stick, up and down.
    RightY,
    /// The right trigger less the left one.
    Triggers,
}

/// A gamepad's sticks and triggers, as the device reports them. Its buttons are [`Button`](super::Button)s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gamepad {
    /// From -1 to 1, right and up.
    pub left_stick: DVec2,
    /// From -1 to 1, right and up.
    pub right_stick: DVec2,
    /// From 0 to 1.
    pub left_trigger: f64,
    /// From 0 to 1.
    pub right_trigger: f64,
    /// A stick this close to the middle counts as at rest, so that a worn one does not drift.
    pub dead_zone: f64,
}

impl Gamepad {
    /// With nothing pushed.
    pub const IDLE: Self = Self {
        left_stick: DVec2::ZERO,
        right_stick: DVec2::ZERO,
        left_trigger: 0.0,
        right_trigger: 0.0,
        dead_zone: 0.15,
    };

    /// An axis with the dead zone taken out. The zone is round, so diagonals do not snap to an axis.
    #[inline]
    pub fn axis(&self, axis: PadAxis) -> f64 {
        let live = |stick: DVec2| {
            if stick.length_squared() > self.dead_zone.powi(2) && stick.is_finite() {
                let push = (stick.length() - self.dead_zone) / (1.0 - self.dead_zone);
                stick.normalize_or_zero() * if push > 0.0 { push.min(1.0) } else { 0.0 }
            } else {
                DVec2::ZERO
            }
        };
        match axis {
            PadAxis::LeftX => live(self.left_stick).x,
            PadAxis::LeftY => live(self.left_stick).y,
            PadAxis::RightX => live(self.right_stick).x,
            PadAxis::RightY => live(self.right_stick).y,
            PadAxis::Triggers => live(DVec2::X * (self.right_trigger - self.left_trigger)).x,
        }
    }
}

impl Default for Gamepad {
    fn default() -> Self {
        Self::IDLE
    }
}
