use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec2, FloatExt};

use super::tether::Tether;
use crate::camera::Camera;
use crate::input::{Button, Buttons};
use crate::motion::{Decay, PerAxis, short_way, steps_for_time};
use crate::rigs::{Frame, Handover, Rig, Steering, Teleport};

/// Circles a target as the player steers, and drifts back behind it when they let go.
///
/// Move the character relative to `steering.yaw`. Put an [`Avoid`](crate::Avoid) after it. A target
/// that has never been given a rotation is taken to face the way that it last went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct ThirdPerson {
    /// The index of the target among the frame's.
    pub target: usize,
    /// How far back it stands from the point that it circles.
    pub distance: f64,
    /// That point, from the target: to the camera's right, and up.
    pub shoulder: DVec2,
    /// The seconds in which it closes half of its lag, on the level and vertically.
    pub half_life: DVec2,
    /// Where it looks, and the controls for that. It starts this yaw away from behind the target.
    pub steering: Steering,
    /// How it gets back behind the target.
    pub recenter: Recenter,
    tether: Option<Tether>,
    /// The target's yaw in the last frame.
    heading: Option<f64>,
    /// Whether the target's rotation has ever said which way it faces.
    has_turned: bool,
    /// The seconds since the player last steered.
    idle: f64,
    is_snapping: bool,
    handover: Handover,
}

/// How a [`ThirdPerson`] camera gets back behind its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Recenter {
    /// The seconds after the player last steered until it drifts back; `None` for never.
    ///
    /// It drifts only while the target moves, and not when the target comes towards the camera.
    pub delay: Option<f64>,
    /// The seconds in which it drifts half of the way.
    pub half_life: f64,
    /// Swings it back at once.
    pub buttons: Buttons,
}

impl Default for Recenter {
    fn default() -> Self {
        Self {
            delay: Some(1.5),
            half_life: 0.9,
            buttons: Buttons::of(&[Button::MouseMiddle, Button::PadRightStick]),
        }
    }
}

/// The half-life of the swing that a button asks for: quick, but not a cut.
const SNAP_HALF_LIFE: f64 = 0.06;
/// The drift gathers speed over this many seconds, so that its start cannot be felt.
const DRIFT_RAMP: f64 = 0.5;
/// The drift is at full strength for a target that covers this share of the distance in a second.
const WALKING_PACE: f64 = 0.25;
/// Below this share of the distance in a second, a target is only trembling, and goes no way.
const CREEPING_PACE: f64 = 0.01;

impl ThirdPerson {
    /// This far behind target 0, looking down a little.
    pub fn new(distance: f64) -> Self {
        let [pitch, min_pitch, max_pitch] = [-15.0, -75.0, 50.0].map(f64::to_radians);
        Self {
            target: 0,
            distance,
            shoulder: DVec2::ZERO,
            half_life: DVec2::new(0.05, 0.12),
            steering: Steering { pitch, min_pitch, max_pitch, ..Steering::default() },
            recenter: Recenter::default(),
            tether: None,
            heading: None,
            has_turned: false,
            idle: 0.0,
            is_snapping: false,
            handover: Handover::default(),
        }
    }

    /// Looking over a shoulder: past a point this far to the right of the target, and up.
    #[must_use]
    pub fn shoulder(self, shoulder: impl Into<DVec2>) -> Self {
        Self { shoulder: shoulder.into(), ..self }
    }

    /// Closing half of its lag in this many seconds, on the level and vertically.
    #[must_use]
    pub fn half_life(self, seconds: impl PerAxis<DVec2>) -> Self {
        Self { half_life: seconds.per_axis(), ..self }
    }

    /// For the frame's target with this index.
    #[must_use]
    pub fn target(self, target: usize) -> Self {
        Self { target, ..self }
    }

    /// Makes the next frame start settled and squarely behind the target, as after a respawn.
    ///
    /// [`Rig::reset`] alone keeps the direction that the player has chosen.
    pub fn start_behind(&mut self) {
        self.reset();
        (self.heading, self.steering.yaw) = (None, 0.0);
    }

