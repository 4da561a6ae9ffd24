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

/// Inside a bend the nearest point can leap. A step in which it goes this many times as far as the
/// target is halved to find when, so that the moment does not depend on the frame rate.
const RACING: f64 = 2.0;
const MAX_HALVINGS: u32 = 9;
/// A leap of less than this share of the path is rounding.
const LEAST_LEAP: f64 = 1e-7;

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
        let (dt, motion) = (frame.dt() / f64::from(steps), motion / f64::from(steps));
        for steps_left in (0..steps).rev() {
            self.step(path, target - motion * f64::from(steps_left), motion, dt, 0);
        }
        self.distance.value().unwrap_or(self.goal)
    }

    /// Follows a target that came to `point` by `motion`, in halves if the nearest point races ahead.
    fn step(&mut self, path: &Path, point: DVec3, motion: DVec3, dt: f64, halvings: u32) {
        let place = path.slide(self.place, point);
        let mut goal = path.distance_to(place);
        if path.is_closed() && (self.goal - goal).abs() > path.length() / 2.0 {
            goal += ((self.goal - goal) / path.length()).round() * path.length();
        }
        let whole_step = motion.length() * f64::from(1 << halvings);
        let leaps = (goal - self.goal).abs() > RACING * whole_step + LEAST_LEAP * path.length();
        if leaps && halvings < MAX_HALVINGS && dt > 0.0 {
            for end in [point - motion / 2.0, point] {
                self.step(path, end, motion / 2.0, dt / 2.0, halvings + 1);
            }
        } else if goal.is_finite() {
            (self.place, self.goal) = (place, goal);
            self.distance.update(goal, dt);
        }
    }
}
