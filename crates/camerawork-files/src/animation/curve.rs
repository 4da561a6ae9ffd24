use std::sync::Arc;

use camerawork::glam::{DQuat, DVec4, Vec4};
use serde::{Deserialize, Serialize};

/// How a curve gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// Hermite. Each key is three values: the slope coming in, the value, and the slope going out.
    Cubic,
}

/// Up to four numbers that change with time. Before the first key and after the last they hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Curve {
    /// In seconds: at least one, and never falling.
    pub times: Arc<[f32]>,
    pub values: Arc<[Vec4]>,
    pub interpolation: Interpolation,
}

impl Curve {
    pub fn end(&self) -> f64 {
        self.times.last().copied().unwrap_or_default().into()
    }

    pub fn at(&self, time: f64) -> DVec4 {
        self.sample(time, DVec4::lerp)
    }

    pub fn rotation_at(&self, time: f64) -> DQuat {
        let slerp =
            |from, to, fraction| unit_rotation(from).slerp(unit_rotation(to), fraction).into();
        unit_rotation(self.sample(time, slerp))
    }

    fn sample(&self, time: f64, linear: impl Fn(DVec4, DVec4, f64) -> DVec4) -> DVec4 {
        let is_cubic = self.interpolation == Interpolation::Cubic;
        // A curve from a snapshot that was edited may be short of values.
        let stored = |at: usize| self.values.get(at).map_or(DVec4::NAN, |value| value.as_dvec4());
        let value = |key: usize| stored(if is_cubic { 3 * key + 1 } else { key });
        // Compared as the file holds it, so that a time of 0.1 has reached a key at 0.1.
        let next = self.times.partition_point(|&key| key <= time as f32);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(last);
        }
        let start = f64::from(self.times[last]);
        let span = f64::from(self.times[next]) - start;
        let done = ((time - start) / span).clamp(0.0, 1.0);
        if !is_cubic {
            return linear(value(last), value(next), done);
        }
        let leaving = stored(3 * last + 2) * span;
        let arriving = stored(3 * next) * span;
        let left = 1.0 - done;
        let eased = done * done * (3.0 - 2.0 * done);
        value(last).lerp(value(next), eased) + (leaving * left - arriving * done) * (done * left)
    }
}

/// The rotation of a quaternion of any length; none, for one of no length.
pub(crate) fn unit_rotation(xyzw: DVec4) -> DQuat {
    DQuat::from_vec4(xyzw.normalize_or(DVec4::W))
}
