use super::{ClearestSight, ShotId};
use crate::motion::INSTANT;

/// How a director picks among the shots that are enabled and, if they have a trigger, triggered.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Choice {
    /// The highest priority. Between equals, the one on air stays, or else the first is taken.
    #[default]
    Priority,
    /// Each in its turn. While the one whose turn it is cannot go on air, priority decides.
    Sequence(Sequence),
    /// The one that sees the most of a target. All of them run, since any could be next.
    ClearestSight(ClearestSight),
}

/// Shots in a fixed order, timed from when the director starts or is reset.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sequence {
    /// Each shot, with the seconds from its start to that of the next, blends included.
    pub steps: Vec<(ShotId, f64)>,
    /// Starts again after the last step, rather than staying on it.
    pub looping: bool,
}

impl Sequence {
    /// Plays these steps once.
    pub fn new(steps: impl IntoIterator<Item = (ShotId, f64)>) -> Self {
        Self { steps: steps.into_iter().collect(), looping: false }
    }

    /// Playing over and over.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// The length of all steps together, in seconds.
    pub fn seconds(&self) -> f64 {
        self.steps.iter().map(|(_, seconds)| seconds.max(0.0)).sum()
    }

    /// The shot whose turn it is at a time, and the seconds until that ends, if it does.
    pub(super) fn at(&self, time: f64) -> (Option<ShotId>, Option<f64>) {
        let mut time = time + INSTANT;
        if self.looping {
            time %= self.seconds();
        }
        for &(shot, seconds) in &self.steps {
            time -= seconds.max(0.0);
            if time < 0.0 {
                return (Some(shot), Some(INSTANT - time));
            }
        }
        (self.steps.last().map(|&(shot, _)| shot), None)
    }
}
