use glam::{DVec2, DVec3};

use super::outline::{Outline, extent_of};
use crate::camera::{Camera, Optics};
use crate::geometry::{Rect, World};
use crate::motion::{Decay, steps_for_time};
use crate::rigs::{Frame, Rig, Teleport};

/// Keeps the whole of a 2D view inside a rectangle or any polygon, at any zoom and rotation.
///
/// A view that is wider or taller than the bounds is centred along that axis. One that fits nowhere
/// in a polygon keeps to the rectangle round it. In a world that wraps, bounds as long as the world
/// join up at the seam. A perspective camera's view is what it sees of its subject's plane.
///
/// A frame costs time in step with the number of corners, or its square where the view fits nowhere.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Bounds {
    /// A polygon's corners in either order, or two opposite corners of a rectangle; none sets no
    /// bounds. They are the world's own coordinates across and up the screen: x and y as a rule.
    pub corners: Vec<DVec2>,
    /// The half-life in seconds with which the view slides round an inner corner; zero jumps.
    pub half_life: f64,
    /// How far the origin has been moved, which is added to the corners.
    origin: DVec3,
    /// Where the middle of the view was wanted in the last frame.
    wanted: Option<DVec2>,
    /// How far it is from the nearest place that fits, while it goes round a corner.
    lag: DVec2,
}

/// Going round a corner is fast, so it takes this many times the usual steps to be exact.
const FINER: f64 = 4.0;
/// A slide that gets less than this share of the way that it is pulled has no way round, and jumps.
const STUCK: f64 = 0.1;
/// A slide ends when this share of the view is left.
const ARRIVED: f64 = 1e-4;

impl Default for Bounds {
    fn default() -> Self {
        Self::polygon::<DVec2>([])
    }
}

impl Bounds {
    /// Inside a rectangle. A side can be infinitely far, to leave that way open.
    pub fn rect(rect: Rect) -> Self {
        const OPEN: DVec2 = DVec2::splat(1e18);
        Self::polygon([rect.min, rect.max].map(|corner| corner.max(-OPEN).min(OPEN)))
    }

    /// Inside a polygon, which may be concave. Make each part of it at least as large as the view.
    pub fn polygon<P: Into<DVec2>>(corners: impl IntoIterator<Item = P>) -> Self {
        let corners = corners.into_iter().map(Into::into).collect();
        Self { corners, half_life: 0.12, origin: DVec3::ZERO, wanted: None, lag: DVec2::ZERO }
    }

    /// Its corners in the world, in order, for drawing it; a rectangle has four.
    pub fn outline(&self, world: &World) -> impl Iterator<Item = DVec3> {
        let rectangle = extent_of(&self.corners).filter(|_| self.corners.len() < 3).map(|rect| {
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
                .map(|[x, y]| DVec2::select([x, y].map(|at| at > 0.0).into(), rect.max, rect.min))
        });
        let polygon = self.corners.iter().copied().filter(|_| self.corners.len() >= 3);
        let (plane, origin) = (Screen::of(world), self.origin);
        rectangle.into_iter().flatten().chain(polygon).map(move |at| plane.in_world(at) + origin)
    }

    /// The camera at the nearest place that is inside, with no easing.
    pub(crate) fn nearest(&self, camera: Camera, frame: &Frame) -> Camera {
        fitted(&self.corners, self.origin, camera, frame, |outline, wanted| outline.nearest(wanted))
    }
}

/// The axes that corners are measured along: the screen's, but pointing the way that the world's do.
#[derive(Clone, Copy)]
struct Screen([DVec3; 2]);

impl Screen {
    fn of(world: &World) -> Self {
        Self([world.right(), world.up()].map(|axis| axis * axis.element_sum().signum()))
    }

    fn of_vector(self, vector: DVec3) -> DVec2 {
        self.0.map(|axis| axis.dot(vector)).into()
    }

    fn in_world(self, at: DVec2) -> DVec3 {
        self.0[0] * at.x + self.0[1] * at.y
    }
}

