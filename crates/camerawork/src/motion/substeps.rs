//! Splitting a frame, for the few motions that have no closed form.

/// Steps this short differ from the limit by far less than a pixel, and divide the usual frame rates.
const STEPS_PER_SECOND: f64 = 240.0;
/// Steps that turn this little, in radians, are straight to a few parts in 100,000.
pub(crate) const TURN_PER_STEP: f64 = 0.02;
/// Bounds the cost of a very long frame. Every step is stable at any length.
const MAX_STEPS: u32 = 256;

/// How many equal steps a frame of this length needs.
#[inline]
pub(crate) fn steps_for_time(dt: f64) -> u32 {
    at_least(dt * STEPS_PER_SECOND)
}

/// How many equal steps a turn through this angle needs.
#[inline]
pub(crate) fn steps_for_turn(angle: f64) -> u32 {
    at_least(angle.abs() / TURN_PER_STEP)
}

#[inline]
fn at_least(steps: f64) -> u32 {
    // The margin keeps a frame of exactly four steps from being rounded up to five.
    ((steps + (1.0 - 1e-6)) as u32).clamp(1, MAX_STEPS)
}
