use glam::{DMat2, DVec2, DVec3};

use super::tether::Tether;
use super::zones::zone_builders;
use super::{LookAhead, Zones};
use crate::camera::{Camera, Fov};
use crate::geometry::World;
use crate::motion::{Target, steps_for_time};
use crate::rigs::{Frame, Handover, Rig, Teleport};

/// A 2D camera that follows a target, with an orthographic lens of its own.
///
/// In a world that wraps it stays in the target's copy of the world; draw with
/// [`View::copies`](crate::View::copies). A fixed aspect on a lens before it is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Follow2d {
    /// The index of the target among the frame's.
    pub target: usize,
    /// How much of the world is in view at a magnification of 1, in world units.
    pub size: Fov,
    /// How many times as large everything looks.
    #[doc(alias = "zoom")]
    pub magnification: f64,
    /// The camera's roll in radians, its top leaning to the left.
    pub roll: f64,
    /// Added to the target's position, right and up in the world.
    pub offset: DVec2,
    /// Where the target is kept in the picture, and how loosely.
    pub zones: Zones,
    /// How far it leads a moving target.
    pub look_ahead: LookAhead,
    /// Rises only when the target lands, so that a jump does not move the picture. It still follows
    /// a fall, and the hard limit still holds.
    pub rise_on_landing: bool,
    /// Its point is the one on the spot.
    tether: Option<Tether>,
    /// How far the target is above the level that it last stood on.
    jump_height: f64,
    was_grounded: bool,
    handover: Handover,
}

impl Follow2d {
    /// With this much of the world in view, in world units.
    pub fn new(size: Fov) -> Self {
        Self {
            target: 0,
            size,
            magnification: 1.0,
            roll: 0.0,
            offset: DVec2::ZERO,
            zones: Zones::default(),
            look_ahead: LookAhead::default(),
            rise_on_landing: false,
            tether: None,
            jump_height: 0.0,
            was_grounded: true,
            handover: Handover::default(),
        }
    }

    /// With everything looking this many times as large.
    #[must_use]
    pub fn magnification(self, magnification: f64) -> Self {
        Self { magnification, ..self }
    }

    /// Following a point this far from the target, right and up in the world.
    #[must_use]
    pub fn offset(self, offset: impl Into<DVec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Rising only when the target lands, as a platformer's camera does.
    #[must_use]
    pub fn rise_on_landing(self) -> Self {
        Self { rise_on_landing: true, ..self }
    }

    zone_builders!();

    /// Advances by one frame. `turn` takes vectors from the picture's axes to the world's.
    fn advance(&mut self, target: &Target, half_size: DVec2, turn: DMat2, frame: &Frame) {
        let world = frame.world();
        let position = target.position + in_world(self.offset, world);
        let mut tether = self.tether.unwrap_or(Tether::on(position));
        let motion = in_plane(tether.sample(position, world.wrap()), world);
        let mut lag = in_plane(tether.lag, world);

        let is_airborne = self.rise_on_landing && !(target.grounded && self.was_grounded);
        let is_leading = self.look_ahead.is_active() && frame.dt() > 0.0;
        let steps = if is_leading || is_airborne { steps_for_time(frame.dt()) } else { 1 };
        let (stride, dt) = (motion / f64::from(steps), frame.dt() / f64::from(steps));
        let room =
            (turn.abs() * self.zones.room(half_size).min(DVec2::splat(f64::MAX / 2.0))).abs();
        let mut jump_height = self.jump_height;
        for _ in 0..steps {
            let ahead = self.look_ahead.lead().truncate() - DVec2::Y * jump_height;
            if is_leading {
                let climb = if self.rise_on_landing { 0.0 } else { stride.y };
                self.look_ahead.advance(DVec3::new(stride.x, climb, 0.0) / dt, room, dt);
            }
            jump_height = if is_airborne { (jump_height + stride.y).max(0.0) } else { 0.0 };
            let next_ahead = self.look_ahead.lead().truncate() - DVec2::Y * jump_height;

            let (gap, goal_motion) = (lag + ahead, stride + next_ahead - ahead);
            let gap = self.zones.soften(
                turn.transpose() * gap,
                turn.transpose() * goal_motion,
                half_size,
                dt,
            );
            let mut on_screen = gap - turn.transpose() * next_ahead;
            if let Some(limits) = self.zones.limits() {
                let place = self.zones.place();
                on_screen = on_screen
                    .max((limits.min - place) * half_size)
                    .min((limits.max - place) * half_size);
            }
            lag = turn * on_screen;
        }
        tether.lag = in_world(lag, world);
        if tether.point().is_finite() {
            self.tether = Some(tether);
            self.jump_height = if target.grounded { 0.0 } else { jump_height };
            self.was_grounded = target.grounded;
        }
    }
}

pub(super) fn in_plane(vector: DVec3, world: &World) -> DVec2 {
    DVec2::new(vector.dot(world.right()), vector.dot(world.up()))
}

pub(super) fn in_world(vector: DVec2, world: &World) -> DVec3 {
    world.right() * vector.x + world.up() * vector.y
}

impl Default for Follow2d {
    fn default() -> Self {
        Self::new(Fov::Vertical(20.0))
    }
}

impl Rig for Follow2d {
    fn apply(&mut self, before: Camera, frame: &Frame) -> Camera {
        let world = frame.world();
        let roll = if self.roll.is_finite() { self.roll } else { 0.0 };
        let mut camera = Camera::new_2d(DVec3::ZERO, self.size, *world);
        camera.lens.aspect = before.lens.aspect;
        camera.lens = camera.lens.zoomed(self.magnification);
        let half_size = camera.lens.size_at(camera.lens.focus, frame.viewport()) / 2.0;
        let turn = DMat2::from_angle(roll);
        if let Some(target) = frame.target(self.target)
            && half_size.is_finite()
            && half_size.min_element() > 0.0
        {
            self.advance(target, half_size, turn, frame);
        }
        let spot = self.tether.map_or(DVec3::ZERO, |tether| tether.point());
        let center = in_plane(spot, world) - turn * (self.zones.place() * half_size);
        camera.pose =
            camera.pose.moved_to(camera.pose.position + in_world(center, world)).rolled(roll);
        self.handover.ease_2d(camera, frame.dt())
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        let own = self.apply(*camera, &frame.paused());
        self.handover = Handover::new_2d(&own, camera, frame);
    }

    fn teleport(&mut self, teleport: Teleport) {
        if let Some(tether) = &mut self.tether {
            tether.target += teleport.of_target(self.target);
        }
    }

    fn reset(&mut self) {
        (self.tether, self.handover) = (None, Handover::default());
        (self.jump_height, self.was_grounded) = (0.0, true);
        self.look_ahead.reset();
    }
}
