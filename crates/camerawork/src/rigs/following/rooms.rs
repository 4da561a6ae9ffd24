use glam::{DVec2, DVec3};

use super::follow_2d::{in_plane, in_world};
use crate::camera::{Camera, Fov};
use crate::motion::Spring;
use crate::rigs::{Frame, Handover, Rig, Teleport};

/// A 2D camera that shows one room of a grid, and scrolls to the next when the target walks into it.
///
/// The whole room is always in view. For rooms of different shapes, give a director a shot for each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Rooms {
    /// The index of the target among the frame's.
    pub target: usize,
    /// The width and height of each room.
    pub size: DVec2,
    /// A corner of any room.
    pub origin: DVec3,
    /// How far past a room's edge the target goes before the scroll, so that it cannot flicker.
    pub margin: f64,
    /// The seconds in which a scroll gets half way; zero cuts.
    pub half_life: f64,
    /// Where the target was, and the centre of its room.
    room: Option<(DVec3, DVec3)>,
    /// How far the camera still is from that centre, right and up.
    scroll: [Spring<f64>; 2],
    has_cut: bool,
    handover: Handover,
}

impl Rooms {
    /// Rooms of this width and height, with a corner at the origin.
    pub fn new(size: impl Into<DVec2>) -> Self {
        let size = size.into();
        Self {
            target: 0,
            size,
            origin: DVec3::ZERO,
            margin: 0.01 * size.min_element(),
            half_life: 0.12,
            room: None,
            scroll: [Spring::new(0.0).starting_at(0.0); 2],
            has_cut: false,
            handover: Handover::default(),
        }
    }

    /// Getting half way through a scroll in this many seconds; zero cuts.
    #[must_use]
    pub fn half_life(self, half_life: f64) -> Self {
        Self { half_life, ..self }
    }

    fn advance(&mut self, position: DVec3, frame: &Frame) {
        let (world, wrap) = (frame.world(), frame.world().wrap());
        let cell = (in_plane(position - self.origin, world) / self.size).floor() + 0.5;
        let own_room = self.origin + in_world(cell * self.size, world);
        if !own_room.is_finite() {
            return;
        }
        let (last, mut center) = self.room.unwrap_or((position, own_room));
        let motion = wrap.offset(last, position);
        center += wrap.nearest(last, position) - last;
        let (inside, motion) = (in_plane(position - center, world), in_plane(motion, world));
        let mut step = in_plane(own_room - center, world);
        for (axis, scroll) in self.scroll.iter_mut().enumerate() {
            scroll.half_life =
                DVec3::splat(if self.half_life.is_finite() { self.half_life } else { 0.0 });
            let overshoot =
                inside[axis].abs() - (self.size[axis].abs() / 2.0 + self.margin.max(0.0));
            let mut dt = frame.dt();
            if overshoot > 0.0 {
                // The scroll starts when the edge is crossed, not when the frame ends.
                let since = dt * (overshoot / motion[axis].abs()).min(1.0);
                scroll.approach(0.0, dt - since);
                scroll.teleport([-step[axis], 0.0, 0.0]);
                self.has_cut |= scroll.half_life.x <= 0.0;
                dt = since;
            } else {
                step[axis] = 0.0;
            }
            scroll.approach(0.0, dt);
        }
        self.room = Some((position, center + in_world(step, world)));
    }
}

impl Default for Rooms {
    fn default() -> Self {
        Self::new([32.0, 18.0])
    }
}

impl Rig for Rooms {
    fn apply(&mut self, before: Camera, frame: &Frame) -> Camera {
        self.has_cut = false;
        if let Some(target) = frame.target(self.target) {
            self.advance(target.position, frame);
        }
        let world = frame.world();
        let scroll = DVec2::from(self.scroll.map(|scroll| scroll.value().unwrap_or(0.0)));
        let center = self.room.map_or(DVec3::ZERO, |(_, center)| center) + in_world(scroll, world);
        let mut camera = Camera::new_2d(center, Fov::Contain(self.size.x, self.size.y), *world);
        camera.lens.aspect = before.lens.aspect;
        self.handover.ease_2d(camera, frame.dt())
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        let own = self.apply(*camera, &frame.paused());
        self.handover = Handover::new_2d(&own, camera, frame);
    }

    fn teleport(&mut self, teleport: Teleport) {
        let offset = teleport.of_world();
        self.origin += offset;
        self.room = self.room.map(|(last, center)| (last + offset, center + offset));
        if teleport.of_target(self.target) != offset {
            self.reset();
        }
    }

    fn reset(&mut self) {
        let Self { room, scroll, handover, .. } = Self::default();
        *self = Self { room, scroll, handover, ..*self };
    }

    fn has_cut(&self) -> bool {
        self.has_cut
    }
}
