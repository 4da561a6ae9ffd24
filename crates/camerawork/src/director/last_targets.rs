use crate::geometry::Wrap;
use crate::motion::Target;
use crate::rigs::{Frame, Teleport};

/// The targets as a director last saw them, from which it knows them at any moment of a frame.
#[derive(Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Vec<Target>", into = "Vec<Target>")
)]
pub(super) struct LastTargets(pub Vec<Target>);

/// Room is kept for this many, so that only a frame with more than any before it allocates.
const ROOM: usize = 16;

impl LastTargets {
    /// Takes targets that have only just appeared to have stood still all frame.
    #[inline]
    pub fn begin(&mut self, frame: &Frame) {
        let targets = frame.targets();
        if targets.is_empty() && frame.dt() == 0.0 {
            return;
        }
        self.0.resize(targets.len(), Target::MISSING);
        for (last, target) in self.0.iter_mut().zip(targets) {
            if !last.is_usable() {
                *last = target.or_missing();
            }
        }
    }

    /// Moves them a share of the way to where they are at the frame's end.
    #[inline]
    pub fn advance(&mut self, targets: &[Target], share: f64, wrap: &Wrap) {
        for (last, target) in self.0.iter_mut().zip(targets).filter(|(_, to)| to.is_usable()) {
            if share >= 1.0 {
                *last = *target;
            } else if share > 0.0 {
                *last = last.lerp(*target, share, wrap);
            }
        }
    }

    pub fn teleport(&mut self, teleport: Teleport) {
        for (index, last) in self.0.iter_mut().enumerate() {
            last.position += teleport.of_target(index);
        }
    }
}

impl From<Vec<Target>> for LastTargets {
    fn from(mut targets: Vec<Target>) -> Self {
        targets.reserve(ROOM.saturating_sub(targets.len()));
        Self(targets)
    }
}

impl From<LastTargets> for Vec<Target> {
    fn from(targets: LastTargets) -> Self {
        targets.0
    }
}

impl Clone for LastTargets {
    fn clone(&self) -> Self {
        self.0.clone().into()
    }
}
