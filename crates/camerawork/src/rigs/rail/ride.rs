use glam::DVec3;

use super::Course;
use super::heading::Heading;
use super::tracker::Tracker;
use crate::camera::Camera;
use crate::motion::Ease;
use crate::rigs::{Frame, Handover, Rig, Teleport};

/// Carries a camera along a smooth path: at a speed, in a time, or beside a target.
///
/// Through cameras, it passes through each one's pose and lens. Through bare points it faces along
/// the path, unless a [`LookAt`](crate::LookAt) follows it; but of an orthographic camera it
/// carries the middle of the picture and does not turn it, which is what 2D needs. In a world that
/// wraps, let the points run on past the edge.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rail {
    /// The path, and any cameras on it.
    pub course: Course,
    /// Added to every point of the course.
    pub offset: DVec3,
    /// What moves it along.
    pub travel: Travel,
    /// Added to the distance along the path: where it starts, or its lead on a target. With a speed
    /// of zero, set this to move it yourself.
    pub start: f64,
    /// Through bare points, whether it faces along the path rather than as it was given.
    pub face_ahead: bool,
    distance: f64,
    travelled: f64,
    elapsed: f64,
    tracker: Option<Tracker>,
    heading: Heading,
    /// The camera that it is to take over from, once it knows its own.
    taking_over: Option<Camera>,
    handover: Handover,
}

/// What moves a [`Rail`] along. It stops at the ends of an open path, and goes round a closed one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Travel {
    /// This many world units a second; backwards if negative.
    Speed(f64),
    /// To the end, or once round, in a set time.
    Timed {
        /// How long that takes.
        seconds: f64,
        /// How it starts and stops.
        ease: Ease,
    },
    /// The point nearest to a target. It slides there along the path, so it keeps to its branch
    /// where another passes closer, until it is reset or the target teleports.
    Nearest {
        /// The index of the target among the frame's.
        target: usize,
        /// The seconds in which it gets half way there.
        half_life: f64,
    },
}

impl Rail {
    /// Through points, at 5 units a second.
    pub fn through(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self { course: Course::through(points), ..Self::default() }
    }

    /// Through cameras, at 5 units a second.
    pub fn through_cameras(cameras: impl IntoIterator<Item = Camera>) -> Self {
        Self { course: Course::through_cameras(cameras), ..Self::default() }
    }

    /// Going on from its last point to its first.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { course: self.course.closed(), ..self }
    }

    /// At this many world units a second.
    #[must_use]
    pub fn speed(self, speed: f64) -> Self {
        Self { travel: Travel::Speed(speed), ..self }
    }

    /// Taking this many seconds, and starting and stopping gently.
    #[must_use]
    pub fn lasting(self, seconds: f64) -> Self {
        Self { travel: Travel::Timed { seconds, ease: Ease::InOut }, ..self }
    }

    /// Staying at the point nearest to the frame's target with this index.
    #[must_use]
    pub fn tracking(self, target: usize) -> Self {
        Self { travel: Travel::Nearest { target, half_life: 0.15 }, ..self }
    }

    /// How far along the path it was after the last update.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// Runs a frame, and returns the distance along the path.
    fn advance(&mut self, frame: &Frame) -> f64 {
        let (path, dt) = (self.course.path(), frame.dt());
        let start = if self.start.is_finite() { self.start } else { 0.0 };
        self.elapsed += dt;
        let travelled = match self.travel {
            Travel::Speed(speed) => {
                let distance = start + self.travelled + speed * dt;
                if distance.is_finite() {
                    // Held at an end, so that it can turn back at once.
                    let distance = path.within(distance);
                    self.travelled = if speed == 0.0 { self.travelled } else { distance - start };
                    return distance;
                }
                self.travelled
            }
            Travel::Timed { seconds, ease } if path.is_closed() => {
                ease.at((self.elapsed / seconds).fract()) * path.length()
            }
            Travel::Timed { seconds, ease } => {
                ease.at(self.elapsed / seconds.max(0.0)) * (path.length() - start)
            }
            Travel::Nearest { target, half_life } => {
                let target = frame.target(target).map(|target| target.position - self.offset);
                target.filter(|target| target.is_finite()).map_or(self.travelled, |target| {
                    self.tracker.take_if(|tracker| !tracker.is_on(path));
                    let tracker =
                        self.tracker.get_or_insert_with(|| Tracker::new(path, target, frame));
                    tracker.follow(path, target, half_life, frame)
                })
            }
        };
        if travelled.is_finite() {
            self.travelled = travelled;
        }
        path.within(start + self.travelled)
    }
}

impl Default for Rail {
    /// With no points, which leaves a camera as it is.
    fn default() -> Self {
        Self {
            course: Course::default(),
            offset: DVec3::ZERO,
            travel: Travel::Speed(5.0),
            start: 0.0,
            face_ahead: true,
            distance: 0.0,
            travelled: 0.0,
            elapsed: 0.0,
            tracker: None,
            heading: Heading::default(),
            taking_over: None,
            handover: Handover::default(),
        }
    }
}

impl Rig for Rail {
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        if let Some(from) = self.taking_over.take() {
            let own = self.apply(camera, &frame.paused());
            self.handover = Handover::new(&own.pose, &from.pose, frame);
        }
        self.distance = self.advance(frame);
        let Some((leg, share)) = self.course.path().locate(self.distance) else { return camera };
        let (mut point, velocity) = self.course.path().point_and_velocity(leg, share);
        if let Some(keyed) = self.course.camera(leg, share, frame) {
            camera = keyed;
        } else if camera.lens.flatness() == 1.0 {
            point += camera.pose.position - camera.subject(frame.viewport());
        } else if self.face_ahead {
            camera.pose = self.heading.face(velocity, frame);
        }
        let pose = camera.pose.moved_to(point + self.offset);
        Camera { pose: self.handover.ease(pose, frame.dt()), ..camera }
    }

    /// Joins the path at the point nearest to the camera, unless it is timed or tracks a target.
    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        match self.travel {
            Travel::Speed(speed) if speed != 0.0 => {
                let (path, eye) = (self.course.path(), camera.pose.position - self.offset);
                let place = path.nearest_place(|near| frame.world().wrap().nearest(eye, near));
                let travelled = path.distance_to(place) - self.start;
                self.travelled = if travelled.is_finite() { travelled } else { 0.0 };
            }
            _ => _ = self.advance(&frame.paused()),
        }
        self.taking_over = Some(*camera).filter(|camera| camera.pose.is_usable());
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.offset += teleport.of_world();
        self.taking_over.teleport(teleport);
        if let Travel::Nearest { target, .. } = self.travel
            && teleport.of_target(target) != teleport.of_world()
        {
            self.tracker = None;
        }
    }

    fn seconds_left(&self) -> Option<f64> {
        let path = self.course.path();
        let distance = path.within(self.start + self.travelled);
        match self.travel {
            _ if path.is_closed() => None,
            Travel::Speed(speed) if speed > 0.0 => Some((path.length() - distance) / speed),
            Travel::Speed(speed) if speed < 0.0 => Some(distance / -speed),
            Travel::Timed { seconds, .. } => Some((seconds - self.elapsed).max(0.0)),
            Travel::Speed(_) | Travel::Nearest { .. } => None,
        }
    }

    /// Goes back to its start, so that a shot on a rail plays from the top each time it is on air.
    fn reset(&mut self) {
        *self = Self {
            course: std::mem::take(&mut self.course),
            offset: self.offset,
            travel: self.travel,
            start: self.start,
            face_ahead: self.face_ahead,
            ..Self::default()
        };
    }
}
