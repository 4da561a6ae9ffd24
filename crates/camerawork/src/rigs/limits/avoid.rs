use glam::DVec3;

use super::sight::{Probe, Sight};
use crate::camera::{Camera, Optics};
use crate::geometry::Ray;
use crate::motion::{Decay, steps_for_time};
use crate::rigs::{Contact, Frame, Rig, Teleport, Walls};

/// Keeps the whole near plane out of the frame's obstacles, and the target in sight. Put it last.
///
/// While the target is the camera's subject, a wall between them brings the camera in at once, along
/// the line to the target, and it eases back out. Any other camera, such as a cutscene's or a
/// flying one, only slides along walls. Where the near plane is too large for the room that there
/// is, it is brought closer. An orthographic camera is left alone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Avoid {
    /// The index of the target among the frame's. It counts as the subject while it is in or near
    /// the picture, and not much further ahead than the lens's focus.
    pub target: usize,
    /// The room that is kept between the near plane and a wall, in world units.
    pub margin: f64,
    /// The seconds that it takes to get half of the way back out. It starts gently.
    pub half_life: f64,
    /// A pole or a beam up to this wide may pass in front of the target; zero lets nothing pass.
    pub thin: f64,
    /// How far past a wall a sliding camera must be wanted before it jumps through, as on a cut.
    /// If that would hide the target, it first waits a second for a blend to finish.
    pub leash: f64,
    sight: Option<Sight>,
    /// The share of the way back from the target that is cut off now.
    blocked: f64,
    /// The most that was cut off lately, fading.
    peak: f64,
    /// The share that the camera has come in by, which trails `peak`.
    pull: f64,
    eye: Option<DVec3>,
    /// The seconds for which it has stayed on the target's side of a wall, past its leash.
    waited: f64,
    has_cut: bool,
}

/// Two dampers in a row get half way in 2.42 of their own half-lives.
const HALF_LIVES_IN_A_ROW: f64 = 2.421_342_397;
/// The line to the target is tried each time that it has moved by this share of the radius.
const STRIDE: f64 = 0.25;
/// Bounds the casts in one frame.
const MAX_STEPS: f64 = 64.0;
/// An arm that changes by this share of its length in one frame belongs to another shot.
const CUT: f64 = 0.75;
/// The near plane is halved at most this often to fit.
const MAX_HALVINGS: i32 = 8;
/// A blend to or from the target's shot can pass behind a wall, and is over in this many seconds.
const PATIENCE: f64 = 1.0;
/// A camera that is wanted this many leashes past a wall is not in such a blend.
const LEASHES_TO_WAIT: f64 = 8.0;
/// An ease ends when this share of the arm is left.
const ARRIVED: f64 = 1e-5;

impl Default for Avoid {
    fn default() -> Self {
        Self::new()
    }
}

impl Avoid {
    /// With settings that suit a world in metres.
    pub fn new() -> Self {
        Self {
            target: 0,
            margin: 0.05,
            half_life: 0.4,
            thin: 0.3,
            leash: 1.0,
            sight: None,
            blocked: 0.0,
            peak: 0.0,
            pull: 0.0,
            eye: None,
            waited: 0.0,
            has_cut: false,
        }
    }

    /// Getting half of the way back out in this many seconds.
    #[must_use]
    pub fn half_life(self, half_life: f64) -> Self {
        Self { half_life, ..self }
    }

    /// Letting poles up to this wide pass.
    #[must_use]
    pub fn thin(self, thin: f64) -> Self {
        Self { thin, ..self }
    }

