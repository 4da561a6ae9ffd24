use glam::{DVec2, DVec3};

use super::{Frame, Handover, Rig, Teleport};
use crate::camera::{Camera, Lens, Optics, Pose, room_within};
use crate::geometry::FURTHEST;
use crate::motion::{Spring, Target};

/// Keeps several targets in the picture, each whole, centred on their mean by weight.
///
/// A weight of zero leaves a target out, and one below 1 lets it be partly out, so a weight can be
/// faded. Members may also just come and go: the camera's position and velocity never jump. The
/// rigs before it say from which side it looks: `(Pose::looking_at(..), Group::new())`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Group {
    /// The indices of its targets among the frame's; empty for all of them.
    pub members: Vec<usize>,
    /// How it makes room.
    pub fit: GroupFit,
    /// The room kept free at each edge, as a share of the picture. It also takes up the lag.
    pub margin: f64,
    /// The least height of the picture at the group's centre, in world units: how close it gets.
    pub min_height: f64,
    /// The greatest such height, past which members are let out of the picture.
    pub max_height: Option<f64>,
    /// The seconds in which it gets half way to a new centre and size.
    pub half_life: f64,
    center: Spring<DVec3>,
    height: Spring<f64>,
    /// The last centre and who made it, to tell members that move from members that come and go.
    last: Option<(DVec3, u64)>,
    handover: Handover,
}

/// How a [`Group`] makes room. An orthographic camera always slides and zooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GroupFit {
    /// It moves, with the same lens and facing the same way.
    #[default]
    Move,
    /// It stays where it is, and turns and zooms.
    Zoom,
}

/// The furthest from the middle of the picture that zooming out goes after a member, in radians.
const WIDEST_ANGLE: f64 = 1.3;
/// Keeps the lens drawable round a group of no size.
const LEAST_HEIGHT: f64 = 1e-6;

/// Large and odd, so that no two sets of members that occur get the same number.
const ROLL_CALL_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

impl Group {
    /// Of all of the frame's targets, making room by moving.
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            fit: GroupFit::Move,
            margin: 0.15,
            min_height: 6.0,
            max_height: None,
            half_life: 0.2,
            center: Spring::new(0.0),
            height: Spring::new(0.0),
            last: None,
            handover: Handover::default(),
        }
    }

    /// Of the targets with these indices.
    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        Self { members: members.into_iter().collect(), ..Self::new() }
    }

    /// Making room by zooming.
    #[must_use]
    pub fn zooming(self) -> Self {
        Self { fit: GroupFit::Zoom, ..self }
    }

    fn present<'a>(&self, frame: &Frame<'a>) -> impl Iterator<Item = (usize, &'a Target)> {
        let all = if self.members.is_empty() { frame.targets().len() } else { 0 };
        let indices = self.members.iter().copied().chain(0..all);
        indices.filter_map(|index| Some((index, frame.target(index).filter(|it| it.weight > 0.0)?)))
    }

    /// The mean of the members, and a number that changes when one comes or goes.
    fn mean(&self, frame: &Frame) -> Option<(DVec3, u64)> {
        let first = self.present(frame).next()?.1.position;
        let (mut sum, mut weight, mut roll_call) = (DVec3::ZERO, 0.0, 0_u64);
        let wrap = frame.world().wrap();
        let near = self.last.map_or(first, |(last, _)| wrap.nearest(last, first));
        for (index, member) in self.present(frame) {
            sum += wrap.offset(near, member.position) * member.weight;
            weight += member.weight;
            roll_call = roll_call.wrapping_mul(ROLL_CALL_BASE).wrapping_add(index as u64 + 1);
        }
        Some((near + sum / weight, roll_call))
    }

    /// The height of the picture at `center` that holds every member, seen the way `camera` faces.
    fn needed_height(&self, center: DVec3, camera: &Camera, frame: &Frame) -> f64 {
        let view_from_world = camera.pose.axes().transpose();
        let optics = Optics::new(&camera.lens, frame.viewport());
        let room = room_within(self.margin);
        let heaviest = self.present(frame).map(|(_, member)| member.weight).fold(0.0, f64::max);
        let (zooms, distance) = (self.zooms(&camera.lens), camera.lens.focus);
        let mut needed = if self.min_height > LEAST_HEIGHT {
            self.min_height.min(FURTHEST)
        } else {
            LEAST_HEIGHT
        };
        for (_, member) in self.present(frame) {
            let share = (member.weight / heaviest.min(1.0)).min(1.0);
            let offset =
                view_from_world * frame.world().wrap().offset(center, member.position) * share;
            let radius = member.radius.max(0.0) * share;
            for edge in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
                let reach = if zooms {
                    let (aside, ahead) = (offset.truncate().dot(edge), distance + offset.z);
                    let angle = aside.atan2(ahead) + (radius / aside.hypot(ahead)).min(1.0).asin();
                    distance * angle.clamp(0.0, WIDEST_ANGLE).tan()
                } else {
                    let outwards = edge.extend(-optics.sight(edge * room).truncate().dot(edge));
                    offset.dot(outwards) + radius * outwards.length()
                };
                needed =
                    needed.max(2.0 * optics.half.y * reach / (optics.half.dot(edge.abs()) * room));
            }
        }
        self.max_height
            .filter(|&most| most > 0.0)
            .map_or(needed, |most| needed.min(most.max(LEAST_HEIGHT)))
    }

    fn zooms(&self, lens: &Lens) -> bool {
        self.fit == GroupFit::Zoom && lens.flatness() < 1.0
    }

    /// The camera with `center` in the middle of its picture, at whatever size.
    fn aimed(&self, mut camera: Camera, center: DVec3, frame: &Frame) -> Camera {
        let eye = camera.pose.position;
        if self.zooms(&camera.lens) {
            let offset = frame.world().wrap().offset(eye, center);
            camera.pose = Pose::looking_along(eye, offset, frame.world());
            camera.lens.focus = offset.length().max(camera.lens.near);
        } else {
            camera.pose = camera.pose.moved_to(eye + (center - camera.subject(frame.viewport())));
        }
        camera
    }

    /// Its own camera, with no handover.
    fn camera(&self, camera: Camera, frame: &Frame) -> Option<Camera> {
        let (center, height) = (self.center.value()?, self.height.value()?);
        let mut camera = self.aimed(camera, center, frame);
        let zoom = camera.lens.size_at(camera.lens.focus, frame.viewport()).y / height;
        if self.fit == GroupFit::Zoom || camera.lens.flatness() == 1.0 {
            camera.lens = camera.lens.zoomed(zoom);
        } else if (camera.lens.focus / zoom).is_normal() && zoom > 0.0 {
            camera.lens.focus /= zoom;
            camera = self.aimed(camera, center, frame);
        }
        Some(camera)
    }
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}