/// The camera, moved so that the middle of its view is where `place` says.
fn fitted(
    corners: &[DVec2],
    origin: DVec3,
    camera: Camera,
    frame: &Frame,
    place: impl FnOnce(&Outline, DVec2) -> DVec2,
) -> Camera {
    let (world, screen) = (frame.world(), Screen::of(frame.world()));
    let view = footprint(&camera, frame).map(|corner| screen.of_vector(corner));
    let (Some(extent), Some(seen)) = (extent_of(corners), extent_of(&view)) else { return camera };
    // Everything is worked out in the copy of the world that the bounds lie in.
    let eye = camera.pose.position;
    let middle = eye - origin + screen.in_world(seen.center());
    let home = world.wrap().nearest(middle, screen.in_world(extent.center()));
    let wanted = screen.of_vector(home);
    if !wanted.is_finite() || frame.viewport().is_empty() {
        return camera;
    }
    let period = screen.of_vector(world.wrap().size).abs();
    let outline = Outline::new(corners, extent, period, view.map(|corner| corner - seen.center()));
    let placed = place(&outline, wanted);
    if placed == wanted {
        return camera;
    }
    // Set, not moved: a difference would leave rounding errors that shiver as the target moves.
    let in_plane = placed - seen.center() + screen.of_vector(origin + (middle - home));
    let eye = screen.in_world(in_plane) + eye.project_onto_normalized(world.forward());
    Camera { pose: camera.pose.moved_to(eye), ..camera }
}

/// From the eye to where the corners of the picture meet the subject's plane.
fn footprint(camera: &Camera, frame: &Frame) -> [DVec3; 4] {
    let (optics, axes) = (Optics::new(&camera.lens, frame.viewport()), camera.pose.axes());
    let (focus, forward) = (camera.lens.focus, frame.world().forward());
    let subject = axes * optics.unproject(DVec2::ZERO, focus);
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(DVec2::from).map(|place| {
        let (corner, sight) = (axes * optics.unproject(place, focus), axes * optics.sight(place));
        let further = (subject - corner).dot(forward) / sight.dot(forward);
        let meets_plane = further.is_finite() && optics.w(focus + further) > 0.0;
        if meets_plane { corner + sight * further } else { corner }
    })
}

/// The place for the view, and its new lag, after it was wanted along the line `from` to `to`.
///
/// The nearest place that fits jumps across an inner corner. The view slides after it instead.
fn slid(
    outline: &Outline,
    [from, to]: [DVec2; 2],
    lag: DVec2,
    half_life: f64,
    dt: f64,
) -> [DVec2; 2] {
    let arrived = outline.scale() * ARRIVED;
    let jumps = |a: DVec2, b: DVec2, stride: f64| a.distance(b) > stride + arrived;
    let (mut goal, last) = (outline.nearest(from), outline.nearest(to));
    if lag == DVec2::ZERO && !jumps(goal, last, from.distance(to)) {
        return [last, lag];
    }
    let steps = steps_for_time(dt * FINER);
    let closed = 1.0 - Decay::new(half_life, dt / f64::from(steps)).kept;
    let mut place = outline.nearest(goal + lag);
    for step in 1..=steps {
        let next = outline.nearest(from.lerp(to, f64::from(step) / f64::from(steps)));
        if !jumps(goal, next, from.distance(to) / f64::from(steps)) {
            place = outline.nearest(place + (next - goal));
        }
        goal = next;
        let pull = (goal - place) * closed;
        let pulled = outline.nearest(place + pull);
        place = if pulled.distance(place) < STUCK * pull.length() { goal } else { pulled };
    }
    if place.distance(last) > arrived { [place, place - last] } else { [last, DVec2::ZERO] }
}

impl Rig for Bounds {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let (screen, wrap) = (Screen::of(frame.world()), frame.world().wrap());
        fitted(&self.corners, self.origin, camera, frame, |outline, wanted| {
            let Some(last) = self.wanted.replace(wanted).filter(|_| !outline.is_rectangle()) else {
                return outline.nearest(wanted);
            };
            let last =
                screen.of_vector(wrap.nearest(screen.in_world(last), screen.in_world(wanted)));
            let [place, lag] = slid(outline, [last, wanted], self.lag, self.half_life, frame.dt());
            self.lag = if lag.is_finite() { lag } else { DVec2::ZERO };
            place
        })
    }

    fn take_over(&mut self, _: &Camera, _: &Frame) {
        self.reset();
    }

    fn teleport(&mut self, teleport: Teleport) {
        match teleport {
            Teleport::World(_) => self.origin += teleport.of_world(),
            Teleport::Target(..) => self.reset(),
        }
    }

    fn reset(&mut self) {
        (self.wanted, self.lag) = (None, DVec2::ZERO);
    }
}
