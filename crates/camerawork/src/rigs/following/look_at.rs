use glam::{DVec2, DVec3};

use super::aim::Aim;
use super::gaze::Gaze;
use super::zones::zone_builders;
use super::{LookAhead, Zones};
use crate::camera::{Camera, Optics, Projection};
use crate::motion::{Decay, TURN_PER_STEP, Target, steps_for_time, steps_for_turn};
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

/// Within this turn, in radians, one step meets the hard limit much where smaller ones would.
const SLIGHT_TURN: f64 = 0.1;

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

    /// A frame in steps, for what has no closed form: dead zones that turn, and the lead.
    #[inline(never)]
    fn advance_in_steps(&mut self, target: &Target, sight: DVec3, optics: Optics, frame: &Frame) {
        let (world, zones, target) = (frame.world(), &self.zones, target.position);
        // A target that was teleported without the camera makes a new picture to settle on.
        let jump = std::mem::take(&mut self.jump);
        let carries_on =
            |gaze: &Gaze| sight.distance(gaze.sight) <= sight.distance(gaze.sight + jump);
        let mut gaze = self.gaze.filter(carries_on).unwrap_or_else(|| Gaze {
            target,
            sight,
            aimed_at: sight,
            aim: Aim::new(sight, zones.place(), &optics, world),
        });
        let travel = world.offset_axes().transpose() * world.wrap().offset(gaze.target, target);
        let start = gaze.sight;
        let turn = (sight - start).length() / start.length().min(sight.length());
        let is_leading = self.look_ahead.is_active() && frame.dt() > 0.0;
        let steps =
            steps_for_turn(turn).max(if is_leading { steps_for_time(frame.dt()) } else { 1 });
        let dt = frame.dt() / f64::from(steps);
        for step in 1..=steps {
            let next = start.lerp(sight, f64::from(step) / f64::from(steps));
            let lead = self.look_ahead.lead();
            if is_leading {
                // Half of the distance keeps a lead towards the camera in front of it.
                let room = zones.room(optics.half_size(next.length()));
                self.look_ahead.advance(
                    travel / frame.dt(),
                    room.min(DVec2::splat(next.length() / 2.0)),
                    dt,
                );
            }
            let leads = [lead, self.look_ahead.lead()].map(|lead| world.offset_axes() * lead);
            gaze.ease(next, leads, zones, &optics, world, dt);
        }
        if gaze.aimed_at.is_finite() && gaze.aim.axes.is_finite() {
            self.gaze = Some(Gaze { target, ..gaze });
        }
    }
}

impl Rig for LookAt {
    #[inline]
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        let (world, eye, dt) = (frame.world(), camera.pose.position, frame.dt());
        if let Some(target) = frame.target(self.target) {
            let optics = Optics::new(&camera.lens, frame.viewport());
            let mut sight = world.wrap().shortened(target.position - eye);
            if self.offset != DVec3::ZERO {
                sight += world.offset_axes() * self.offset;
            }
            let is_plain = self.zones.is_plain();
            let one_step = if is_plain { SLIGHT_TURN } else { TURN_PER_STEP };
            if let Some(gaze) = &mut self.gaze
                && gaze.sight.distance_squared(sight)
                    < one_step * one_step * gaze.sight.length_squared()
                && !self.look_ahead.is_active()
                && self.jump == DVec3::ZERO
            {
                gaze.target = target.position;
                if is_plain {
                    let lag = Decay::new(self.zones.half_life.x, dt)
                        .lag(gaze.sight - gaze.aimed_at, sight - gaze.sight);
                    gaze.turn(sight, sight - lag, &self.zones, &optics, world, dt);
                } else {
                    gaze.ease(sight, [DVec3::ZERO; 2], &self.zones, &{ optics }, world, dt);
                }
            } else {
                self.advance_in_steps(target, sight, optics, frame);
            }
        }
        if let Some(gaze) = &self.gaze {
            camera.pose = self.handover.ease(gaze.aim.pose(eye, world), dt);
            let distance = gaze.sight.dot(gaze.aim.axes.z_axis);
            // A flattened lens's focus also sets the size of its picture.
            if distance > 0.0 && !matches!(camera.lens.projection, Projection::Flattened { .. }) {
                camera.lens.focus = distance;
            }
        }
        camera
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
