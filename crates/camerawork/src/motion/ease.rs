/// How a move of fixed length starts and stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ease {
    /// Starts and stops gently.
    #[default]
    InOut,
    /// Starts and stops more gently still, with no jolt in acceleration either.
    Soft,
    /// Starts gently, and arrives at full speed.
    In,
    /// Leaves at full speed, and stops gently.
    Out,
    /// At one speed all the way.
    Linear,
}

impl Ease {
    /// The share of the way that is done after a share of the time. Both go from 0 to 1.
    #[inline]
    pub fn at(self, time: f64) -> f64 {
        let t = if time < 1.0 { time.max(0.0) } else { 1.0 };
        match self {
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Soft => t * t * t * (10.0 + t * (6.0 * t - 15.0)),
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
            Self::Linear => t,
        }
    }
}
