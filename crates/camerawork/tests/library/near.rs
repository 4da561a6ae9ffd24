//! Comparing numbers and vectors within a tolerance.

use camerawork::glam::{DVec2, DVec3};

pub trait Distance<Expected>: Copy + std::fmt::Debug {
    fn away_from(self, expected: Expected) -> f64;
}

impl Distance<f64> for f64 {
    fn away_from(self, expected: f64) -> f64 {
        (self - expected).abs()
    }
}

impl<T: Into<DVec2>> Distance<T> for DVec2 {
    fn away_from(self, expected: T) -> f64 {
        self.distance(expected.into())
    }
}

impl<T: Into<DVec3>> Distance<T> for DVec3 {
    fn away_from(self, expected: T) -> f64 {
        self.distance(expected.into())
    }
}

#[track_caller]
pub fn near<E: Copy + std::fmt::Debug>(actual: impl Distance<E>, expected: E, tolerance: f64) {
    let miss = actual.away_from(expected);
    assert!(miss <= tolerance, "{actual:?} is {miss:e} from {expected:?}");
}
