use glam::{DVec2, DVec3};

use super::jump::find_jump;
use super::outline::{Outline, extent_of};
use super::wish::Wish;
use crate::camera::{Camera, Optics};
use crate::geometry::{Rect, World};
use crate::motion::{Decay, Spring};
use crate::rigs::{Frame, Rig, Teleport};

/// Keeps the whole of a 2D view inside a rectangle or any polygon, at any zoom and rotation.
///
/// A view that is wider or taller than the bounds is centred along that axis. One that fits nowhere
/// in a polygon keeps to the rectangle round it. In a world that wraps, bounds as long as the world
/// join up at the seam. A perspective camera's view is what it sees of its subject's plane.
///
/// Where a polygon is too narrow for the view, the target counts for more: rather than let it walk out
/// of the picture, the view scrolls after it, centred on the passage.
///
/// A frame costs time in step with the number of corners, or its square where the view fits nowhere.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Bounds {
    /// A polygon's corners in either order, or two opposite corners of a rectangle; none sets no
    /// bounds. They are the world's own coordinates across and up the screen: x and y as a rule.
    pub corners: Vec<DVec2>,
    /// The half-life in seconds with which the view slides round an inner corner, or scrolls into a
    /// narrow passage; zero jumps.
    pub half_life: f64,
    /// The index among the frame's of the target that is followed into narrow passages.
    pub target: usize,
    /// How far the origin has been moved, which is added to the corners.
    origin: DVec3,
    /// What was wanted in the last frame, and how far from there the view's place was.
    last: Option<(Wish, DVec2)>,
    /// The angle from the shortest push to the one that is used, while it goes round a corner.
    swing: f64,
    /// How far the view is from its place, in and just after a narrow passage.
    scroll: Option<Spring<DVec2>>,
}

