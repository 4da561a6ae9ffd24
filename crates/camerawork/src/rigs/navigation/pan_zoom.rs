use glam::DVec3;

use super::navigator::{Handling, Navigator};
use super::stance::{DISTANCES, Stance};
use super::{PanControls, ZoomControls};
use crate::camera::{Angles, Camera, Fov};
use crate::input::{Axis, Button, Buttons, PadAxis};
use crate::motion::short_way;
use crate::rigs::{Bounds, Frame, Rig, Teleport};

/// A 2D camera for maps, boards and editors, with an orthographic lens of its own.
///
/// Any drag pans, and the point that is grabbed stays under the pointer. The wheel or a pinch zooms
/// about the pointer, and at a limit does nothing. A fixed aspect on a lens before it is kept.
///
/// `center`, `magnification` and `roll` are a goal. Set them, and the picture eases there.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct PanZoom {
    /// The point in the middle of the picture. During a drag it can be past the bounds.
    pub center: DVec3,
    /// How many times as large everything looks.
    #[doc(alias = "zoom")]
    pub magnification: f64,
    /// The camera's roll in radians, its top leaning to the left.
    pub roll: f64,
    /// How much of the world is in view at a magnification of 1, in world units.
    pub size: Fov,
    /// How far it can zoom out.
    pub min_magnification: f64,
    /// How far it can zoom in.
    pub max_magnification: f64,
    /// Two fingers can turn the picture.
    pub twist: bool,
    /// The whole view stays inside these.
    pub bounds: Option<Bounds>,
    /// The half-life in seconds with which it eases to its goal; zero jumps.
    pub half_life: f64,
    /// The half-life in seconds of the speed that a drag is let go with; zero stops at once.
    pub inertia: f64,
    /// The controls for panning.
    pub pan: PanControls,
    /// The controls for zooming.
    pub zoom: ZoomControls,
    navigator: Navigator,
}

impl Default for PanZoom {
    fn default() -> Self {
        Self::new(Fov::Vertical(20.0))
    }
}

impl PanZoom {
    /// On the origin, with this much of the world in view, in world units.
    pub fn new(size: Fov) -> Self {
        use Button::*;
        let pan = PanControls {
            drag: Buttons::of(&[MouseLeft, MouseRight, MouseMiddle]),
            sideways: Axis::new(&[KeyA, ArrowLeft], &[KeyD, ArrowRight], Some(PadAxis::LeftX)),
            upwards: Axis::new(&[KeyS, ArrowDown], &[KeyW, ArrowUp], Some(PadAxis::LeftY)),
            ..PanControls::default()
        };
        Self {
            center: DVec3::ZERO,
            magnification: 1.0,
            roll: 0.0,
            size,
            min_magnification: 1e-3,
            max_magnification: 1e3,
            twist: false,
            bounds: None,
            half_life: 0.05,
            inertia: 0.15,
            pan,
            zoom: ZoomControls::default(),
            navigator: Navigator::default(),
        }
    }

