//! A frustum in the form that the kernel reads.

use glam::DVec3;

use super::Frustum;
use super::frustum::Cutoff;
use super::single::ROUNDING;
use crate::geometry::{DAabb, Plane};

/// Planes in a sieve.
pub const PLANES: usize = 6;

/// One end of a box along an axis, as the first of its rows in a block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum End {
    #[default]
    Min = 0,
    Max = 3,
}

/// The points where `normal · point` is not below `limit`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HalfSpace {
    pub normal: [f32; 3],
    pub limit: f32,
    /// The corner of a box that is furthest in.
    pub corner: [End; 3],
}

impl HalfSpace {
    /// Makes the kernel test the corner that is least far in, to find boxes that are all in front.
    #[inline(always)]
    pub fn for_nearest_corner(self) -> Self {
        let other = |end| if end == End::Min { End::Max } else { End::Min };
        let [x, y, z] = self.corner;
        Self { corner: [other(x), other(y), other(z)], ..self }
    }
}

/// A [`Cutoff`] in `f32`, rounded so as to keep more.
#[derive(Clone, Copy, Debug)]
pub struct RoundedCutoff {
    /// The eye lies between these.
    pub eye: [[f32; 3]; 2],
    pub max_squared_distance: f32,
    pub min_size: f32,
    pub min_size_per_distance: f32,
}

impl RoundedCutoff {
    fn new(eye: DVec3, cutoff: Cutoff) -> Self {
        // Covers the dozen roundings in a squared distance.
        const GENEROUS: f64 = 1.0 + 16.0 * f32::EPSILON as f64;
        let eye = DAabb { min: eye, max: eye }.as_aabb();
        Self {
            eye: [eye.min.into(), eye.max.into()],
            max_squared_distance: (cutoff.max_distance.powi(2) * GENEROUS) as f32,
            min_size: (cutoff.min_size / GENEROUS) as f32,
            min_size_per_distance: (cutoff.min_size_per_distance / GENEROUS) as f32,
        }
    }
}

/// A frustum in `f32`, in the world, and rounded so as to keep more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sieve {
    /// With no far plane, the near plane comes twice.
    pub planes: [HalfSpace; PLANES],
    pub cutoff: Option<RoundedCutoff>,
}

impl Sieve {
    pub fn new(frustum: &Frustum) -> Self {
        let eye = frustum.eye;
        let eye_slack = eye.abs().element_sum() * ROUNDING + f64::from(f32::MIN_POSITIVE);
        let mut planes = [HalfSpace::default(); PLANES];
        for (half_space, Plane { normal, offset }) in planes.iter_mut().zip(frustum.six_planes()) {
            let limit = normal.dot(eye) - offset;
            let slack = limit.abs() * f64::from(f32::EPSILON) + eye_slack;
            let end = |along: f64| if along >= 0.0 { End::Max } else { End::Min };
            *half_space = HalfSpace {
                normal: normal.as_vec3().into(),
                limit: (limit - slack) as f32,
                corner: [end(normal.x), end(normal.y), end(normal.z)],
            };
        }
        let cutoff = Some(frustum.cutoff).filter(|&cutoff| cutoff != Cutoff::NONE);
        Self { planes, cutoff: cutoff.map(|cutoff| RoundedCutoff::new(eye, cutoff)) }
    }

    /// Whether each plane faces the same way as the other's.
    pub fn is_parallel_to(&self, other: &Self) -> bool {
        self.planes.iter().zip(&other.planes).all(|(a, b)| a.normal == b.normal)
    }
}