/// With no place within this many pushes and half views, there is no way round, and it jumps.
const LONGEST_SWING: f64 = 3.0;
/// A swing or a scroll ends when this little is left, in radians or as a share of the view's size.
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

    /// Inside a polygon, which may be concave.
    pub fn polygon<P: Into<DVec2>>(corners: impl IntoIterator<Item = P>) -> Self {
        let corners = corners.into_iter().map(Into::into).collect();
        Self {
            corners,
            half_life: 0.12,
            target: 0,
            origin: DVec3::ZERO,
            last: None,
            swing: 0.0,
            scroll: None,
        }
    }

    /// Its corners in the world, in order, for drawing it; a rectangle has four.
    pub fn outline(&self, world: impl Into<World>) -> impl Iterator<Item = DVec3> {
        let extent = extent_of(&self.corners);
        let rectangle = extent.filter(|_| self.corners.len() < 3).map(|rect| {
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
                .map(|[x, y]| DVec2::select([x, y].map(|at| at > 0.0).into(), rect.max, rect.min))
        });
        let polygon = self
            .corners
            .iter()
            .copied()
            .filter(move |_| extent.is_some() && self.corners.len() >= 3);
        let (plane, origin) = (Screen::of(&world.into()), self.origin);
        rectangle.into_iter().flatten().chain(polygon).map(move |at| plane.in_world(at) + origin)
    }

    /// The camera at the nearest place that is inside, with no easing.
    pub(crate) fn nearest(&self, camera: Camera, frame: &Frame) -> Camera {
        fitted(&self.corners, self.origin, None, camera, frame, |outline, wish| {
            outline.nearest(wish.middle)
        })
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
    target: Option<DVec3>,
    camera: Camera,
    frame: &Frame,
    place: impl FnOnce(&Outline, Wish) -> DVec2,
) -> Camera {
    let (world, screen) = (frame.world(), Screen::of(frame.world()));
    let view = footprint(&camera, frame).map(|corner| screen.of_vector(corner));
    let (Some(extent), Some(seen)) = (extent_of(corners), extent_of(&view)) else { return camera };
    // Everything is worked out in the copy of the world that the bounds lie in.
    let eye = camera.pose.position;
    let middle = eye - origin + screen.in_world(seen.center());
    let home = world.wrap().nearest(middle, screen.in_world(extent.center()));
    let wanted = screen.of_vector(home);
    if !(camera.pose.is_usable() && wanted.is_finite()) || frame.viewport().is_empty() {
        return camera;
    }
    let period = screen.of_vector(world.wrap().size).abs();
    let outline = Outline::new(corners, extent, period, view.map(|corner| corner - seen.center()));
    let to_target =
        target.map(|target| screen.of_vector(world.wrap().offset(middle + origin, target)));
    let placed = place(&outline, Wish { middle: wanted, to_target });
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

/// The place for the view, and its new swing, in a frame that takes its nearest place between `places`.
///
/// The nearest place that fits jumps across an inner corner. The direction in which the view is
/// pushed swings after it instead, which carries the view along the walls and round the corner.
fn swung(
    outline: &Outline,
    wishes: [Wish; 2],
    places: [DVec2; 2],
    swing: f64,
    half_life: f64,
    dt: f64,
) -> (DVec2, f64) {
    let ([from, to], nearest) = (wishes.map(|wish| wish.middle), places[1]);
    let kept = |share: f64| Decay::new(half_life, dt * (1.0 - share)).kept;
    let mut swing = swing * kept(0.0);
    if let Some([early, late]) = find_jump(outline, wishes, places, dt) {
        let [before, after] = [early, late].map(|(share, place)| place - from.lerp(to, share));
        swing += after.perp_dot(before).atan2(after.dot(before)) * kept(late.0);
    }
    let push = (nearest - to).try_normalize().filter(|_| swing.abs() > ARRIVED);
    let reach = LONGEST_SWING * (outline.scale() + nearest.distance(to));
    push.and_then(|push| outline.first_inside(to, push.rotate(DVec2::from_angle(swing)), reach))
        .map_or((nearest, 0.0), |place| (place, swing))
}

/// How far the view is from its place after a frame. In a passage, no way is inside, so a jump of the
/// place is eased in a straight line.
fn scrolled(
    outline: &Outline,
    wishes: [Wish; 2],
    places: [DVec2; 2],
    scroll: &mut Spring<DVec2>,
    dt: f64,
) -> DVec2 {
    let mut share_left = 1.0;
    if let Some([(_, before), (share, after)]) = find_jump(outline, wishes, places, dt) {
        scroll.approach(DVec2::ZERO, dt * share);
        scroll.teleport((before - after).extend(0.0));
        share_left -= share;
    }
    scroll.approach(DVec2::ZERO, dt * share_left)
}

impl Rig for Bounds {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let (screen, wrap) = (Screen::of(frame.world()), frame.world().wrap());
        let (half_life, dt) = (self.half_life, frame.dt());
        let target = frame.target(self.target).map(|target| target.position);
        fitted(&self.corners, self.origin, target, camera, frame, |outline, mut wish| {
            if outline.is_rectangle() {
                return outline.nearest(wish.middle);
            }
            let last = self.last.map(|(last, push)| {
                let [from, to] = [last.middle, wish.middle].map(|at| screen.in_world(at));
                wish.to_target = wish.to_target.or(last.to_target);
                (Wish { middle: screen.of_vector(wrap.nearest(from, to)), ..last }, push)
            });
            let (mut place, is_narrow) = wish.place(outline);
            let mut left = DVec2::ZERO;
            // A camera that is wanted a whole picture away has cut.
            match last.filter(|(last, _)| last.middle.distance(wish.middle) < 2.0 * outline.scale())
            {
                None => (self.swing, self.scroll) = (0.0, None),
                Some((last, push)) if is_narrow || self.scroll.is_some() => {
                    let mut scroll = self.scroll.unwrap_or(Spring::new(0.0).starting_at(left));
                    scroll.half_life = DVec3::splat(half_life);
                    left = scrolled(
                        outline,
                        [last, wish],
                        [last.middle + push, place],
                        &mut scroll,
                        dt,
                    );
                    let goes_on = is_narrow || left.length() > ARRIVED * outline.scale();
                    (self.swing, self.scroll) = (0.0, goes_on.then_some(scroll));
                }
                Some((last, _)) => {
                    let places = [last.place(outline).0, place];
                    (place, self.swing) =
                        swung(outline, [last, wish], places, self.swing, half_life, dt);
                }
            }
            self.last = Some((wish, place - wish.middle));
            place + left
        })
    }

    fn take_over(&mut self, _: &Camera, _: &Frame) {
        self.reset();
    }

    fn teleport(&mut self, teleport: Teleport) {
        match teleport {
            Teleport::World(_) => self.origin += teleport.of_world(),
            Teleport::Target(index, _) if index == self.target => self.reset(),
            Teleport::Target(..) => {}
        }
    }

    fn reset(&mut self) {
        (self.last, self.swing, self.scroll) = (None, 0.0, None);
    }
}
