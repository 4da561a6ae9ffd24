use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3};

use super::navigator::{Handling, Navigator};
use super::stance::{DISTANCES, Stance};
use super::{PanControls, ZoomControls};
use crate::camera::{Angles, Camera, Lens, NEAR_PER_FOCUS, Pose, room_within};
use crate::geometry::{DAabb, Ray, is_in_reach};
use crate::input::Button;
use crate::motion::short_way;
use crate::rigs::{Frame, LookControls, Rig, Teleport, Walls};

/// Turns about a model, pans and zooms, as in a CAD program or a model viewer.
///
/// A left drag or one finger turns; a right or middle drag, Shift or two fingers pan; the wheel or
/// a pinch zooms. The point that is grabbed stays under the pointer: the obstacle there, if the
/// frame has obstacles. A drag is worked out from where it began, so going back undoes it exactly.
///
/// The fields from `center` to `orthographic` are a goal. Set them, and the picture eases there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Orbit {
    /// The point in the middle of the picture.
    pub center: DVec3,
    /// How far ahead the centre is. It also sets the size of an orthographic picture.
    pub distance: f64,
    /// Radians that it looks to the left of the world's forward.
    pub yaw: f64,
    /// Radians that it looks above the horizon; negative looks down on the centre.
    pub pitch: f64,
    /// Radians that its top leans to the left. Only a trackball has any.
    pub roll: f64,
    /// Flattens the lens, keeping the picture at the centre. An orthographic lens stays so anyway.
    pub orthographic: bool,
    /// Turns freely about the picture's axes, with no limits, instead of keeping the horizon level.
    pub trackball: bool,
    /// A drag that begins on an obstacle turns about that point instead of the centre.
    pub turn_about_cursor: bool,
    /// Radians of yaw a second, by itself.
    pub spin: f64,
    /// The half-life in seconds with which it eases to its goal; zero jumps.
    pub half_life: f64,
    /// The half-life in seconds of the speed that a drag is let go with; zero stops at once.
    pub inertia: f64,
    /// How close it can come.
    pub min_distance: f64,
    /// How far it can go.
    pub max_distance: f64,
    /// How far down it can look; negative.
    pub min_pitch: f64,
    /// How far up it can look.
    pub max_pitch: f64,
    /// The least and the greatest yaw; `None` goes all the way round.
    pub yaw_limits: Option<[f64; 2]>,
    /// The centre stays in this box.
    pub center_limits: Option<DAabb>,
    /// The clip planes are kept tight round this box, which grows to hold whatever is fitted. With
    /// `None` they are the lens's, moved apart as far as the centre needs.
    pub clip_to: Option<DAabb>,
    /// The room that a fit keeps free at each edge, as a share of the picture.
    pub margin: f64,
    /// The controls for turning.
    pub look: LookControls,
    /// The controls for panning.
    pub pan: PanControls,
    /// The controls for zooming.
    pub zoom: ZoomControls,
    /// What to frame, once a frame says what the lens and the viewport are.
    request: Option<Request>,
    navigator: Navigator,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Request {
    Box(DAabb),
    Sphere(DVec3, f64),
    Point(DVec3),
}

/// The side that a model is seen from. The front view looks along the world's forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "each is what its name says")]
#[non_exhaustive]
pub enum AxisView {
    Front,
    Back,
    Left,
    Right,
    Top,
    Bottom,
}

impl Default for Orbit {
    fn default() -> Self {
        Self::around(DVec3::ZERO, Lens::default().focus)
    }
}

impl Orbit {
    /// Looking at a point from this far away, along the world's forward.
    pub fn around(center: impl Into<DVec3>, distance: f64) -> Self {
        Self {
            center: center.into(),
            distance,
            yaw: 0.0,
            pitch: 0.0,
            roll: 0.0,
            orthographic: false,
            trackball: false,
            turn_about_cursor: true,
            spin: 0.0,
            half_life: 0.05,
            inertia: 0.1,
            min_distance: DISTANCES.0,
            max_distance: DISTANCES.1,
            min_pitch: -FRAC_PI_2,
            max_pitch: FRAC_PI_2,
            yaw_limits: None,
            center_limits: None,
            clip_to: None,
            margin: 0.0,
            look: LookControls { drag: Button::MouseLeft.into(), ..LookControls::default() },
            pan: PanControls::default(),
            zoom: ZoomControls::default(),
            request: None,
            navigator: Navigator::default(),
        }
    }

