use glam::FloatExt;

use super::Ease;

/// Smooth noise from -1 to 1 that turns about once in each unit of `time`, and is zero at time zero.
///
/// It depends on nothing but its arguments. Each `channel` of each `seed` is unrelated to the rest.
pub(crate) fn noise(seed: u64, channel: u64, time: f64) -> f64 {
    // Each channel has its own pace, so that they never all pass through zero together.
    let stream = scramble(scramble(seed) ^ channel);
    let time = time * (1.0 + 0.2 * signed_unit(stream));
    let coarse = gradient_noise(stream, time);
    let fine = gradient_noise(!stream, time * FINE_PACE);
    let value = coarse.lerp(fine, FINE_SHARE);
    if value.is_finite() { value } else { 0.0 }
}

/// Far from a whole number, so that the two layers never fall into step.
const FINE_PACE: f64 = 2.3137;
const FINE_SHARE: f64 = 0.3;

fn gradient_noise(stream: u64, time: f64) -> f64 {
    let cell = time.floor();
    let within = time - cell;
    let slope = |step: i64| {
        let index = (cell as i64).wrapping_add(step).cast_unsigned();
        signed_unit(scramble(stream.wrapping_add(index)))
    };
    2.0 * (slope(0) * within).lerp(slope(1) * (within - 1.0), Ease::Soft.at(within))
}

/// The output function of SplitMix64.
fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

fn signed_unit(bits: u64) -> f64 {
    bits.cast_signed() as f64 / i64::MAX as f64
}