    /// Follows the line to the target through the frame, so that it does not matter when in the
    /// frame a wall came and went. `blocked` says how much of such a line is cut off.
    fn advance(&mut self, now: Sight, radius: f64, frame: &Frame, blocked: impl Fn(&Sight) -> f64) {
        let length = now.arm.length();
        let last = self
            .sight
            .replace(now)
            .filter(|last| last.arm.distance(now.arm) <= CUT * length.max(last.arm.length()));
        let Some(mut last) = last else {
            self.blocked = blocked(&now);
            (self.peak, self.pull) = (self.blocked, self.blocked);
            return;
        };
        last.target = frame.world().wrap().nearest(last.target, now.target);
        let travel = last.target.distance(now.target) + last.arm.distance(now.arm);
        let for_time = if self.pull > 0.0 { steps_for_time(frame.dt()) } else { 1 };
        let steps = (travel / (STRIDE * radius)).ceil().max(for_time.into()).min(MAX_STEPS);
        let decay = Decay::new(self.half_life / HALF_LIVES_IN_A_ROW, frame.dt() / steps);
        for step in 1..=steps as u32 {
            let at = |share: f64| blocked(&last.lerp(&now, (f64::from(step - 1) + share) / steps));
            let (before, after) = (self.blocked, at(1.0));
            let mut peak = after.max(self.peak * decay.kept);
            if (before - after) * length > radius {
                // A wall's edge went by. The ease starts from that moment, not from the step's.
                let (mut early, mut late) = (0.0, 1.0);
                for _ in 0..5 {
                    let middle = f64::midpoint(early, late);
                    let share = at(middle);
                    peak = peak.max(share * decay.kept.powf(1.0 - middle));
                    *(if share > before.midpoint(after) { &mut early } else { &mut late }) = middle;
                }
            }
            let lag = decay.lag(self.pull - self.peak, self.peak - peak);
            (self.blocked, self.peak, self.pull) = (after, peak, peak + lag.max(0.0));
        }
        if self.pull < self.blocked + ARRIVED {
            (self.peak, self.pull) = (self.blocked, self.blocked);
        }
    }

    /// The free place for a camera that is wanted at `wanted`, on the side of the walls that it is on.
    fn slid(&mut self, wanted: DVec3, walls: &Walls, radius: f64, frame: &Frame) -> Option<DVec3> {
        const MAX_SLIDES: usize = 48;
        let waited = std::mem::take(&mut self.waited);
        let last = self.eye.map(|eye| frame.world().wrap().nearest(eye, wanted));
        if last.is_some_and(|last| walls.is_clear(last, wanted, radius)) {
            return Some(wanted);
        }
        let beyond = walls.freed(wanted, radius);
        let Some(mut eye) = last.and_then(|last| walls.freed(last, radius)) else { return beyond };
        for _ in 0..MAX_SLIDES {
            let ray = Ray::new(eye, wanted - eye);
            let Contact::Hit(distance) = walls.cast(ray, radius, eye.distance(wanted)) else {
                eye = if beyond == Some(wanted) { wanted } else { eye };
                break;
            };
            // Less than a radius into the wall, so that it is pushed out on the side that it came from.
            let pressed = ray.at((distance + radius / 2.0).min(eye.distance(wanted)));
            let touching = || walls.freed(ray.at((distance - radius / 8.0).max(0.0)), radius);
            let next = walls.freed(pressed, radius).or_else(touching).unwrap_or(eye);
            if std::mem::replace(&mut eye, next).distance(next) < radius * 1e-4 {
                break;
            }
        }
        let held = |beyond: DVec3| eye.distance(wanted) - beyond.distance(wanted);
        let Some(beyond) = beyond.filter(|&beyond| held(beyond) > self.leash.max(0.0)) else {
            return Some(eye);
        };
        let loses_target = self.sight.is_some_and(|Sight { target, .. }| {
            walls.is_clear(target, eye, 0.0) && !walls.is_clear(target, beyond, 0.0)
        });
        self.waited = waited + frame.dt();
        let waits = self.waited < PATIENCE && held(beyond) < LEASHES_TO_WAIT * self.leash;
        self.has_cut = !(loses_target && waits);
        Some(if self.has_cut { beyond } else { eye })
    }
}

