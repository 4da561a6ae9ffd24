use glam::{DVec2, DVec3};

/// What a public function does with a result that is NaN, so that it does not spread.
pub(crate) trait OrZero {
    /// With zero in place of each NaN.
    fn or_zero(self) -> Self;
}

impl OrZero for f64 {
    #[inline(always)]
    fn or_zero(self) -> Self {
        if self.is_nan() { 0.0 } else { self }
    }
}

impl OrZero for DVec2 {
    #[inline(always)]
    fn or_zero(self) -> Self {
        self.map(f64::or_zero)
    }
}

impl OrZero for DVec3 {
    #[inline(always)]
    fn or_zero(self) -> Self {
        self.map(f64::or_zero)
    }
}
