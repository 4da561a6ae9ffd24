use glam::{DVec2, DVec3};

use super::ShotId;
use super::slots::Slots;
use crate::camera::{Camera, Optics};
use crate::motion::INSTANT;
use crate::rigs::{Frame, Walls};

/// Picks the shot that has the most of a target in its picture and unhidden; priority settles ties.
///
/// Sight is tested ten times a second, with five rays for each shot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ClearestSight {
    /// Which target has to be seen.
    pub target: usize,
    /// For how many seconds the shot on air has to be beaten, so that a passing post changes nothing.
    pub patience: f64,
    /// The fewest seconds that a shot stays on air.
    pub hold: f64,
}

impl Default for ClearestSight {
    fn default() -> Self {
        Self { target: 0, patience: 0.3, hold: 1.0 }
    }
}

const SECONDS_PER_TEST: f64 = 0.1;
/// The points of a target that are tested, in radii across the picture.
const SAMPLES: [DVec2; 5] = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
/// Keeps the outer samples off the ground that a target stands on.
const SAMPLE_REACH: f64 = 0.7;

impl ClearestSight {
    /// How many points of the target a camera sees.
    fn of(&self, camera: &Camera, frame: &Frame) -> usize {
        let Some(target) = frame.target(self.target) else { return 0 };
        let (axes, optics) = (camera.pose.axes(), Optics::new(&camera.lens, frame.viewport()));
        let center =
            frame.world().wrap().nearest(target.position, camera.subject(frame.viewport()));
        let sees = |sample: &&DVec2| {
            let point = center + axes * (**sample * target.radius * SAMPLE_REACH).extend(0.0);
            let in_view = axes.transpose() * (point - camera.pose.position);
            let place = optics.project(in_view);
            let back: DVec3 = axes * optics.sight(place) * (camera.lens.near - in_view.z);
            in_view.z > camera.lens.near
                && camera.lens.far.is_none_or(|far| in_view.z < far)
                && place.abs().max_element() <= 1.0
                && Walls::of(frame).is_none_or(|walls| walls.is_clear(point, point + back, 0.0))
        };
        SAMPLES.iter().filter(sees).count()
    }
}

/// What a choice by sight has to remember, in times on the director's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lookout {
    pub next_test: f64,
    chosen_at: f64,
    beaten_since: Option<f64>,
}

impl Lookout {
    /// The shot that should be on air at `time`.
    pub fn choose<R>(
        &mut self,
        sight: &ClearestSight,
        slots: &Slots<R>,
        on_air: Option<ShotId>,
        time: f64,
        frame: &Frame,
    ) -> Option<ShotId> {
        let now = time + INSTANT;
        let can_stay = on_air.and_then(|id| slots.get(id)).is_some_and(|slot| slot.is_wanted());
        if can_stay && now < self.next_test {
            return on_air;
        }
        self.next_test = ((now / SECONDS_PER_TEST).floor() + 1.0) * SECONDS_PER_TEST;
        if can_stay && frame.target(sight.target).is_none() {
            return on_air;
        }
        let best = slots.best(on_air, |slot| slot.camera.map(|camera| sight.of(&camera, frame)));
        if best == on_air {
            self.beaten_since = None;
            return on_air;
        }
        let beaten_since = *self.beaten_since.get_or_insert(time);
        if can_stay && (now < beaten_since + sight.patience || now < self.chosen_at + sight.hold) {
            return on_air;
        }
        (self.chosen_at, self.beaten_since) = (time, None);
        best
    }
}
