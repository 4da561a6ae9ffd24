use glam::{DMat2, DVec2};

use super::Distortion;
use super::polynomial::Polynomial;
use crate::geometry::Rect;

/// No model is trusted further than this from the axis, one unit ahead: 89.994°.
const MAX_TANGENT: f64 = 1e4;
/// A share of the limit that rounding cannot push past it.
const INSIDE: f64 = 1.0 - 1e-9;
/// An inverse is exact when it is this close: 1e-7 pixels at a focal length of 100,000 pixels.
const TOLERANCE: f64 = 1e-12;
/// Newton's method takes about five steps, and a few dozen right at a fold.
const MAX_STEPS: usize = 64;

/// A [`Distortion`] worked out, in the one form that suits every model.
///
/// It moves *tangents*: points one unit ahead of the eye, with +Y up. A fisheye first shortens each
/// to its angle from the axis, and from there on is a radial model like any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Warp {
    pub is_fisheye: bool,
    /// The factors of r², r⁴ and so on.
    pub numerator: [f64; 4],
    pub denominator: [f64; 3],
    pub tangential: DVec2,
    /// The radius, or a fisheye's angle, within which it is one to one.
    pub limit: f64,
}

impl Warp {
    /// Takes a few microseconds, to find the limit.
    #[cold]
    pub fn new(distortion: &Distortion) -> Self {
        let warp = Self::with_limit(distortion, 0.0);
        Self { limit: warp.find_limit(), ..warp }
    }

    /// With the limit that `new` found earlier.
    #[inline]
    pub fn with_limit(distortion: &Distortion, limit: f64) -> Self {
        let (is_fisheye, numerator, denominator, tangential) = match *distortion {
            Distortion::RadialTangential { k: [k1, k2, k3, k4, k5, k6], p: [p1, p2] } => {
                (false, [k1, k2, k3, 0.0], [k4, k5, k6], DVec2::new(p2, -p1))
            }
            Distortion::Fisheye { k } => (true, k, [0.0; 3], DVec2::ZERO),
        };
        Self { is_fisheye, numerator, denominator, tangential, limit }
    }

    /// The length of the longest tangent that it is valid for.
    pub fn max_tangent(&self) -> f64 {
        if self.is_fisheye { self.limit.tan() } else { self.limit }
    }

    /// Where the lens puts a tangent; `None` beyond the limit.
    pub fn apply(&self, tangent: DVec2) -> Option<DVec2> {
        let point = if self.is_fisheye { resized(tangent, f64::atan) } else { tangent };
        self.holds(point).then(|| self.bend(point).0)
    }

    /// The tangent that the lens puts at `bent`. If there is none, the error is one at the limit.
    pub fn undo(&self, bent: DVec2) -> Result<DVec2, DVec2> {
        let tolerance = TOLERANCE * bent.length().max(1.0);
        let (mut point, mut miss, mut slope) = (DVec2::ZERO, bent, DMat2::IDENTITY);
        for _ in 0..MAX_STEPS {
            // Newton's step, shortened until it stays valid and clearly gets closer.
            let step = (slope.inverse() * miss).clamp_length_max(2.0 * self.limit);
            let better = std::iter::successors(Some(step), |step| Some(step / 2.0))
                .take(MAX_STEPS)
                .map(|step| point + step)
                .take_while(|&next| next != point)
                .filter(|&next| self.holds(next))
                .map(|next| (next, self.bend(next)))
                .find(|(_, (reached, _))| reached.distance_squared(bent) < miss.length_squared());
            let Some((next, (reached, next_slope))) = better else { break };
            (point, miss, slope) = (next, bent - reached, next_slope);
            if miss.length() <= tolerance / 1000.0 {
                break;
            }
        }
        if miss.length() <= tolerance {
            Ok(if self.is_fisheye { resized(point, f64::tan) } else { point })
        } else {
            Err(bent.normalize_or_zero() * self.max_tangent() * INSIDE)
        }
    }

    /// A rectangle that holds the one with these corners, and every tangent that the lens puts in it.
    #[cold]
    pub fn source_of(&self, corners: [DVec2; 4]) -> Rect {
        const SAMPLES: u32 = 32;
        /// Covers a dip between two samples.
        const MARGIN: f64 = 1.01;
        let reach = corners.map(|corner| self.undo(corner).unwrap_or_else(|edge| edge).length());
        let reach =
            (reach.into_iter().fold(0.0, f64::max) * MARGIN).min(self.max_tangent() * INSIDE);
        // The radial part scales a tangent, and the tangential part then moves it by `3 |p| r²` at most.
        let radial = Self { tangential: DVec2::ZERO, ..*self };
        let least_scale = (1..=SAMPLES)
            .map(|sample| reach * f64::from(sample) / f64::from(SAMPLES))
            .filter_map(|radius| Some(radial.apply(DVec2::X * radius)?.x / radius))
            .fold(1.0, f64::min);
        let (picture, moved) =
            (Rect::new(corners[0], corners[2]), 3.0 * self.tangential.length() * reach * reach);
        let outwards = |edge: DVec2| {
            // An edge on the far side of the axis, as a tile has, is drawn back to the axis.
            ((edge + moved) * MARGIN / least_scale)
                .min(DVec2::splat(reach))
                .max(edge)
                .max(DVec2::ZERO)
        };
        Rect { min: -outwards(-picture.min), max: outwards(picture.max) }
    }

    fn holds(&self, point: DVec2) -> bool {
        point.length_squared() <= self.limit * self.limit
    }

    /// The polynomial part, and its derivative.
    #[inline]
    fn bend(&self, point: DVec2) -> (DVec2, DMat2) {
        let square = point.length_squared();
        let value_and_slope = |terms: &[f64]| {
            let terms = terms.iter().rev().chain(&[1.0]);
            terms.fold((0.0, 0.0), |(value, slope), term| {
                (value * square + term, slope * square + value)
            })
        };
        let (above, above_slope) = value_and_slope(&self.numerator);
        let (below, below_slope) = value_and_slope(&self.denominator);
        let radial = above / below;
        let scale = radial + 2.0 * self.tangential.dot(point);
        let scale_slope =
            2.0 * (point * ((above_slope - radial * below_slope) / below) + self.tangential);
        let column = |axis: DVec2| {
            axis * scale + point * scale_slope.dot(axis) + self.tangential * 2.0 * point.dot(axis)
        };
        (
            point * scale + self.tangential * square,
            DMat2::from_cols(column(DVec2::X), column(DVec2::Y)),
        )
    }

    /// The derivative is a symmetric matrix, so the map is one to one on any disc where that is
    /// positive definite. The radial part has one eigenvalue along the radius and one across it, and
    /// the tangential part lowers neither by more than `6 |p| r`.
    fn find_limit(&self) -> f64 {
        let above = Polynomial::even(&self.numerator);
        let below = Polynomial::even(&self.denominator);
        let radius = Polynomial::new(&[0.0, 1.0]) * above;
        let slack = Polynomial::new(&[0.0, 6.0 * self.tangential.length()]) * below;
        let across = above - slack;
        let along = (radius.derivative() - slack) * below - radius * below.derivative();
        let end = if self.is_fisheye { MAX_TANGENT.atan() } else { MAX_TANGENT };
        [below, along, across].into_iter().fold(end, |end, positive| positive.first_root(end))
    }
}

/// The same direction, with its length passed through `change`, which is the identity near zero.
fn resized(vector: DVec2, change: fn(f64) -> f64) -> DVec2 {
    let length = vector.length();
    if length > 0.0 { vector * (change(length) / length) } else { vector }
}
