use glam::{DVec2, DVec3};

use super::aim::{Aim, seen_at};
use super::zones::zone_builders;
use super::{LookAhead, Zones};
use crate::camera::{Camera, Optics, Projection};
use crate::geometry::World;
use crate::motion::{Decay, steps_for_time, steps_for_turn};
use crate::rigs::{Frame, Handover, Rig, Teleport};

/// Turns the camera, where it stands, to keep a target framed.
///
/// The horizon stays level, but for a pass straight over or under the target, where that would
/// flip the picture: there it is let go, and rights itself afterwards. Put the lens before this rig,
/// since the zones are measured in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct LookAt {
    /// The index of the target among the frame's.
    pub target: usize,
    /// Added to the target's position, as `[right, up, back]` in the world.
    pub offset: DVec3,
    /// Where the target is kept in the picture, and how loosely.
    pub zones: Zones,
    /// How far it leads a moving target.
    pub look_ahead: LookAhead,
    gaze: Option<Gaze>,
    /// How far the target has been teleported since the last frame.
    jump: DVec3,
    handover: Handover,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Gaze {
    /// The target in the world.
    target: DVec3,
    /// The target from the eye.
    sight: DVec3,
    /// From the eye, the point that is on the spot. It trails the target and its lead.
    aimed_at: DVec3,
    aim: Aim,
}

