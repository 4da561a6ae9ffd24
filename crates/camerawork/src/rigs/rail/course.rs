use std::f64::consts::PI;

use glam::{DQuat, DVec3, DVec4};

use crate::camera::{Camera, Pose, Viewport};
use crate::motion::{Ease, Path, half_turn, short_way};
use crate::rigs::Frame;

/// What a [`Rail`](super::Rail) runs along: a path, and perhaps a camera at each of its points.
///
/// To change it, put a new one in its place; the rail carries on at the same distance.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct Course {
    path: Path,
    cameras: Vec<Camera>,
}

impl Course {
    /// Through bare points.
    pub fn through(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Path::through(points).into()
    }

    /// Through cameras, with each one's pose and lens.
    ///
    /// A leg that turns or zooms much and moves little counts as longer, so it is never a jolt.
    pub fn through_cameras(cameras: impl IntoIterator<Item = Camera>) -> Self {
        Self::of_cameras(cameras, false)
    }

    pub(crate) fn of_cameras(cameras: impl IntoIterator<Item = Camera>, is_closed: bool) -> Self {
        let is_usable = |it: &Camera| it.pose.is_usable() && Path::accepts(it.pose.position);
        let cameras: Vec<Camera> = cameras.into_iter().filter(is_usable).collect();
        let path = Path::new(cameras.iter().map(|camera| camera.pose.position), is_closed);
        let usual =
            if path.length() > 0.0 { path.length() / cameras.len() as f64 } else { STILL_LEG };
        let path = path.stretched(|leg| {
            let [from, to] = [leg, leg + 1].map(|index| cameras[index % cameras.len()]);
            let turn = from.pose.rotation.angle_between(to.pose.rotation);
            let height =
                |camera: Camera| camera.lens.size_at(from.lens.focus, Viewport::new(1, 1)).y;
            let zoom = (height(to) / height(from)).ln().abs();
            usual * (turn.max(zoom) / PI).min(1.0)
        });
        Self { path, cameras }
    }

    /// The path of the eye.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The camera at each point of the path; empty if it was made of bare points.
    pub fn cameras(&self) -> &[Camera] {
        &self.cameras
    }

    /// Going on from its last point to its first.
    #[must_use]
    pub fn closed(self) -> Self {
        if self.cameras.is_empty() {
            self.path.closed().into()
        } else {
            Self::of_cameras(self.cameras, true)
        }
    }

    /// The rotation and the lens a share of the way along a leg, if there are cameras.
    pub(super) fn camera(&self, leg: usize, share: f64, frame: &Frame) -> Option<Camera> {
        let (count, world) = (self.cameras.len(), frame.world());
        let from = self.cameras.get(leg)?;
        let to = &self.cameras[(leg + 1) % count];
        let is_closed = self.path.is_closed();
        let before = leg.checked_sub(1).or(is_closed.then_some(count - 1));
        let after = Some((leg + 1) % count).filter(|_| is_closed || leg + 2 < count);

        // Each key as a turn about the up axis and a tilt, each the short way from the key before.
        let about_up = |angle| DQuat::from_axis_angle(world.up(), angle);
        let level = Pose::level(world).rotation;
        let keys = [before.unwrap_or(leg), leg, leg + 1, after.unwrap_or(leg) + 1].map(|index| {
            let mut pose = self.cameras[index % count].pose;
            if frame.comfort().roll != 1.0 {
                pose = pose.rolled(pose.angles(*world).roll * (frame.comfort().roll - 1.0));
            }
            let turn =
                half_turn(pose.rotation, level, world.up()).map_or(0.0, |it| 2.0 * it.to_angle());
            (turn, DVec4::from(level.conjugate() * about_up(-turn) * pose.rotation))
        });
        let (mut turns, mut tilts) = (keys.map(|key| key.0), keys.map(|key| key.1));
        for index in 1..4 {
            // The lean keeps rounding from deciding between two equal ways round.
            turns[index] =
                turns[index - 1] + LEAN + short_way(turns[index] - turns[index - 1] - LEAN);
            tilts[index] *= 1.0_f64.copysign(tilts[index].dot(tilts[index - 1]));
        }

        let length = |leg| self.path.span(leg)[1] - self.path.span(leg)[0];
        let lengths = [before, after].map(|other| other.map(|other| length(other) / length(leg)));
        let turn = spline(turns, lengths, share);
        let tilt = std::array::from_fn(|part| spline(tilts.map(|tilt| tilt[part]), lengths, share));
        let pose = from.pose.with_rotation(about_up(turn) * level * DQuat::from_array(tilt));
        Some(Camera::new(pose, from.lens.blended(to.lens, Ease::InOut.at(share), frame.viewport())))
    }
}

impl From<Path> for Course {
    fn from(path: Path) -> Self {
        Self { path, cameras: Vec::new() }
    }
}

/// The usual length of a leg, for cameras that all stand in one place.
const STILL_LEG: f64 = 10.0;
const LEAN: f64 = 1e-6;

/// A cubic between the middle two values that never overshoots them, and joins its neighbours
/// smoothly. `lengths` are those of the legs before and after, if there are any, in this leg's.
fn spline([before, from, to, after]: [f64; 4], lengths: [Option<f64>; 2], share: f64) -> f64 {
    let rise = to - from;
    let slope = |other_rise: f64, length: Option<f64>| {
        let other = length.map_or(rise, |length| other_rise / length);
        if other * rise > 0.0 { 2.0 / (other.recip() + rise.recip()) } else { 0.0 }
    };
    let (leaving, arriving) = (slope(from - before, lengths[0]), slope(after - to, lengths[1]));
    let rest = 1.0 - share;
    from + rise * Ease::InOut.at(share) + share * rest * (leaving * rest - arriving * share)
}

/// All that has to be stored of a course.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
enum Stored {
    Points(Path),
    Cameras { cameras: Vec<Camera>, is_closed: bool },
}

#[cfg(feature = "serde")]
impl From<Stored> for Course {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Points(path) => path.into(),
            Stored::Cameras { cameras, is_closed } => Self::of_cameras(cameras, is_closed),
        }
    }
}

#[cfg(feature = "serde")]
impl From<Course> for Stored {
    fn from(Course { path, cameras }: Course) -> Self {
        if cameras.is_empty() {
            Self::Points(path)
        } else {
            Self::Cameras { cameras, is_closed: path.is_closed() }
        }
    }
}
