use glam::{DMat3, DQuat, DVec3};

use super::tether::Tether;
use crate::camera::{Camera, Pose};
use crate::geometry::World;
use crate::motion::{Damper, PerAxis, Smooth, Target, short_way, steps_for_turn};
use crate::rigs::{Frame, Handover, Rig, Teleport};

/// Trails a target at an offset, pointing at where the target would be with no lag.
///
/// The lag is `speed * half_life / ln 2` at any frame rate. Put a [`LookAt`](super::LookAt) after
/// it to keep the target itself framed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Follow {
    /// The index of the target among the frame's.
    pub target: usize,
    /// Where it stands from the target, as `[right, up, back]` along `axes`.
    pub offset: DVec3,
    /// What the offset turns with.
    pub axes: FollowAxes,
    /// The seconds in which it closes half of its lag, along right, up and back; zero is rigid.
    pub half_life: DVec3,
    /// The seconds in which it swings half way round after a target that turns.
    pub turn_half_life: f64,
    tether: Option<Tether>,
    turn: Damper<DQuat>,
    /// The value of `turn`, which is costly to work out.
    turned: Option<DQuat>,
    seat: Seat,
    handover: Handover,
}

/// What the offset of a [`Follow`] turns with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FollowAxes {
    /// Nothing: for side-on, top-down and isometric games.
    #[default]
    World,
    /// The target's whole rotation, rolls and loops included: for aircraft.
    Target,
    /// The target's heading, with a level horizon: for cars and people.
    Heading,
    /// The way the target travels, like a trailer on a tow bar: for a ball.
    Lazy,
}

/// How high [`Follow::behind`] stands for its distance: about 20° above the target.
const HEIGHT_PER_DISTANCE: f64 = 0.36;

impl Follow {
    /// At `[right, up, back]` from the target, along the world's axes.
    pub fn offset(offset: impl Into<DVec3>) -> Self {
        Self {
            target: 0,
            offset: offset.into(),
            axes: FollowAxes::World,
            half_life: DVec3::splat(0.1),
            turn_half_life: 0.25,
            tether: None,
            turn: Damper::new(0.0),
            turned: None,
            seat: Seat::new(DVec3::ZERO, &World::Y_UP),
            handover: Handover::default(),
        }
    }

    /// This far behind the target and somewhat above it, swinging round with its heading.
    pub fn behind(distance: f64) -> Self {
        Self::offset([0.0, distance * HEIGHT_PER_DISTANCE, distance]).axes(FollowAxes::Heading)
    }

    /// With the offset along these axes.
    #[must_use]
    pub fn axes(self, axes: FollowAxes) -> Self {
        Self { axes, ..self }
    }

    /// Closing half of its lag in this many seconds, along right, up and back; zero is rigid.
    #[must_use]
    pub fn half_life(self, seconds: impl PerAxis<DVec3>) -> Self {
        Self { half_life: seconds.per_axis(), ..self }
    }

    /// Swinging half way round after a target that turns in this many seconds.
    #[must_use]
    pub fn turn_half_life(self, seconds: f64) -> Self {
        Self { turn_half_life: seconds, ..self }
    }

    /// For the frame's target with this index.
    #[must_use]
    pub fn target(self, target: usize) -> Self {
        Self { target, ..self }
    }

    /// Trails the target through one frame while the axes turn.
    #[inline(never)]
    fn trail_turning(&mut self, motion: DVec3, target: &Target, frame: &Frame) {
        let world = frame.world();
        let before = self.turned;
        let heading = || world.yaw_rotation_along(target.rotation * world.forward()).or(before);
        let (goal, half_life) = match (self.axes, before) {
            (FollowAxes::Target, _) => (target.rotation.normalize(), self.turn_half_life),
            (FollowAxes::Lazy, Some(before)) => (self.towed(before, motion, world), 0.0),
            _ => (heading().unwrap_or_default(), self.turn_half_life),
        };
        self.turn.half_life = DVec3::splat(if half_life.is_finite() { half_life } else { 0.0 });
        let after = *self.turned.insert(self.turn.update(goal, frame.dt()));

        let Some(tether) = &mut self.tether else { return };
        if self.half_life == DVec3::splat(self.half_life.x) {
            return tether.trail(motion, self.half_life, || world.offset_axes(), frame.dt());
        }
        let before = before.unwrap_or(after);
        let turn = before.offset_to(after);
        let steps = f64::from(steps_for_turn(turn.length()));
        for step in 0..steps as u32 {
            let midway = || before.moved_by(turn * ((f64::from(step) + 0.5) / steps));
            let axes = || DMat3::from_quat(midway()) * world.offset_axes();
            tether.trail(motion / steps, self.half_life, axes, frame.dt() / steps);
        }
    }