    /// Showing all of a scene, whatever its size, with clip planes to match.
    pub fn framing(scene: DAabb) -> Self {
        let mut orbit = Self { clip_to: Some(scene).filter(can_be_fitted), ..Self::default() };
        orbit.fit_box(scene);
        orbit
    }

    /// Facing this yaw and pitch, in radians.
    #[must_use]
    pub fn facing(self, yaw: f64, pitch: f64) -> Self {
        Self { yaw, pitch, ..self }
    }

    /// Keeping this share of the picture free at each edge when it fits something.
    #[must_use]
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Turning as a trackball.
    #[must_use]
    pub fn trackball(self) -> Self {
        Self { trackball: true, ..self }
    }

    /// Eases, without turning, to where a box just fills the picture.
    pub fn fit_box(&mut self, bounds: DAabb) {
        self.ask(Request::Box(bounds), bounds);
    }

    /// Eases, without turning, to where a sphere just fills the picture.
    pub fn fit_sphere(&mut self, center: impl Into<DVec3>, radius: f64) {
        let center = center.into();
        self.ask(Request::Sphere(center, radius), DAabb::centered(center, [radius; 3]));
    }

    /// Slides a point to the middle of the picture, at the size that it has, and turns about it.
    pub fn focus_on(&mut self, point: impl Into<DVec3>) {
        let point = point.into();
        if is_in_reach(point) {
            self.request = Some(Request::Point(point));
        }
    }

    /// Eases round to look squarely at one side, as nearly as the limits allow.
    pub fn view_from(&mut self, side: AxisView) {
        let (yaw, pitch) = match side {
            AxisView::Front => (0.0, 0.0),
            AxisView::Back => (PI, 0.0),
            AxisView::Left => (-FRAC_PI_2, 0.0),
            AxisView::Right => (FRAC_PI_2, 0.0),
            AxisView::Top => (0.0, -FRAC_PI_2),
            AxisView::Bottom => (0.0, FRAC_PI_2),
        };
        (self.yaw, self.pitch, self.roll) = (self.nearest_to_limits(yaw), pitch, 0.0);
    }

    fn ask(&mut self, request: Request, bounds: DAabb) {
        if can_be_fitted(&bounds) {
            self.request = Some(request);
            self.clip_to = self.clip_to.map(|scene| scene.union(bounds));
        }
    }

    /// The same yaw, give or take whole turns.
    fn nearest_to_limits(&self, yaw: f64) -> f64 {
        let middle = self.yaw_limits.map(|[low, high]| low.midpoint(high));
        middle.filter(|middle| middle.is_finite()).map_or(yaw, |m| m + short_way(yaw - m))
    }

    #[inline]
    fn goal(&self) -> Stance {
        let angles = Angles::new(self.yaw, self.pitch, self.roll);
        let flatness = f64::from(self.orthographic);
        Stance { center: self.center, angles, distance: self.distance, flatness }
    }

    #[inline]
    fn set_goal(&mut self, goal: &Stance) {
        (self.center, self.distance) = (goal.center, goal.distance);
        Angles { yaw: self.yaw, pitch: self.pitch, roll: self.roll } = goal.angles;
    }

