/// How a real lens bends straight lines, in the models and with the signs that OpenCV and COLMAP use.
///
/// [`View::project`](crate::View::project) applies it and [`View::ray`](crate::View::ray) undoes it.
/// No matrix can hold it, so a view's matrices are those of the lens without it.
///
/// Far enough from the axis a fitted polynomial turns round, and would put things that are out of
/// sight back into the picture. The model counts as valid only up to there: see
/// [`Distortion::max_angle`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Distortion {
    /// The Brown-Conrady model, and its rational extension. Terms that a calibration lacks are zero.
    RadialTangential {
        /// k1 to k6. A radius grows by `(1 + k1 r² + k2 r⁴ + k3 r⁶) / (1 + k4 r² + k5 r⁴ + k6 r⁶)`.
        k: [f64; 6],
        /// p1 and p2, for a sensor that is not square to the lens.
        p: [f64; 2],
    },
    /// The Kannala-Brandt model, which ROS calls equidistant, for what is ahead of the camera.
    Fisheye {
        /// k1 to k4. What is θ off the axis lands at `θ (1 + k1 θ² + k2 θ⁴ + k3 θ⁶ + k4 θ⁸)`.
        k: [f64; 4],
    },
}

impl Distortion {
    /// Radial distortion alone: barrel when `k1` is negative, and pincushion when it is positive.
    pub const fn radial(k1: f64, k2: f64) -> Self {
        Self::RadialTangential { k: [k1, k2, 0.0, 0.0, 0.0, 0.0], p: [0.0; 2] }
    }

    /// From as many as there are of OpenCV's `k1, k2, p1, p2, k3, k4, k5, k6`.
    ///
    /// `None` if any after those, which are for a thin prism or a tilted sensor, is not zero.
    pub fn from_opencv(coefficients: &[f64]) -> Option<Self> {
        let [k1, k2, p1, p2, k3, k4, k5, k6] =
            std::array::from_fn(|index| coefficients.get(index).copied().unwrap_or(0.0));
        let is_whole = coefficients.iter().skip(8).all(|&term| term == 0.0);
        is_whole.then_some(Self::RadialTangential { k: [k1, k2, k3, k4, k5, k6], p: [p1, p2] })
    }

    /// How far from the axis the model is valid, in radians; always less than a right angle.
    ///
    /// Within it no two directions share a pixel.
    pub fn max_angle(&self) -> f64 {
        super::Warp::new(self).max_tangent().atan()
    }

    /// Every coefficient, in no useful order.
    pub(crate) fn terms(&self) -> impl Iterator<Item = f64> {
        let (k, p): (&[f64], &[f64]) = match self {
            Self::RadialTangential { k, p } => (k, p),
            Self::Fisheye { k } => (k, &[]),
        };
        k.iter().chain(p).copied()
    }
}
