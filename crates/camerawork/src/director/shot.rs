use super::{AnyRig, Trigger};

/// Names one of a director's shots. It stays good while others are added and removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShotId(pub(super) usize);

/// One of a director's cameras, and when it is wanted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shot<R = AnyRig> {
    /// What files and inspectors call it, and what [`Director::find`](super::Director::find) takes.
    pub name: String,
    /// The higher goes on air.
    pub priority: i32,
    /// Whether it can go on air at all.
    pub enabled: bool,
    /// If there is one, it can go on air only while a target is inside.
    pub trigger: Option<Trigger>,
    /// Its rig [takes over](crate::Rig::take_over) from the picture that was on air, rather than
    /// being [reset](crate::Rig::reset): for handing control back to a player.
    pub take_over: bool,
    /// It is a cutscene: it plays from the top [to its end](crate::Rig::seconds_left), even if its
    /// trigger is left, and disables itself as it goes off the air. Enable it to play it again.
    pub once: bool,
    /// Its camera.
    pub rig: R,
}

impl<R> Shot<R> {
    /// An enabled shot with no name and no trigger.
    pub fn new(rig: impl Into<R>, priority: i32) -> Self {
        let rig = rig.into();
        Self {
            name: String::new(),
            priority,
            enabled: true,
            trigger: None,
            take_over: false,
            once: false,
            rig,
        }
    }

    /// With a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Wanted only while a target is inside a volume.
    #[must_use]
    pub fn with_trigger(self, trigger: impl Into<Trigger>) -> Self {
        Self { trigger: Some(trigger.into()), ..self }
    }

    /// Kept off the air until it is enabled.
    #[must_use]
    pub fn disabled(self) -> Self {
        Self { enabled: false, ..self }
    }

    /// Playing to its end, and then disabling itself.
    #[must_use]
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// Taking over from the picture that was on air.
    #[must_use]
    pub fn taking_over(self) -> Self {
        Self { take_over: true, ..self }
    }
}