impl Rig for Group {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        if let Some((goal, roll_call)) = self.mean(frame) {
            let (last, last_roll_call) = self.last.replace((goal, roll_call)).unwrap_or((goal, 0));
            self.center.teleport(frame.world().wrap().nearest(last, goal) - last);
            let half_life = DVec3::splat(self.half_life);
            (self.center.half_life, self.height.half_life) = (half_life, half_life);

            // A change of members is a step at the start of the frame, not motion during it.
            let (dt, is_same) = (frame.dt(), roll_call == last_roll_call);
            let center =
                if is_same { self.center.update(goal, dt) } else { self.center.approach(goal, dt) };
            let height = self.needed_height(center, &self.aimed(camera, center, frame), frame);
            if is_same {
                self.height.update(height, dt);
            } else {
                self.height.approach(height, dt);
            }
        }
        let camera = self.camera(camera, frame).unwrap_or(camera);
        Camera { pose: self.handover.ease(camera.pose, frame.dt()), ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        let Some((goal, _)) = self.mean(frame).filter(|_| camera.pose.is_usable()) else { return };
        // It starts on the point of the picture's middle that is level with the group.
        let wrap = frame.world().wrap();
        let subject = camera.subject(frame.viewport());
        let mut from = *camera;
        if camera.lens.flatness() < 1.0 {
            let further = wrap.offset(subject, goal).dot(camera.pose.forward());
            from.lens.focus = (camera.lens.focus + further).max(camera.lens.near);
        }
        self.center = self.center.starting_at(wrap.nearest(from.subject(frame.viewport()), goal));
        self.height =
            self.height.starting_at(from.lens.size_at(from.lens.focus, frame.viewport()).y);
        if let Some(own) = self.camera(from, frame) {
            self.handover = Handover::new(&own.pose, &camera.pose, frame);
        }
    }

    /// One member that jumps takes the camera along only if it is the only member.
    fn teleport(&mut self, teleport: Teleport) {
        let Some((last, roll_call)) = &mut self.last else { return };
        let offset = match teleport {
            Teleport::Target(index, _) if *roll_call == (index as u64).wrapping_add(1) => {
                teleport.of_target(index)
            }
            _ => teleport.of_world(),
        };
        *last += offset;
        self.center.teleport(offset);
    }

    fn reset(&mut self) {
        self.center.reset();
        self.height.reset();
        (self.last, self.handover) = (None, Handover::default());
    }
}
