use glam::{DVec2, DVec3};

use crate::camera::{Camera, Optics};
use crate::geometry::{OrZero, Rect};
use crate::motion::Damper;
use crate::rigs::{Frame, Teleport};

/// A screen for two players: one picture while they are close, and two once they are not.
///
/// The line between the pictures turns so that each player's side lies towards where they are. The
/// two cameras come together smoothly, so the moment of merging does not show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MergingSplit {
    /// The indices of the two players among the frame's targets.
    pub targets: [usize; 2],
    /// How far a player gets from the middle of the screen towards its edge, from 0 to 1.
    pub reach: f64,
    /// The seconds in which each camera closes half of its lag.
    pub half_life: f64,
    /// Where each player was last seen.
    players: Option<[DVec3; 2]>,
    first: Damper<DVec3>,
    /// From the first camera to the second.
    gap: Damper<DVec3>,
    /// From the first player to the middle of their picture.
    lead: Damper<DVec3>,
}

/// The pictures of a [`MergingSplit`] for one frame.
///
/// Each camera is for the whole viewport. Draw the first, and then, if there is a divider, draw the
/// second over it on [its side](SplitScreen::player_at), with a stencil or a textured polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplitScreen {
    /// One for each player. They are equal when there is no divider.
    pub cameras: [Camera; 2],
    /// The line between the pictures; `None` when they are one.
    pub divider: Option<Divider>,
}

/// The line between the two pictures of a [`SplitScreen`], in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Divider {
    /// A pixel on the line: the middle of the picture.
    pub center: DVec2,
    /// The unit direction across the line, into the second player's side.
    pub normal: DVec2,
    /// From 0, as the pictures part, to 1. Scale the line's width by it.
    pub strength: f64,
}

/// Cameras closer than this many pixels show the same picture.
const MERGED_PIXELS: f64 = 0.25;
/// The divider has its full strength once the cameras are this share of the picture's height apart.
const FULL_STRENGTH: f64 = 0.2;

impl MergingSplit {
    /// For the frame's first two targets.
    pub fn new() -> Self {
        let still = Damper::new(0.0);
        Self {
            targets: [0, 1],
            reach: 0.5,
            half_life: 0.1,
            players: None,
            first: still,
            gap: still,
            lead: still,
        }
    }

    /// Advances by one frame. Both cameras have the lens and the rotation of `camera`, and stand
    /// its focus away from what they show. With only one player there, both follow that one.
    pub fn apply(&mut self, camera: Camera, frame: &Frame) -> SplitScreen {
        let [first, second] = self.targets.map(|index| frame.target(index).map(|it| it.position));
        if let Some((first, second)) = first.or(second).zip(second.or(first)) {
            self.follow([first, second], &camera, frame);
        }
        let (Some(first), Some(gap), Some(lead)) =
            (self.first.value(), self.gap.value(), self.lead.value())
        else {
            return SplitScreen { cameras: [camera; 2], divider: None };
        };
        let (viewport, wrap) = (frame.viewport(), frame.world().wrap());
        let picture = camera.lens.picture(viewport);
        let size = camera.lens.size_at(camera.lens.focus, viewport);
        let apart = wrap.offset(DVec3::ZERO, gap).length() / size.y;
        let across = (camera.pose.axes().transpose() * lead).truncate() / size * picture.size();
        let divider = (apart * picture.size().y > MERGED_PIXELS).then(|| Divider {
            center: picture.center(),
            normal: DVec2::new(across.x, -across.y).normalize_or(DVec2::X),
            strength: (apart / FULL_STRENGTH).min(1.0),
        });
        let back = camera.pose.position - camera.subject(viewport);
        let middles = [first, if divider.is_some() { first + gap } else { first }];
        let cameras =
            middles.map(|middle| Camera { pose: camera.pose.moved_to(middle + back), ..camera });
        SplitScreen { cameras, divider }
    }

    fn follow(&mut self, players: [DVec3; 2], camera: &Camera, frame: &Frame) {
        let wrap = frame.world().wrap();
        let half_way = wrap.offset(players[0], players[1]) / 2.0;
        // The share of that which keeps both players within reach, the nearer one included.
        let optics = Optics::new(&camera.lens, frame.viewport());
        let in_view = camera.pose.axes().transpose() * half_way;
        let reach = self.reach.clamp(0.0, 1.0);
        let aside =
            (in_view.truncate() / optics.half).length() + reach * optics.w_slope * in_view.z.abs();
        let lead = half_way * (reach * optics.w(camera.lens.focus) / aside).clamp(0.0, 1.0);
        let lead = if lead.is_finite() { lead } else { DVec3::ZERO };

        if let Some(last) = self.players.replace(players) {
            self.shift(
                [0, 1].map(|player| wrap.nearest(last[player], players[player]) - last[player]),
            );
        }
        for (damper, goal) in [
            (&mut self.first, players[0] + lead),
            (&mut self.gap, players[1] - players[0] - 2.0 * lead),
            (&mut self.lead, lead),
        ] {
            damper.half_life = DVec3::splat(self.half_life);
            damper.update(goal, frame.dt());
        }
    }

    fn shift(&mut self, [first, second]: [DVec3; 2]) {
        self.first.teleport(first);
        self.gap.teleport(second - first);
    }

    /// As [`Rig::teleport`](crate::Rig::teleport).
    pub fn teleport(&mut self, teleport: Teleport) {
        let offsets = self.targets.map(|index| teleport.of_target(index));
        self.players =
            self.players.map(|[first, second]| [first + offsets[0], second + offsets[1]]);
        self.shift(offsets);
    }

    /// As [`Rig::reset`](crate::Rig::reset).
    pub fn reset(&mut self) {
        *self = Self {
            targets: self.targets,
            reach: self.reach,
            half_life: self.half_life,
            ..Self::new()
        };
    }
}

impl Default for MergingSplit {
    fn default() -> Self {
        Self::new()
    }
}

impl SplitScreen {
    /// Whose picture a pixel is in: 0 or 1.
    pub fn player_at(&self, pixel: impl Into<DVec2>) -> usize {
        self.divider.map_or(0, |divider| usize::from(divider.side(pixel) > 0.0))
    }
}

impl Divider {
    /// How many pixels into the second player's side a pixel is; below zero on the first's.
    pub fn side(&self, pixel: impl Into<DVec2>) -> f64 {
        (pixel.into() - self.center).dot(self.normal).or_zero()
    }

    /// The corners, in order, of the convex part of a rectangle of pixels that is the second player's.
    pub fn second_side(&self, screen: Rect) -> impl Iterator<Item = DVec2> + use<> {
        let (divider, corners) =
            (*self, [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|it| screen.at(it)));
        (0..4).flat_map(move |index| {
            let (from, to) = (corners[index], corners[(index + 1) % 4]);
            let (before, after) = (divider.side(from), divider.side(to));
            let crossing = ((before > 0.0) != (after > 0.0))
                .then(|| from.lerp(to, before / (before - after)).or_zero());
            (before > 0.0).then_some(from).into_iter().chain(crossing)
        })
    }
}