    /// The turn of a tow bar after the target has moved in a straight line: a tractrix.
    fn towed(&self, turn: DQuat, motion: DVec3, world: &World) -> DQuat {
        let length = self.offset.x.hypot(self.offset.z);
        match (world.yaw_of(turn * world.forward()), world.yaw_of(motion)) {
            (Some(yaw), Some(course)) if length > 0.0 => {
                let straightening = (-world.level(motion).length() / length).exp();
                let half_angle = ((short_way(yaw - course) / 2.0).tan() * straightening).atan();
                world.yaw_rotation(course + 2.0 * half_angle)
            }
            _ => turn,
        }
    }

    /// The rotation of a camera that turns with its target, with as much roll as the player wants.
    #[cold]
    fn comfortable(&self, turn: DQuat, frame: &Frame) -> DQuat {
        let pose = self.seat.pose.with_rotation(turn * self.seat.pose.rotation);
        pose.rolled(pose.angles(frame.world()).roll * (frame.comfort().roll - 1.0)).rotation
    }
}

/// The pose for a target at the origin that is not turned. It is kept, as it seldom changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Seat {
    pose: Pose,
    distance: f64,
    /// What it was worked out from: the offset, and the world's up and forward.
    from: [DVec3; 3],
}

impl Seat {
    #[cold]
    fn new(offset: DVec3, world: &World) -> Self {
        let offset = if offset.length().is_finite() { offset } else { DVec3::ZERO };
        let eye = world.offset_axes() * offset;
        let pose = Pose::looking_along(eye, -eye, *world);
        Self { pose, distance: offset.length(), from: [offset, world.up(), world.forward()] }
    }

    #[inline]
    fn suits(&self, offset: DVec3, world: &World) -> bool {
        self.from == [offset, world.up(), world.forward()]
            && self.pose.handedness == world.handedness()
    }
}

impl Default for Follow {
    fn default() -> Self {
        Self::offset([0.0, 2.0, 5.0])
    }
}

impl Rig for Follow {
    #[inline]
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        let world = frame.world();
        if let Some(target) = frame.target(self.target) {
            let tether = self.tether.get_or_insert(Tether::on(target.position));
            let motion = tether.sample(target.position, world.wrap());
            if self.axes == FollowAxes::World {
                tether.trail(motion, self.half_life, || world.offset_axes(), frame.dt());
            } else {
                self.trail_turning(motion, target, frame);
            }
        }
        if let Some(tether) = &self.tether {
            if !self.seat.suits(self.offset, world) {
                self.seat = Seat::new(self.offset, world);
            }
            let Seat { mut pose, distance, .. } = self.seat;
            if self.axes != FollowAxes::World
                && let Some(turn) = self.turned
            {
                (pose.position, pose.rotation) = (turn * pose.position, turn * pose.rotation);
                if self.axes == FollowAxes::Target && frame.comfort().roll != 1.0 {
                    pose.rotation = self.comfortable(turn, frame);
                }
            }
            pose.position += tether.point();
            camera.pose = self.handover.ease(pose, frame.dt());
            if distance > 0.0 {
                camera.lens.focus = distance;
            }
        }
        camera
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        if self.axes == FollowAxes::Lazy
            && let Some(target) = frame.target(self.target)
            && let Some(yaw) = frame
                .world()
                .yaw_of(frame.world().wrap().offset(camera.pose.position, target.position))
        {
            self.turn = self.turn.starting_at(frame.world().yaw_rotation(yaw));
            self.turned = self.turn.value();
        }
        let own = self.apply(*camera, &frame.paused());
        self.handover = Handover::new(&own.pose, &camera.pose, frame);
    }

    fn teleport(&mut self, teleport: Teleport) {
        if let Some(tether) = &mut self.tether {
            tether.target += teleport.of_target(self.target);
        }
    }

    fn reset(&mut self) {
        (self.tether, self.handover) = (None, Handover::default());
        self.turn.reset();
        self.turned = None;
    }
}
