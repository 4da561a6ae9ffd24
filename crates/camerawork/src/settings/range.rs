use std::fmt;

/// The numbers that a setting can take. It prints as what would do: `from 0 to 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// What follows the number where a person reads it, such as `°`; it may be empty.
    pub unit: &'static str,
    /// Whether only whole numbers will do.
    pub is_whole: bool,
}

/// Past this, products of settings could overflow.
const LARGEST: f64 = 1e15;
const SMALLEST: f64 = 1e-12;

impl Range {
    /// Any number that is not huge.
    pub const ANY: Self = Self::between(-LARGEST, LARGEST);
    /// Zero or more.
    pub const NOT_NEGATIVE: Self = Self::between(0.0, LARGEST);
    /// Above zero.
    pub const POSITIVE: Self = Self::between(SMALLEST, LARGEST);
    /// From 0 to 1.
    pub const FRACTION: Self = Self::between(0.0, 1.0);
    /// A time or a half-life.
    pub const SECONDS: Self = Self::NOT_NEGATIVE.with_unit(" s");
    /// Any angle. The rig holds radians, and the form is given degrees.
    pub const ANGLE: Self = Self::ANY.with_unit("°");

    /// From `min` to `max`, both included.
    pub const fn between(min: f64, max: f64) -> Self {
        Self { min, max, unit: "", is_whole: false }
    }

    /// An angle from `min` to `max` degrees.
    pub const fn degrees(min: f64, max: f64) -> Self {
        Self::between(min, max).with_unit("°")
    }

    /// In this unit. One that starts with `°` makes the setting an angle.
    #[must_use]
    pub const fn with_unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Whether a number will do.
    pub fn contains(&self, number: f64) -> bool {
        (self.min..=self.max).contains(&number) && !(self.is_whole && number.fract() != 0.0)
    }

    pub(super) fn is_angle(&self) -> bool {
        self.unit.starts_with('°')
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min, max, unit, is_whole } = *self;
        let whole = if is_whole { "whole and " } else { "" };
        match (min, max) {
            (SMALLEST, LARGEST) => write!(formatter, "above zero, up to {max:e}{unit}"),
            (0.0, LARGEST) => write!(formatter, "zero or more, up to {max:e}{unit}"),
            (_, LARGEST) => write!(formatter, "from {min:e} to {max:e}{unit}"),
            _ => write!(formatter, "{whole}from {min} to {max}{unit}"),
        }
    }
}
