use std::f64::consts::LN_2;

/// Exponential damping over one frame, in closed form for a goal that moves in a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decay {
    /// The share of the lag at the frame's start that is left at its end.
    pub kept: f64,
    /// The share of the goal's motion in the frame that is left as lag: the mean of `kept`.
    pub trailed: f64,
}

/// Up to this exponent, which takes in every usual frame, a series is used. It is exact to 15
/// digits, quicker than `exp` and a division, and does not subtract nearly equal numbers.
const SERIES_UP_TO: f64 = 0.4;

impl Decay {
    /// A half-life that is not above zero leaves no lag.
    #[inline]
    pub fn new(half_life: f64, dt: f64) -> Self {
        let x = LN_2 * dt / half_life;
        if half_life > 0.0 && x <= SERIES_UP_TO {
            let trailed = mean_decay(x);
            Self { kept: 1.0 - x * trailed, trailed }
        } else if half_life > 0.0 {
            let kept = (-x).exp();
            Self { kept, trailed: (1.0 - kept) / x }
        } else {
            Self { kept: 0.0, trailed: 0.0 }
        }
    }

    /// The lag at the end of the frame.
    #[inline]
    pub fn lag<T: std::ops::Mul<f64, Output = T> + std::ops::Add<Output = T>>(
        self,
        lag: T,
        motion: T,
    ) -> T {
        lag * self.kept + motion * self.trailed
    }
}

/// `(1 - exp(-x)) / x`: the sum of `(-x)^n / (n + 1)!`, in groups that the processor can overlap.
#[inline]
fn mean_decay(x: f64) -> f64 {
    const TERMS: [f64; 12] = {
        let mut terms = [1.0; 12];
        let mut n = 1;
        while n < terms.len() {
            terms[n] = -terms[n - 1] / (n + 1) as f64;
            n += 1;
        }
        terms
    };
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let four = |n: usize| (TERMS[n] + TERMS[n + 1] * x) + (TERMS[n + 2] + TERMS[n + 3] * x) * x2;
    four(0) + (four(4) + four(8) * x4) * x4
}

/// Works out something costly for each axis's half-life, once for each that differs.
#[inline]
pub(crate) fn for_each_axis<T: Copy>(
    half_life: glam::DVec3,
    work_out: impl Fn(f64) -> T,
) -> [T; 3] {
    let x = work_out(half_life.x);
    let same_or_new = |other: f64| if other == half_life.x { x } else { work_out(other) };
    [x, same_or_new(half_life.y), same_or_new(half_life.z)]
}

/// [`Decay::lag`] with a half-life for each axis.
#[inline]
pub(crate) fn lag_per_axis(
    lag: glam::DVec3,
    motion: glam::DVec3,
    half_life: glam::DVec3,
    dt: f64,
) -> glam::DVec3 {
    let [x, y, z] = for_each_axis(half_life, |half_life| Decay::new(half_life, dt));
    glam::DVec3::new(x.lag(lag.x, motion.x), y.lag(lag.y, motion.y), z.lag(lag.z, motion.z))
}