/// Whether the picture is of this point, with room for a dead zone, a shoulder offset and shake.
fn is_subject(point: DVec3, camera: &Camera, optics: &Optics) -> bool {
    let local = camera.pose.axes().transpose() * (point - camera.pose.position);
    let off_center = (local.truncate() - optics.center * optics.w(local.z)).abs();
    let room = optics.half_size(local.z) * 1.25 + local.z / 4.0;
    local.z > 0.0 && local.z <= 1.5 * camera.lens.focus && off_center.cmple(room).all()
}

impl Rig for Avoid {
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        self.has_cut = false;
        let optics = Optics::new(&camera.lens, frame.viewport());
        let corner = optics.unproject(optics.center.signum(), camera.lens.near).length();
        let radius = corner + self.margin.max(0.0);
        let is_sound = camera.pose.is_usable() && radius > 0.0 && radius.is_finite();
        let Some(walls) = Walls::of(frame).filter(|_| is_sound && camera.lens.flatness() < 1.0)
        else {
            return camera;
        };
        let wanted = camera.pose.position;
        let scales = || (0..=MAX_HALVINGS).map(|halvings| 0.5_f64.powi(halvings));
        let (thin, up) = (self.thin.min(1e9), frame.world().up());

        let target = frame.target(self.target).map(|target| target.position);
        let target = target.or(self.sight.map(|sight| sight.target));
        let sight = target.map(|target| {
            let target = frame.world().wrap().nearest(target, wanted);
            Sight { target, arm: wanted - target }
        });
        let sight = sight.filter(|sight| sight.arm.length_squared().is_finite());
        let watching = sight.filter(|sight| is_subject(sight.target, &camera, &optics));
        let room = watching.and_then(|sight| {
            scales().find_map(|scale| {
                let probe = Probe { walls, radius: radius * scale, thin, up };
                let (ray, length) = probe.way_back(&sight)?;
                // A sphere that is too large for a room can be pushed right out of it.
                let out = Ray::new(sight.target, ray.origin - sight.target);
                let push = sight.target.distance(ray.origin);
                let stays = push == 0.0 || !matches!(walls.cast(out, 0.0, push), Contact::Hit(_));
                stays.then_some((sight, scale, probe, ray, length))
            })
        });

        let placed = if let Some((sight, scale, probe, ray, length)) = room {
            self.advance(sight, probe.radius, frame, |sight| probe.blocked_share(sight));
            self.waited = 0.0;
            let eased = length * (1.0 - self.pull);
            let free = if self.pull > self.blocked { probe.free_length(ray, eased) } else { eased };
            Some((if free == length { wanted } else { ray.at(free) }, scale))
        } else {
            let pulled = sight.map_or(wanted, |sight| {
                self.advance(sight, radius * MAX_STEPS, frame, |_| 0.0);
                wanted - sight.arm * self.pull
            });
            scales()
                .find_map(|scale| Some((self.slid(pulled, &walls, radius * scale, frame)?, scale)))
        };

        if let Some((eye, scale)) = placed.filter(|(eye, _)| eye.is_finite()) {
            self.eye = Some(eye);
            camera.pose.position = eye;
            camera.lens.near *= scale;
            if camera.lens.flatness() == 0.0 && eye != wanted {
                let focus = camera.lens.focus - (eye - wanted).dot(camera.pose.forward());
                camera.lens.focus = focus.max(camera.lens.near);
            }
        }
        camera
    }

    fn take_over(&mut self, camera: &Camera, _: &Frame) {
        self.reset();
        self.eye = Some(camera.pose.position).filter(|eye| eye.is_finite());
    }

    fn teleport(&mut self, teleport: Teleport) {
        if let Some(sight) = &mut self.sight {
            sight.target += teleport.of_target(self.target);
        }
        self.eye = match teleport {
            Teleport::World(_) => self.eye.map(|eye| eye + teleport.of_world()),
            Teleport::Target(..) => None,
        };
    }

    fn reset(&mut self) {
        (self.sight, self.eye, self.waited) = (None, None, 0.0);
        (self.blocked, self.peak, self.pull) = (0.0, 0.0, 0.0);
    }

    /// True when a sliding camera has jumped through a wall.
    fn has_cut(&self) -> bool {
        self.has_cut
    }
}
