use glam::{DVec2, DVec3};

use super::grab::{Grab, Hold};
use super::stance::Stance;
use super::{PanControls, ZoomControls};
use crate::camera::Camera;
use crate::input::{Buttons, Drag, Input, Pointer};
use crate::motion::{Decay, steps_for_time};
use crate::rigs::{Frame, LookControls, Walls};
use crate::view::{Clip, View};

/// The running state of a rig whose public fields are a goal: what it shows, and what is grabbed.
///
/// Drags and held keys move the goal and the picture together. Steps, such as a notch of the wheel
/// or a change to a field, move the goal alone, and the picture eases after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Navigator {
    pub shown: Option<Stance>,
    pub grab: Option<Grab>,
    /// The goal's centre in the last frame.
    center: DVec3,
}

/// All that differs between the rigs.
pub(super) struct Handling<'a> {
    /// `None` for a flat picture, which does not turn and has nothing to pick.
    pub look: Option<&'a LookControls>,
    pub pan: &'a PanControls,
    pub zoom: &'a ZoomControls,
    pub is_trackball: bool,
    pub twists: bool,
    pub turns_about_cursor: bool,
    pub spin: f64,
    pub inertia: f64,
    pub camera_at: &'a dyn Fn(&Stance) -> Camera,
    pub limited: &'a dyn Fn(Stance) -> Stance,
    pub frame: &'a Frame<'a>,
}

impl Navigator {
    /// Takes note of what the program did to the goal since the last frame.
    #[inline]
    pub fn notice(&mut self, goal: &Stance, frame: &Frame) {
        let shown = self.shown.get_or_insert(*goal);
        if goal.center != self.center {
            shown.center = frame.world().wrap().nearest(shown.center, goal.center);
        }
        if self.grab.is_some() && (shown != goal || frame.input().drag.is_some_and(|d| d.began)) {
            self.grab = None;
        }
    }

    /// Whether [`Navigator::handle`] could have anything to do.
    #[inline]
    pub fn is_busy(&self, input: &Input) -> bool {
        let pad = &input.gamepad;
        let pushed = input.mouse_motion.abs() + pad.left_stick.abs() + pad.right_stick.abs();
        let rest = input.wheel.abs() + pad.left_trigger + pad.right_trigger;
        (pushed.element_sum() + rest != 0.0)
            | (input.magnification != 1.0)
            | (input.held != Buttons::NONE)
            | input.drag.is_some()
            | self.grab.is_some()
    }

    /// Does what the user asks for in this frame, and returns the new goal.
    pub fn handle(&mut self, mut goal: Stance, how: &Handling) -> Stance {
        let (frame, input) = (how.frame, how.frame.input());
        let mut shown = self.shown.unwrap_or(goal);
        let step = how.zoom.step(input);
        match (input.drag, &mut self.grab) {
            (Some(drag), grab) => {
                if grab.is_none() {
                    *grab = how.grab(&drag, &shown);
                }
                if let Some(grab) = grab {
                    grab.follow(&drag, frame.dt(), frame.viewport().scale_factor);
                    shown.flatness = goal.flatness;
                    shown.distance /= step * drag.spread;
                    shown.angles.roll += if how.twists { drag.twist } else { 0.0 };
                    return self.held(shown, how);
                }
            }
            (None, Some(grab)) if step == 1.0 && !how.is_pushed() => {
                let goes_on = grab.coast(how.inertia, frame.dt());
                goal = self.held(shown, how);
                self.grab = self.grab.filter(|_| goes_on);
                return goal;
            }
            (None, grab) => *grab = None,
        }
        if step != 1.0 {
            let cursor = input.cursor.filter(|_| how.zoom.to_cursor);
            let hold = cursor.and_then(|cursor| how.hold(cursor, &shown));
            let zoomed = (how.limited)(Stance { distance: goal.distance / step, ..goal });
            let point = hold.map_or(goal.center, |hold| hold.point);
            let center = point.lerp(goal.center, zoomed.distance / goal.distance);
            if zoomed.distance != goal.distance {
                goal = how.limited_or(Stance { center, ..zoomed }, goal);
            }
        }
        if input.drag.is_none() {
            let has_arrived = shown == goal;
            goal = how.pushed(goal);
            self.shown = Some(if has_arrived { goal } else { how.pushed(shown) });
        }
        goal
    }

    /// Shows the stance that the grab asks for, which is worked out from where it began.
    fn held(&mut self, mut stance: Stance, how: &Handling) -> Stance {
        let before = self.shown.unwrap_or(stance);
        let Some(grab) = self.grab else { return before };
        let mut pixel = grab.position;
        if let (Some(angles), Some(look)) = (grab.turn_from, how.look) {
            let dragged = (grab.position - grab.start) / how.frame.viewport().scale_factor;
            let flip = DVec2::new(1.0, if look.invert_y { -1.0 } else { 1.0 });
            let turn = -dragged * flip * look.sensitivity;
            stance = Stance { angles, ..stance }.turned(turn, how.is_trackball, how.frame.world());
            pixel = grab.start;
        }
        stance = how.limited_or(stance, before);
        if let Some(hold) = grab.hold
            && let Some(view) = how.view_about_center(&stance)
        {
            let offset = view.point_at(pixel, hold.depth * view.camera().lens.focus);
            stance = how.limited_or(Stance { center: hold.point - offset, ..stance }, before);
        }
        *self.shown.insert(stance)
    }

