use glam::FloatExt;

use crate::camera::{Distortion, Fov, Lens, Optics, Projection, Viewport};

impl Lens {
    /// The lens a share of the way, from 0 to 1, to another of any kind.
    ///
    /// The picture zooms at a steady rate, and perspective drains away by [`Lens::flattened`]. The
    /// viewport settles fields of view that are given across different axes.
    #[inline]
    #[must_use]
    pub fn blended(self, other: Self, share: f64, viewport: Viewport) -> Self {
        if share >= 1.0 {
            return other;
        } else if share <= 0.0 || share.is_nan() {
            return self;
        }
        let aspect = |lens: &Self| lens.aspect.unwrap_or_else(|| viewport.aspect());
        let near = self.near.lerp(other.near, share);
        let mixed = Self {
            projection: self.projection,
            near,
            // An endless range is reached by moving the one far plane away without limit.
            far: match (self.far, other.far) {
                (Some(from), Some(to)) => Some(from.lerp(to, share)),
                (Some(from), None) => Some(near + (from - self.near) / (1.0 - share)),
                (None, Some(to)) => Some(near + (to - other.near) / share),
                (None, None) => None,
            }
            .filter(|far| far.is_finite()),
            shift: self.shift.lerp(other.shift, share),
            aspect: self.aspect.or(other.aspect).map(|_| aspect(&self).lerp(aspect(&other), share)),
            pixel_aspect: self.pixel_aspect.lerp(other.pixel_aspect, share),
            focus: self.focus.lerp(other.focus, share),
            distortion: blended_distortion(self.distortion, other.distortion, share),
        };
        if self.projection == other.projection && self.flatness() % 1.0 == 0.0 {
            return mixed;
        }

        // Between perspective lenses it is the angle that should change steadily; but an
        // orthographic lens has none, and there it is the height of the picture at the subject.
        let heights = |lens: &Self| {
            let focus = lens.focus.max(LEAST_FOCUS);
            let optics = Optics::new(lens, viewport);
            let height = 2.0 * optics.half.y * if lens.flatness() == 1.0 { 1.0 } else { focus };
            (height, height / focus)
        };
        let (from, to) = (heights(&self), heights(&other));
        let steady = |from: f64, to: f64| from * (to / from).powf(share);
        let focus = mixed.focus.max(LEAST_FOCUS);
        let flattest = self.flatness().max(other.flatness());
        let mut height = steady(from.1, to.1) * focus;
        if flattest > 0.0 {
            height = height.lerp(steady(from.0, to.0), flattest);
        }
        let flat =
            Self { projection: Projection::Orthographic(Fov::Vertical(height)), focus, ..mixed };
        let lens = flat.flattened(self.flatness().lerp(other.flatness(), share));
        if height > 0.0 && height.is_finite() { lens } else { other }
    }
}

/// Mixes the terms of one model. A fisheye has no way to any other, and changes half way.
fn blended_distortion(
    from: Option<Distortion>,
    to: Option<Distortion>,
    share: f64,
) -> Option<Distortion> {
    fn terms<const N: usize>(from: [f64; N], to: [f64; N], share: f64) -> [f64; N] {
        std::array::from_fn(|index| from[index].lerp(to[index], share))
    }
    use Distortion::{Fisheye, RadialTangential};
    from.or(to)?;
    match [from, to].map(|distortion| distortion.unwrap_or(Distortion::radial(0.0, 0.0))) {
        [RadialTangential { k, p }, RadialTangential { k: to_k, p: to_p }] => {
            Some(RadialTangential { k: terms(k, to_k, share), p: terms(p, to_p, share) })
        }
        [Fisheye { k }, Fisheye { k: to_k }] => Some(Fisheye { k: terms(k, to_k, share) }),
        _ if share < 0.5 => from,
        _ => to,
    }
}

/// A camera that stands on its subject is taken to be this far from it, so its angle is not lost.
const LEAST_FOCUS: f64 = 1e-9;
