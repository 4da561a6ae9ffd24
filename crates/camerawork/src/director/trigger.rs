use glam::DVec3;

use crate::geometry::{DAabb, Wrap};

/// A box that a target has to be inside for a shot to be wanted. In 2D it needs no depth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trigger {
    /// The box, in the world. A side can be infinitely far, to leave that way open.
    pub volume: DAabb,
    /// Which target counts.
    pub target: usize,
    /// How far outside a target has to go to have left, so that one on the edge causes no flicker.
    pub margin: f64,
}

/// A target this close to a face has reached it, so that rounding never delays it by a frame.
const TOUCH: f64 = 1e-9;

impl From<DAabb> for Trigger {
    /// For target 0, with a margin of half a unit.
    fn from(volume: DAabb) -> Self {
        Self { volume, target: 0, margin: 0.5 }
    }
}

impl Trigger {
    /// The share of a straight move after which a target leaves, or else enters, if it does.
    #[inline]
    pub(super) fn crossing(
        &self,
        is_inside: bool,
        [from, to]: [DVec3; 2],
        wrap: &Wrap,
    ) -> Option<f64> {
        let reach = if is_inside { (self.margin - TOUCH).max(2.0 * TOUCH) } else { TOUCH };
        let Some(volume) = self.volume.closed() else { return is_inside.then_some(0.0) };
        let half_size = volume.half_size() + reach;
        let motion = wrap.offset(from, to);
        let start = if is_inside {
            wrap.offset(volume.center(), from)
        } else {
            wrap.offset(volume.center(), to) - motion
        };
        let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
        for axis in 0..3 {
            let (start, motion, half_size) = (start[axis], motion[axis], half_size[axis]);
            if wrap.size[axis] > 0.0 && 2.0 * half_size >= wrap.size[axis] {
                continue;
            }
            let is_within_reach = start.abs() - motion.abs() <= half_size;
            if !is_within_reach {
                return is_inside.then_some(0.0);
            }
            let face = half_size.copysign(motion);
            enters = enters.max((-face - start) / motion);
            leaves = leaves.min((face - start) / motion);
        }
        if is_inside {
            let leaves = if enters > 0.0 { 0.0 } else { leaves.max(0.0) };
            (leaves < 1.0).then_some(leaves)
        } else {
            let enters = enters.max(0.0);
            (enters <= leaves.min(1.0)).then_some(enters)
        }
    }
}