    /// What is shown, after easing towards `goal` for a frame.
    #[inline(always)]
    pub fn ease(&mut self, goal: &Stance, half_life: f64, yaw_wraps: bool, dt: f64) -> Stance {
        self.center = goal.center;
        let shown = match &self.shown {
            Some(shown) if shown != goal => {
                shown.eased(goal, Decay::new(half_life, dt).kept, yaw_wraps)
            }
            _ => *goal,
        };
        self.shown = Some(shown);
        shown
    }

    pub fn teleport(&mut self, offset: DVec3) {
        let held = self.grab.as_mut().and_then(|grab| grab.hold.as_mut());
        let points = [self.shown.as_mut().map(|s| &mut s.center), held.map(|h| &mut h.point)];
        for point in points.into_iter().flatten().chain([&mut self.center]) {
            *point += offset;
        }
    }
}

impl Handling<'_> {
    fn limited_or(&self, stance: Stance, otherwise: Stance) -> Stance {
        Some((self.limited)(stance)).filter(Stance::is_finite).unwrap_or(otherwise)
    }

    /// The view in coordinates that are measured from the centre, which are exact however far out.
    fn view_about_center(&self, stance: &Stance) -> Option<View> {
        let mut camera = (self.camera_at)(stance);
        let viewport = self.frame.viewport();
        camera.pose.position = DVec3::ZERO;
        camera.pose.position = -camera.subject(viewport);
        camera.view(viewport, Clip::VULKAN).ok()
    }

    /// The obstacle under a pixel.
    fn picked(&self, pixel: DVec2, stance: &Stance) -> Option<Hold> {
        let walls = Walls::of(self.frame).filter(|_| self.look.is_some())?;
        let view = self.view_about_center(stance)?;
        let mut ray = view.ray(pixel);
        ray.origin += stance.center;
        let point = ray.at(walls.pick(ray)?);
        let (depth, lens) = (view.distance_to(point - stance.center), &view.camera().lens);
        lens.far.is_none_or(|far| depth <= far).then_some(Hold { point, depth: depth / lens.focus })
    }

    /// The obstacle under a pixel, or else the point under it that is as far ahead as the centre.
    fn hold(&self, pixel: DVec2, stance: &Stance) -> Option<Hold> {
        self.picked(pixel, stance).or_else(|| {
            let view = self.view_about_center(stance)?;
            let point = stance.center + view.point_at(pixel, view.camera().lens.focus);
            Some(Hold { point, depth: 1.0 })
        })
    }

    /// What a drag takes hold of; nothing until it moves, so that a click leaves an ease alone.
    fn grab(&self, drag: &Drag, shown: &Stance) -> Option<Grab> {
        if drag.motion() == DVec2::ZERO && drag.spread == 1.0 && drag.twist == 0.0 {
            return None;
        }
        let (turns, pans) = match drag.pointer {
            Pointer::Mouse(button) => (
                self.look.is_some_and(|look| look.drag.contains(button)),
                self.pan.drag.contains(button),
            ),
            Pointer::Finger => (self.look.is_some(), true),
            Pointer::TwoFingers => (false, true),
        };
        let start = drag.previous;
        let (turn_from, hold) = if turns && !self.frame.input().is_held(self.pan.modifier) {
            (
                Some(shown.angles),
                self.turns_about_cursor.then(|| self.picked(start, shown)).flatten(),
            )
        } else if turns || pans {
            (None, Some(self.hold(start, shown)?))
        } else {
            return None;
        };
        Some(Grab { turn_from, hold, start, position: start, velocity: DVec2::ZERO })
    }

    /// The turn in this frame, the pan a second and the zoom a second, from keys and sticks.
    fn pushes(&self) -> (DVec2, DVec2, f64) {
        let (frame, input) = (self.frame, self.frame.input());
        let turn = self.look.map_or(DVec2::ZERO, |look| look.turn(frame));
        (turn, self.pan.velocity(input), self.zoom.rate(input))
    }

    fn is_pushed(&self) -> bool {
        self.pushes() != (DVec2::ZERO, DVec2::ZERO, 0.0)
    }

    /// After a frame of keys, sticks and spin.
    fn pushed(&self, before: Stance) -> Stance {
        let (world, dt) = (self.frame.world(), self.frame.dt());
        let (turn, pan, rate) = self.pushes();
        let turn = turn + DVec2::X * self.spin * dt;
        let advanced = |stance: Stance, share: f64| {
            let factor = if rate == 0.0 { 1.0 } else { (-rate * dt * share).exp2() };
            let stance = Stance { distance: stance.distance * factor, ..stance };
            self.limited_or(stance.turned(turn * share, self.is_trackball, world), before)
        };
        if pan == DVec2::ZERO {
            return if turn == DVec2::ZERO && rate == 0.0 { before } else { advanced(before, 1.0) };
        }
        // A pan goes along axes and at a scale that the turn and the zoom change as it goes.
        let steps = if turn == DVec2::ZERO && rate == 0.0 { 1 } else { steps_for_time(dt) };
        let share = f64::from(steps).recip();
        (0..steps).fold(before, |stance, _| {
            let mut stance = advanced(stance, share / 2.0);
            let Camera { pose, lens } = (self.camera_at)(&stance);
            let height = lens.size_at(lens.focus, self.frame.viewport()).y;
            stance.center += pose.axes() * (pan * (height * dt * share)).extend(0.0);
            advanced(stance, share / 2.0)
        })
    }
}
