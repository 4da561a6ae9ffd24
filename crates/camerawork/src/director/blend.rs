use super::ShotId;
use crate::motion::Ease;

/// How the picture gets from one shot to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Blend {
    /// How long it takes. Anything not above zero is a cut.
    pub seconds: f64,
    /// How it starts and stops. One that interrupts another always starts gently.
    pub ease: Ease,
    /// The way that the eye takes.
    pub route: Route,
}

/// The way that the eye takes during a [`Blend`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Route {
    /// A straight line.
    #[default]
    Straight,
    /// Round the [subject](crate::Camera::subject), which stays in the middle of the picture.
    Arc,
}

impl Blend {
    /// No blend at all.
    pub const CUT: Self = Self::ease(0.0);

    /// A straight blend that starts and stops gently.
    pub const fn ease(seconds: f64) -> Self {
        Self { seconds, ease: Ease::InOut, route: Route::Straight }
    }

    /// A blend round the subject that starts and stops gently.
    pub const fn arc(seconds: f64) -> Self {
        Self { route: Route::Arc, ..Self::ease(seconds) }
    }

    /// Starting and stopping in another way.
    #[must_use]
    pub const fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    pub(super) fn is_cut(&self) -> bool {
        !(self.seconds > 0.0 && self.seconds.is_finite())
    }
}

impl Default for Blend {
    fn default() -> Self {
        Self::ease(0.8)
    }
}

/// The blend for a pair of shots, in place of the director's own.
///
/// A rule that names both shots beats one that names only `to`, which beats one that names only
/// `from`. Between equals, the later wins.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BlendRule {
    /// The shot that is left; `None` for any.
    pub from: Option<ShotId>,
    /// The shot that comes on air; `None` for any.
    pub to: Option<ShotId>,
    /// How to get there.
    pub blend: Blend,
}

impl BlendRule {
    /// The blend of the rule that best fits a change of shot, if any fits.
    pub(super) fn best(rules: &[Self], from: Option<ShotId>, to: Option<ShotId>) -> Option<Blend> {
        let fits = |named: Option<ShotId>, shot| named.is_none() || named == shot;
        rules
            .iter()
            .filter(|rule| fits(rule.from, from) && fits(rule.to, to))
            .max_by_key(|rule| (rule.to.is_some(), rule.from.is_some()))
            .map(|rule| rule.blend)
    }
}
