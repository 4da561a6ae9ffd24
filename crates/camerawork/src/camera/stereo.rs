//! A camera for each eye: on a 3D screen, and in a headset.

use std::ops::RangeBounds;

use super::{Camera, Lens, Viewport};

/// How far each edge of a picture is from straight ahead, in radians, as OpenXR's `XrFovf` has it.
///
/// Right and up are positive, so `left` and `down` are usually negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EdgeAngles {
    /// The left edge.
    pub left: f64,
    /// The right edge.
    pub right: f64,
    /// The top edge.
    pub up: f64,
    /// The bottom edge.
    pub down: f64,
}

impl Lens {
    /// One eye of a headset, filling `viewport` from edge to edge even if its pixels are not square.
    pub fn from_edge_angles(
        angles: EdgeAngles,
        viewport: Viewport,
        range: impl RangeBounds<f64>,
    ) -> Self {
        let edges = [angles.left, angles.right, angles.down, angles.up].map(f64::tan);
        let Self { near, far, .. } = Self::orthographic_from_edges(edges, range);
        let lens = Self::perspective_from_edges(edges, 1.0..);
        let pixel_aspect = lens.aspect.unwrap_or(1.0) / viewport.aspect();
        Self { near, far, aspect: None, pixel_aspect, ..lens }
    }
}

impl Camera {
    /// The left and the right eye, `separation` apart, for a 3D screen.
    ///
    /// What is at the lens's focus lands on the same pixel for both, so it seems to be on the
    /// screen. The eyes look parallel through shifted lenses: turning them inwards would put things
    /// higher for one than for the other. A separation or focus that is of no use gives two of itself.
    pub fn stereo(self, separation: f64, viewport: Viewport) -> [Self; 2] {
        let width = self.lens.size_at(self.lens.focus, viewport).x;
        [-0.5 * separation, 0.5 * separation].map(|right| {
            let mut eye = Self { pose: self.pose.moved([right, 0.0, 0.0]), ..self };
            eye.lens.shift.x -= right / width;
            if width > 0.0 && eye.lens.shift.is_finite() { eye } else { self }
        })
    }
}