impl LookAt {
    /// Keeps target 0 in the middle, with a little lag.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looking at a point this far from the target, as `[right, up, back]` in the world.
    #[must_use]
    pub fn offset(self, offset: impl Into<DVec3>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    zone_builders!();

    #[cold]
    fn settled(&self, target: DVec3, sight: DVec3, optics: &Optics, world: &World) -> Gaze {
        Gaze {
            target,
            sight,
            aimed_at: sight,
            aim: Aim::new(sight, self.zones.place(), optics, world),
        }
    }

    /// A frame in steps, for what has no closed form: dead zones that turn, and the lead.
    #[inline(never)]
    fn advance_in_steps(
        &mut self,
        gaze: &mut Gaze,
        sight: DVec3,
        travel: DVec3,
        optics: &Optics,
        frame: &Frame,
    ) {
        let (world, start) = (frame.world(), gaze.sight);
        let turn = (sight - start).length() / start.length().min(sight.length());
        let is_leading = self.look_ahead.is_active() && frame.dt() > 0.0;
        let steps =
            steps_for_turn(turn).max(if is_leading { steps_for_time(frame.dt()) } else { 1 });
        let dt = frame.dt() / f64::from(steps);
        for step in 1..=steps {
            let next = start.lerp(sight, f64::from(step) / f64::from(steps));
            let distance = next.midpoint(gaze.sight).dot(gaze.aim.axes.z_axis).max(0.0);
            let half_size = optics.half_size(distance);
            let goal = gaze.sight + world.axes() * self.look_ahead.lead();
            if is_leading {
                // Half of the distance keeps a lead towards the camera in front of it.
                let room = self
                    .zones
                    .room(optics.half_size(next.length()))
                    .min(DVec2::splat(next.length() / 2.0));
                self.look_ahead.advance(world.axes().transpose() * travel / frame.dt(), room, dt);
            }
            let next_goal = next + world.axes() * self.look_ahead.lead();

            // Across the picture from the line of sight through the spot, and along that line.
            let skew = optics.sight(self.zones.place()).truncate();
            let split = |vector: DVec3| {
                let local = gaze.aim.axes.transpose() * vector;
                (local.truncate() - skew * local.z, local.z)
            };
            let ((gap, depth), (motion, closing)) =
                (split(goal - gaze.aimed_at), split(next_goal - goal));
            let gap = self.zones.soften(gap, motion, half_size, dt);
            let depth = Decay::new(self.zones.half_life.min_element(), dt).lag(depth, closing);
            let lag = gaze.aim.axes * (gap + skew * depth).extend(depth);
            self.turn_to(gaze, next, next_goal - lag, optics, world, dt);
        }
    }

    /// Puts `aimed_at` on the spot, or as near as the hard limit for the target at `sight` allows.
    #[inline]
    fn turn_to(
        &self,
        gaze: &mut Gaze,
        sight: DVec3,
        aimed_at: DVec3,
        optics: &Optics,
        world: &World,
        dt: f64,
    ) {
        (gaze.sight, gaze.aimed_at) = (sight, aimed_at);
        gaze.aim.point(aimed_at, self.zones.place(), optics, world, dt);
        if let Some(limits) = self.zones.limits() {
            let seen = gaze.aim.axes.transpose() * sight;
            let (low, high) =
                (optics.unproject(limits.min, seen.z), optics.unproject(limits.max, seen.z));
            if !(seen.z > 0.0 && seen.cmpge(low).all() && seen.cmple(high).all()) {
                self.hold_at_limit(gaze, optics, world);
            }
        }
    }

    #[cold]
    fn hold_at_limit(&self, gaze: &mut Gaze, optics: &Optics, world: &World) {
        let Some(limits) = self.zones.limits().filter(|_| gaze.sight != DVec3::ZERO) else {
            return;
        };
        let seen = gaze.aim.axes.transpose() * gaze.sight;
        let place = optics.project(seen.with_z(seen.z.max(1e-6 * gaze.sight.length())));
        gaze.aim.point(gaze.sight, place.max(limits.min).min(limits.max), optics, world, 0.0);
        let distance = if seen.z > 0.0 { gaze.aimed_at.length() } else { gaze.sight.length() };
        gaze.aimed_at = gaze.aim.axes * seen_at(self.zones.place(), distance * distance, optics);
    }

    /// Whether a teleport has left the camera behind, so that there is a new picture to settle on.
    #[cold]
    fn has_been_left(&mut self, sight: DVec3) -> bool {
        let jump = std::mem::take(&mut self.jump);
        self.gaze.is_some_and(|gaze| sight.distance(gaze.sight + jump) < sight.distance(gaze.sight))
    }
}

impl Rig for LookAt {
    #[inline]
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        let (world, eye) = (frame.world(), camera.pose.position);
        if let Some(target) = frame.target(self.target) {
            let optics = Optics::new(&camera.lens, frame.viewport());
            let sight = world.wrap().offset(eye, target.position + world.axes() * self.offset);
            if self.jump != DVec3::ZERO && self.has_been_left(sight) {
                self.gaze = None;
            }
            let mut gaze =
                self.gaze.unwrap_or_else(|| self.settled(target.position, sight, &optics, world));
            let (motion, last_target) =
                (sight - gaze.sight, std::mem::replace(&mut gaze.target, target.position));
            // Within this turn, the hard limit is met at much the same point as in smaller steps.
            let is_slight = motion.length_squared() < 0.01 * sight.length_squared();
            if is_slight && self.zones.is_plain() && !self.look_ahead.is_active() {
                let lag = Decay::new(self.zones.half_life.x, frame.dt())
                    .lag(gaze.sight - gaze.aimed_at, motion);
                self.turn_to(&mut gaze, sight, sight - lag, &optics, world, frame.dt());
            } else {
                let travel = world.wrap().offset(last_target, target.position);
                self.advance_in_steps(&mut gaze, sight, travel, &optics, frame);
            }
            if (gaze.aimed_at + gaze.aim.axes.z_axis + gaze.aim.axes.x_axis).is_finite() {
                self.gaze = Some(gaze);
            }
        }
        if let Some(gaze) = &self.gaze {
            camera.pose = gaze.aim.pose(eye, world);
            let distance = gaze.sight.dot(gaze.aim.axes.z_axis);
            // A flattened lens's focus also sets the size of its picture.
            if distance > 0.0 && !matches!(camera.lens.projection, Projection::Flattened { .. }) {
                camera.lens.focus = distance;
            }
        }
        Camera { pose: self.handover.ease(camera.pose, frame.dt()), ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        let own = self.apply(*camera, &frame.paused());
        self.handover = Handover::new(&own.pose, &camera.pose, frame);
    }

    fn teleport(&mut self, teleport: Teleport) {
        if let Some(gaze) = &mut self.gaze {
            gaze.target += teleport.of_target(self.target);
            self.jump += teleport.of_target(self.target) - teleport.of_world();
        }
    }

    fn reset(&mut self) {
        (self.gaze, self.jump, self.handover) = (None, DVec3::ZERO, Handover::default());
        self.look_ahead.reset();
    }
}
