/// A player's settings against motion sickness. Every rig that is given the frame obeys them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Comfort {
    /// Scales all shake: 1 as designed, 0 for none.
    pub shake: f64,
    /// Scales roll that the player did not ask for.
    pub roll: f64,
    /// Scales sudden changes of the field of view.
    pub fov_kick: f64,
    /// Turns every blend between shots into a cut.
    pub cut_blends: bool,
}

impl Comfort {
    /// Everything as designed. The default.
    pub const AS_DESIGNED: Self = Self { shake: 1.0, roll: 1.0, fov_kick: 1.0, cut_blends: false };
    /// No shake, roll, kicks or blends.
    pub const STILL: Self = Self { shake: 0.0, roll: 0.0, fov_kick: 0.0, cut_blends: true };
}

impl Default for Comfort {
    fn default() -> Self {
        Self::AS_DESIGNED
    }
}
