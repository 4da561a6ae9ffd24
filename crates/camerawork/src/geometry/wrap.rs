use glam::DVec3;

use super::{DAabb, OrZero};

/// A world that wraps around: leave by one edge and come back by the other.
///
/// Cameras, culling and a game's own collisions all use these functions, so nothing has to be
/// duplicated at the edges. Where nothing wraps they give the plain answers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wrap {
    /// The length of the world along each axis; zero where it does not wrap.
    pub size: DVec3,
    /// The world's lowest corner. Only [`Wrap::canonical`] needs it.
    pub start: DVec3,
}

/// Bounds the cost of a view that is far wider than the world.
const MAX_COPIES: u32 = 1024;

impl Wrap {
    /// A world that does not wrap.
    pub const NONE: Self = Self::new(0.0, 0.0, 0.0);

    /// Wraps from zero to the given length along each axis; zero leaves an axis endless.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { size: DVec3::new(x, y, z), start: DVec3::ZERO }
    }

    /// The shortest way from one point to another, which may cross a seam.
    #[inline]
    pub fn offset(&self, from: impl Into<DVec3>, to: impl Into<DVec3>) -> DVec3 {
        self.shortened(to.into() - from.into()).or_zero()
    }

    /// The shortest way that ends where `direct` does. Rigs know a bad one by its NaN.
    #[inline]
    pub(crate) fn shortened(&self, direct: DVec3) -> DVec3 {
        if self.size == DVec3::ZERO {
            return direct;
        }
        direct - self.whole_turns(direct, f64::round)
    }

    /// The shortest distance between two points; infinite if either is NaN.
    pub fn distance(&self, a: impl Into<DVec3>, b: impl Into<DVec3>) -> f64 {
        self.shortened(b.into() - a.into()).length().min(f64::INFINITY)
    }

    /// The copy of `point` that is closest to `near`.
    pub fn nearest(&self, point: impl Into<DVec3>, near: impl Into<DVec3>) -> DVec3 {
        let point = point.into();
        (point - self.whole_turns(point - near.into(), f64::round).or_zero()).or_zero()
    }

    /// The copy of `point` inside the world: from `start` up to, but never on, `start + size`.
    pub fn canonical(&self, point: impl Into<DVec3>) -> DVec3 {
        let point = point.into();
        let inside = point - self.whole_turns(point - self.start, f64::floor);
        // A point a hair before the start rounds to the very end.
        let is_inside = inside.cmplt(self.start + self.size) & inside.cmpge(self.start);
        DVec3::select(!is_inside & self.wraps(), self.start, inside).or_zero()
    }

    /// Whether two boxes touch, across a seam or not.
    pub fn overlaps(&self, a: impl Into<DAabb>, b: impl Into<DAabb>) -> bool {
        a.into().closed().zip(b.into().closed()).is_some_and(|(a, b)| {
            self.offset(a.center(), b.center()).abs().cmple(a.half_size() + b.half_size()).all()
        })
    }

    /// What to add to `object` to get each of its copies that touches `region`.
    ///
    /// [`View::copies`](crate::View::copies) gives the ones in view. Past 1,024 along an axis, only
    /// those round the region's middle are given.
    pub fn copies(&self, object: DAabb, region: DAabb) -> impl Iterator<Item = DVec3> + use<> {
        let wraps = self.wraps();
        let size = DVec3::select(wraps, self.size, DVec3::ZERO);
        let [xs, ys, zs] = std::array::from_fn(|axis| {
            let least = region.min[axis] - object.max[axis];
            let most = region.max[axis] - object.min[axis];
            if !wraps.test(axis) {
                return 0..i64::from(least <= 0.0 && most >= 0.0);
            }
            let (first, last) = ((least / size[axis]).ceil(), (most / size[axis]).floor());
            let limit = f64::from(MAX_COPIES);
            let excess = ((last - first + 1.0 - limit) / 2.0).ceil().max(0.0);
            let count = (last - first + 1.0).clamp(0.0, limit) as i64;
            let first = (first + excess) as i64;
            first..first.saturating_add(count)
        });
        let any = !(xs.is_empty() || ys.is_empty());
        zs.filter(move |_| any).flat_map(move |z| ys.clone().map(move |y| (y, z))).flat_map(
            move |(y, z)| xs.clone().map(move |x| DVec3::new(x as f64, y as f64, z as f64) * size),
        )
    }

    fn wraps(&self) -> glam::BVec3 {
        self.size.cmpgt(DVec3::ZERO) & self.size.is_finite_mask()
    }

    #[inline]
    fn whole_turns(&self, offset: DVec3, round: fn(f64) -> f64) -> DVec3 {
        DVec3::select(self.wraps(), (offset / self.size).map(round) * self.size, DVec3::ZERO)
    }
}
