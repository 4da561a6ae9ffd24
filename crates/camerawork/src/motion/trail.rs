use glam::DVec3;

use super::Smooth;
use crate::geometry::is_in_reach;

/// The state that a damper and a spring share: the last goal, and how far behind it they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Trail<T> {
    /// It has no value yet, and will start on its first goal.
    Unset,
    /// It has a value, and takes its first goal to have stood still all frame.
    At(T),
    Behind {
        goal: T,
        lag: DVec3,
    },
}

impl<T: Smooth> Trail<T> {
    pub fn at(value: T) -> Self {
        if is_sound(value) { Self::At(value) } else { Self::Unset }
    }

    #[inline]
    pub fn value(&self) -> Option<T> {
        match *self {
            Self::Unset => None,
            Self::At(value) => Some(value),
            Self::Behind { goal, lag } => Some(goal.moved_by(-lag)),
        }
    }

    /// Its value; before it has one, the goal if that will do.
    #[inline]
    pub fn value_or(&self, goal: T) -> T {
        self.value().unwrap_or_else(|| if is_sound(goal) { goal } else { T::default() })
    }

    /// The lag at the start of the frame and the goal's motion in it; `None` for a bad sample.
    #[inline]
    pub fn sample(&self, goal: T, dt: f64) -> Option<(DVec3, DVec3)> {
        let (lag, motion) = match *self {
            Self::Unset => (goal.offset_to(goal), DVec3::ZERO),
            Self::At(value) => (value.offset_to(goal), DVec3::ZERO),
            Self::Behind { goal: last, lag } => (lag, last.offset_to(goal)),
        };
        if (lag + motion).is_finite() {
            return is_time(dt).then_some((lag, motion));
        }
        // The way to a good goal can overflow, after a huge one. It starts again there.
        (is_time(dt) && is_sound(goal)).then_some((DVec3::ZERO, DVec3::ZERO))
    }

    /// Keeps the value and forgets the goal.
    pub fn let_go(&mut self) {
        *self = self.value().map_or(Self::Unset, Self::At);
    }

    pub fn teleport(&mut self, offset: DVec3) {
        if let Self::At(value) | Self::Behind { goal: value, .. } = self
            && is_in_reach(offset)
        {
            *value = value.moved_by(offset);
        }
    }
}

/// Whether a value can be smoothed: a finite one, and for a rotation, one that has a length.
#[cold]
fn is_sound<T: Smooth>(value: T) -> bool {
    value.offset_to(value).is_finite()
}

/// Times closer than this are the same, so that rounding never delays a change by a frame.
pub(crate) const INSTANT: f64 = 1e-7;

/// Whether a frame can last this long: not negative, and under thirty years.
#[inline]
pub(crate) fn is_time(dt: f64) -> bool {
    (0.0..=1e9).contains(&dt)
}

/// The methods that a damper and a spring share.
macro_rules! trail_methods {
    () => {
        /// Starting from `value`, rather than from its first goal.
        #[must_use]
        pub fn starting_at(self, value: T) -> Self {
            Self { trail: Trail::at(value), ..self }
        }

        /// Where it is; `None` before its first goal.
        pub fn value(&self) -> Option<T> {
            self.trail.value()
        }

        /// Like `update`, for a goal that is set in steps: it has stood at `goal` for the whole frame.
        pub fn approach(&mut self, goal: T, dt: f64) -> T {
            if self.trail.sample(goal, dt).is_some() {
                self.trail.let_go();
            }
            self.update(goal, dt)
        }

        /// Moves it and its goal together, so that it sees no motion.
        pub fn teleport(&mut self, offset: impl Into<DVec3>) {
            self.trail.teleport(offset.into());
        }

        /// Forgets where it is, so that it starts on its next goal.
        pub fn reset(&mut self) {
            *self = Self::new(self.half_life);
        }
    };
}
pub(super) use trail_methods;
