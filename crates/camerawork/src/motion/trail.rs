use glam::DVec3;

use super::Smooth;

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
    #[inline]
    pub fn value(&self) -> Option<T> {
        match *self {
            Self::Unset => None,
            Self::At(value) => Some(value),
            Self::Behind { goal, lag } => Some(goal.moved_by(-lag)),
        }
    }

    /// The lag at the start of the frame and the goal's motion in it; `None` for a bad sample.
    #[inline]
    pub fn sample(&self, goal: T, dt: f64) -> Option<(DVec3, DVec3)> {
        let (lag, motion) = match *self {
            Self::Unset => (goal.offset_to(goal), DVec3::ZERO),
            Self::At(value) => (value.offset_to(goal), DVec3::ZERO),
            Self::Behind { goal: last, lag } => (lag, last.offset_to(goal)),
        };
        (is_time(dt) && (lag + motion).is_finite()).then_some((lag, motion))
    }

    /// Keeps the value and forgets the goal.
    pub fn let_go(&mut self) {
        *self = self.value().map_or(Self::Unset, Self::At);
    }

    pub fn teleport(&mut self, offset: DVec3) {
        if let Self::At(value) | Self::Behind { goal: value, .. } = self
            && offset.is_finite()
        {
            *value = value.moved_by(offset);
        }
    }
}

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
            let is_finite = value.offset_to(value).is_finite();
            Self { trail: if is_finite { Trail::At(value) } else { Trail::Unset }, ..self }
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