    /// With this point in the middle of the picture.
    #[must_use]
    pub fn at(self, center: impl Into<DVec3>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// Keeping the whole view inside these bounds.
    #[must_use]
    pub fn within(self, bounds: Bounds) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Zooming only between these magnifications.
    #[must_use]
    pub fn magnification_limits(self, min_magnification: f64, max_magnification: f64) -> Self {
        Self { min_magnification, max_magnification, ..self }
    }

    fn goal(&self) -> Stance {
        let angles = Angles::new(0.0, 0.0, self.roll);
        Stance { center: self.center, angles, distance: self.magnification.recip(), flatness: 1.0 }
    }

    fn set_goal(&mut self, goal: &Stance) {
        (self.center, self.roll) = (goal.center, goal.angles.roll);
        if goal.distance != self.magnification.recip() {
            self.magnification = goal.distance.recip();
        }
    }

    fn limited(&self, mut stance: Stance) -> Stance {
        if !stance.distance.is_nan() {
            let magnification = stance.distance.recip();
            let within = magnification.max(self.min_magnification).min(self.max_magnification);
            stance.distance = within.clamp(DISTANCES.0, DISTANCES.0.recip()).recip();
        }
        stance.angles.roll = short_way(stance.angles.roll);
        stance
    }

    fn camera_at(&self, stance: &Stance, aspect: Option<f64>, frame: &Frame) -> Camera {
        let size = self.size.map(|length| length * stance.distance);
        let mut camera = Camera::new_2d(stance.center, size, frame.world());
        (camera.pose, camera.lens.aspect) = (camera.pose.rolled(stance.angles.roll), aspect);
        camera
    }

    /// Inside the bounds, unless a drag is pulling against them: that is theirs to smooth.
    fn bounded(&self, mut stance: Stance, aspect: Option<f64>, frame: &Frame) -> Stance {
        if let Some(bounds) = self.bounds.as_ref().filter(|_| self.navigator.grab.is_none()) {
            let camera = self.camera_at(&stance, aspect, frame);
            stance.center += bounds.nearest(camera, frame).pose.position - camera.pose.position;
        }
        stance
    }
}

impl Rig for PanZoom {
    fn apply(&mut self, before: Camera, frame: &Frame) -> Camera {
        let aspect = before.lens.aspect;
        let mut goal = self.limited(self.goal());
        if !goal.is_finite() {
            goal = self.navigator.shown.unwrap_or_else(|| Self::default().goal());
        }
        // The goal has been through a reciprocal, which a drag must not take for a change.
        if let Some(shown) = self.navigator.shown
            && (shown.distance / goal.distance - 1.0).abs() < 1e-14
        {
            goal.distance = shown.distance;
        }
        self.navigator.notice(&goal, frame);
        if self.navigator.is_busy(frame.input()) {
            let shown = self.navigator.shown.map(|shown| self.bounded(shown, aspect, frame));
            let mut navigator = self.navigator;
            navigator.shown = shown;
            let handling = Handling {
                look: None,
                pan: &self.pan,
                zoom: &self.zoom,
                is_trackball: false,
                twists: self.twist,
                turns_about_cursor: false,
                spin: 0.0,
                inertia: self.inertia,
                camera_at: &|stance| self.camera_at(stance, aspect, frame),
                limited: &|stance| self.limited(stance),
                frame,
            };
            goal = navigator.handle(self.bounded(goal, aspect, frame), &handling);
            self.navigator = navigator;
            if navigator.shown == Some(goal) {
                self.navigator.shown = Some(self.bounded(goal, aspect, frame));
            }
        }
        goal = self.bounded(goal, aspect, frame);
        self.set_goal(&goal);
        let shown = self.navigator.ease(&goal, self.half_life, true, frame.dt());
        let camera = self.camera_at(&shown, aspect, frame);
        self.bounds.apply(camera, frame)
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        let viewport = frame.viewport();
        let height = |Camera { lens, .. }: &Camera| lens.size_at(lens.focus, viewport).y;
        let unit = self.camera_at(&Self::default().goal(), camera.lens.aspect, frame);
        let shown = Stance {
            center: camera.subject(viewport).reject_from_normalized(frame.world().forward()),
            angles: Angles::new(0.0, 0.0, camera.pose.angles(frame.world()).roll),
            distance: height(camera) / height(&unit),
            flatness: 1.0,
        };
        if camera.pose.is_usable() && shown.can_be_shown() {
            self.reset();
            self.set_goal(&self.limited(shown));
            self.navigator.shown = Some(shown);
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.center += teleport.of_world();
        self.navigator.teleport(teleport.of_world());
        self.bounds.teleport(teleport);
    }

    fn reset(&mut self) {
        self.navigator = Navigator::default();
        self.bounds.reset();
    }
}