    #[inline]
    fn limited(&self, mut stance: Stance) -> Stance {
        // Unlike `clamp`, this passes over a limit that is NaN, and keeps a value that is.
        let within = |value: f64, low: f64, high: f64| {
            let value = if value < low { low } else { value };
            if value > high { high } else { value }
        };
        let distance = within(stance.distance, self.min_distance, self.max_distance);
        stance.distance = within(distance, DISTANCES.0, DISTANCES.1);
        if !self.trackball {
            let Angles { yaw, pitch, .. } = stance.angles;
            let yaw = match self.yaw_limits {
                Some([low, high]) => within(yaw, low, high),
                None => short_way(yaw),
            };
            stance.angles = Angles::new(yaw, within(pitch, self.min_pitch, self.max_pitch), 0.0);
        }
        if let Some(DAabb { min, max }) = self.center_limits {
            stance.center = [0, 1, 2].map(|i| within(stance.center[i], min[i], max[i])).into();
        }
        stance
    }

    #[inline(always)]
    fn camera_at(&self, stance: &Stance, lens: Lens, frame: &Frame) -> Camera {
        let facing = stance.facing(frame.world());
        let is_plain =
            stance.flatness == 0.0 && lens.flatness() == 0.0 && lens.shift == DVec2::ZERO;
        if is_plain && self.clip_to.is_none() {
            let position = stance.center - facing.forward() * stance.distance;
            return Camera::new(Pose { position, ..facing }, reaching(lens, stance.distance));
        }
        let mut camera = Camera::new(facing, lens_for(stance, lens));
        camera.pose.position = stance.center - camera.subject(frame.viewport());
        match self.clip_to {
            Some(scene) => {
                let closest = stance.distance * NEAR_PER_FOCUS;
                camera.clipped_showing(scene.center(), scene.half_size().length(), closest)
            }
            None => camera,
        }
    }

    /// The camera after a frame of easing towards a new goal.
    #[inline(always)]
    fn eased(&mut self, goal: &Stance, lens: Lens, frame: &Frame) -> Camera {
        self.set_goal(goal);
        let yaw_wraps = self.trackball || self.yaw_limits.is_none();
        let shown = self.navigator.ease(goal, self.half_life, yaw_wraps, frame.dt());
        self.camera_at(&shown, lens, frame)
    }

    /// A frame in which the program or the user asks for something.
    #[inline(never)]
    fn steered(&mut self, lens: Lens, frame: &Frame) -> Camera {
        let mut goal = self.limited(self.goal());
        if !goal.is_finite() {
            goal = self.navigator.shown.unwrap_or_else(|| Self::default().goal());
        }
        if self.request.is_some() && (frame.viewport().is_empty() || !lens.is_usable()) {
            // It cannot be fitted yet, and this is no picture to ease from.
            return self.camera_at(&goal, lens, frame);
        }
        if let Some(request) = self.request.take() {
            goal = Some(self.limited(self.requested(request, goal, lens, frame)))
                .filter(Stance::is_finite)
                .unwrap_or(goal);
        }
        let mut navigator = self.navigator;
        navigator.notice(&goal, frame);
        let handling = Handling {
            look: Some(&self.look),
            pan: &self.pan,
            zoom: &self.zoom,
            is_trackball: self.trackball,
            twists: self.trackball,
            turns_about_cursor: self.turn_about_cursor,
            spin: if self.spin.is_finite() { self.spin } else { 0.0 },
            inertia: self.inertia,
            camera_at: &|stance| self.camera_at(stance, lens, frame),
            limited: &|stance| self.limited(stance),
            frame,
        };
        goal = navigator.handle(goal, &handling);
        self.navigator = navigator;
        self.eased(&goal, lens, frame)
    }

    fn requested(&self, request: Request, goal: Stance, lens: Lens, frame: &Frame) -> Stance {
        let mut camera = self.camera_at(&goal, lens, frame);
        camera.lens = camera.lens.zoomed(room_within(self.margin).recip());
        let (center, fitted) = match request {
            Request::Box(bounds) => {
                (bounds.center(), camera.fitted_to_box(bounds, frame.viewport()))
            }
            Request::Sphere(center, radius) => {
                (center, camera.fitted_to_sphere(center, radius, frame.viewport()))
            }
            Request::Point(center) => {
                let offset = frame.world().wrap().offset(goal.center, center);
                let ahead = goal.distance + offset.dot(camera.pose.forward());
                let keeps_size = camera.lens.flatness() < 1.0 && ahead > 0.0;
                let distance = if keeps_size { ahead } else { goal.distance };
                return Stance { center, distance, ..goal };
            }
        };
        let height = |lens: &Lens| lens.size_at(lens.focus, frame.viewport()).y;
        let distance = goal.distance * (height(&fitted.lens) / height(&camera.lens));
        Stance { center, distance, ..goal }
    }
}

