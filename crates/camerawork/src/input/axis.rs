use super::{Button, Buttons, Input, PadAxis};

/// What is bound to something that goes two ways, such as back and forward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis {
    /// Any of these gives -1.
    pub negative: Buttons,
    /// Any of these gives 1.
    pub positive: Buttons,
    /// Adds its own value.
    pub pad: Option<PadAxis>,
}

impl Axis {
    /// Binds buttons to each way, and perhaps an axis of the gamepad.
    pub const fn new(negative: &[Button], positive: &[Button], pad: Option<PadAxis>) -> Self {
        Self { negative: Buttons::of(negative), positive: Buttons::of(positive), pad }
    }

    /// From -1 to 1. Opposite buttons cancel, and whichever is left held takes over.
    #[inline]
    pub fn value(&self, input: &Input) -> f64 {
        let buttons =
            f64::from(input.is_held(self.positive)) - f64::from(input.is_held(self.negative));
        (buttons + self.pad.map_or(0.0, |axis| input.gamepad.axis(axis))).clamp(-1.0, 1.0)
    }
}