    /// The turn towards the target's heading in a frame in which that went from `from` to `to`.
    fn drift(&self, from: f64, to: f64, speed: f64, dt: f64) -> f64 {
        let (start, swing) = (short_way(from - self.steering.yaw), short_way(to - from));
        if self.is_snapping {
            return start + swing - Decay::new(SNAP_HALF_LIFE, dt).lag(start, swing);
        }
        let Some(delay) = self.recenter.delay.filter(|&delay| self.idle > delay && speed > 0.0)
        else {
            return 0.0;
        };
        let pace = (speed / (WALKING_PACE * self.distance.abs())).min(1.0);
        let steps = f64::from(steps_for_time(dt));
        let mut gap = start;
        for step in 0..steps as u32 {
            let idle = self.idle - dt * (1.0 - (f64::from(step) + 0.5) / steps);
            let ramp = ((idle - delay) / DRIFT_RAMP).smoothstep(0.0, 1.0);
            let facing_away = 1.0 - short_way(gap).abs().smoothstep(FRAC_PI_2, 0.8 * PI);
            let strength = pace * ramp * facing_away;
            gap = Decay::new(self.recenter.half_life.max(1e-3), strength * dt / steps)
                .lag(gap, swing / steps);
        }
        start + swing - gap
    }
}

impl Default for ThirdPerson {
    fn default() -> Self {
        Self::new(4.0)
    }
}

impl Rig for ThirdPerson {
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        let (world, dt) = (frame.world(), frame.dt());
        let mut turn = self.steering.look.turn(frame);
        let is_steered = turn != DVec2::ZERO;
        self.idle = if is_steered { 0.0 } else { self.idle + dt };
        self.is_snapping =
            frame.input().was_pressed(self.recenter.buttons) || (self.is_snapping && !is_steered);
        if let Some(target) = frame.target(self.target) {
            let mut tether = self.tether.unwrap_or(Tether::on(target.position));
            let motion = tether.sample(target.position, world.wrap());
            tether.trail(
                motion,
                self.half_life.extend(self.half_life.x),
                || world.offset_axes(),
                dt,
            );
            self.tether = Some(tether);

            let stride = world.level(motion);
            self.has_turned |= target.rotation != DQuat::IDENTITY;
            let facing = if self.has_turned {
                target.heading(world)
            } else {
                let is_going = stride.length() > CREEPING_PACE * self.distance.abs() * dt;
                world.yaw_of(stride).filter(|_| is_going && dt > 0.0)
            };
            let heading = facing.or(self.heading).unwrap_or(0.0);
            turn.x += match self.heading.replace(heading) {
                None => heading,
                Some(last) if dt > 0.0 => {
                    // A stride is straight, so its heading holds for the whole frame.
                    let from = if self.has_turned { last } else { heading };
                    self.drift(from, heading, stride.length() / dt, dt)
                }
                Some(_) => 0.0,
            };
            self.is_snapping &= short_way(heading - self.steering.yaw - turn.x).abs() > 1e-3;
        }
        self.steering = self.steering.turned(if turn.is_finite() { turn } else { DVec2::ZERO });

        if let Some(tether) = self.tether {
            let pose = self.steering.pose(tether.point(), world);
            let pivot = pose.moved_to(pose.position + world.up() * self.shoulder.y);
            camera.pose = pivot.moved([self.shoulder.x, 0.0, -self.distance]);
            if self.distance > 0.0 && self.distance.is_finite() {
                camera.lens.focus = self.distance;
            }
        }
        Camera { pose: self.handover.ease(camera.pose, dt), ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        if camera.pose.is_usable() {
            self.reset();
            self.heading.get_or_insert(0.0);
            self.steering.face(&camera.pose, frame.world());
            let own = self.apply(*camera, &frame.paused());
            self.handover = Handover::new(&own.pose, &camera.pose, frame);
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        if let Some(tether) = &mut self.tether {
            tether.target += teleport.of_target(self.target);
        }
    }

    fn reset(&mut self) {
        (self.tether, self.handover) = (None, Handover::default());
        (self.idle, self.is_snapping) = (0.0, false);
    }
}
