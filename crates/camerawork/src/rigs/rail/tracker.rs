use glam::DVec3;

use crate::motion::{Path, PathPlace, Spring, steps_for_time};
use crate::rigs::Frame;

/// Trails the point of a path that is nearest to a target, and stays on its branch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tracker {
    /// Where the target was, from the path's own origin, and the copy of it that was nearest.
    target: DVec3,
    place: PathPlace,
    /// The distance to `place`. On a closed path it counts on past a whole lap.
    goal: f64,
    distance: Spring<f64>,
    /// The length of the path that `place` is on, by which a new path is noticed.
    path_length: f64,
}

impl Tracker {
    /// Settled on the nearest point of all.
    pub fn new(path: &Path, target: DVec3, frame: &Frame) -> Self {
        let wrap = frame.world().wrap();
        let place = path.nearest_place(|near| wrap.nearest(target, near));
        let goal = path.distance_to(place);
        let distance = Spring::new(0.0).starting_at(goal);
        Self { target, place, goal, distance, path_length: path.length() }
    }

    pub fn is_on(&self, path: &Path) -> bool {
        self.path_length == path.length()
    }

    /// The distance along the path after a frame in which the target moved steadily to `target`.
    pub fn follow(&mut self, path: &Path, target: DVec3, half_life: f64, frame: &Frame) -> f64 {
        let wrap = frame.world().wrap();
        let target = wrap.nearest(target, path.point_of(self.place));
        let motion = wrap.offset(self.target, target);
        self.target = target;
        self.distance.half_life = DVec3::splat(half_life);
        // The nearest point does not move steadily, even when the target does.
        let steps = steps_for_time(frame.dt());
        let (dt, mut distance) = (frame.dt() / f64::from(steps), self.goal);
        for steps_left in (0..steps).rev() {
            let point = target - motion * (f64::from(steps_left) / f64::from(steps));
            self.place = path.slide(self.place, point);
            let goal = path.distance_to(self.place);
            let laps =
                if path.is_closed() { ((self.goal - goal) / path.length()).round() } else { 0.0 };
            self.goal = if laps.is_finite() { goal + laps * path.length() } else { goal };
            distance = self.distance.update(self.goal, dt);
        }
        distance
    }
}