/// A larger box would need clip planes that no lens can have.
fn can_be_fitted(bounds: &DAabb) -> bool {
    is_in_reach(bounds.min * 100.0) && is_in_reach(bounds.max * 100.0)
}

/// A perspective lens focused on the centre, with room in front of that and as much again behind.
#[inline(always)]
fn reaching(lens: Lens, distance: f64) -> Lens {
    let near = lens.near.min(distance * NEAR_PER_FOCUS);
    Lens { near, far: lens.far.map(|far| far.max(2.0 * distance)), focus: distance, ..lens }
}

/// The lens for a stance, which shows as much as the given one would at that distance.
fn lens_for(stance: &Stance, given: Lens) -> Lens {
    let flatness = stance.flatness.max(given.flatness());
    let mut lens = reaching(given.flattened(0.0), stance.distance).flattened(flatness);
    if given.flatness() == 1.0 {
        let closer = given.focus - stance.distance;
        (lens.near, lens.far) = (given.near - closer, given.far.map(|far| far - closer));
    } else if let Some(far) = lens.far.filter(|_| flatness == 1.0) {
        // Zooming in brings the eye into the model, which must not cut it open.
        lens.near = lens.near.min(2.0 * stance.distance - far);
    }
    lens
}

impl Rig for Orbit {
    #[inline(always)]
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let goal = self.limited(self.goal());
        let is_asked = self.request.is_some() | (self.spin != 0.0) | !goal.is_finite();
        if self.navigator.is_busy(frame.input()) | is_asked {
            return self.steered(camera.lens, frame);
        }
        self.navigator.notice(&goal, frame);
        self.eased(&goal, camera.lens, frame)
    }

    /// It keeps its centre if the camera is looking at it. Otherwise the centre is the camera's
    /// subject, or the obstacle in the way of that.
    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        let (eye, lens) = (camera.pose.position, &camera.lens);
        let sight = Ray::new(eye, camera.subject(frame.viewport()) - eye);
        let to_subject = eye.distance(camera.subject(frame.viewport()));
        let to_center = frame.world().wrap().offset(eye, self.center);
        let length = if lens.flatness() > 0.0 {
            to_subject
        } else if to_center.normalize_or_zero().distance(sight.direction) < 1e-6 {
            to_center.length()
        } else {
            let to_wall = Walls::of(frame).and_then(|walls| walls.pick(sight));
            to_wall.filter(|&length| length > lens.near).map_or(to_subject, |l| l.min(to_subject))
        };
        let mut angles = camera.pose.angles(frame.world());
        angles.yaw = self.nearest_to_limits(angles.yaw);
        let distance = lens.focus * (length / to_subject);
        let shown =
            Stance { center: sight.at(length), angles, distance, flatness: lens.flatness() };
        if camera.pose.is_usable() && shown.can_be_shown() {
            self.reset();
            (self.request, self.orthographic) = (None, shown.flatness > 0.5);
            self.set_goal(&self.limited(shown));
            self.navigator.shown = Some(shown);
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        let offset = teleport.of_world();
        self.center += offset;
        self.navigator.teleport(offset);
        for bounds in [&mut self.center_limits, &mut self.clip_to].into_iter().flatten() {
            *bounds = bounds.translated(offset);
        }
        match &mut self.request {
            Some(Request::Box(bounds)) => *bounds = bounds.translated(offset),
            Some(Request::Sphere(center, _) | Request::Point(center)) => *center += offset,
            None => {}
        }
    }

    fn reset(&mut self) {
        self.navigator = Navigator::default();
    }
}
