//! Rails, and the ways to ease.

use super::camera::level_camera;
use super::list::Items;
use super::{Form, Range, Settings};
use crate::camera::Camera;
use crate::motion::{Ease, Path};
use crate::rigs::{Course, Rail, Travel};

const MOST_CAMERAS: usize = 100_000;

pub(super) fn fill_ease(form: &mut dyn Form, ease: &mut Ease) {
    use Ease::*;
    form.choice(
        "ease",
        ease,
        &[("in_out", InOut), ("soft", Soft), ("in", In), ("out", Out), ("linear", Linear)],
    );
}

impl Settings for Travel {
    fn fill(&mut self, form: &mut dyn Form) {
        let ways = [
            ("speed", Self::Speed(5.0)),
            ("timed", Self::Timed { seconds: 5.0, ease: Ease::default() }),
            ("nearest", Self::Nearest { target: 0, half_life: 0.15 }),
        ];
        form.variant("travel", self, &ways);
        match self {
            Self::Speed(speed) => form.number("speed", speed, Range::ANY),
            Self::Timed { seconds, ease } => {
                form.seconds("seconds", seconds);
                fill_ease(form, ease);
            }
            Self::Nearest { target, half_life } => {
                form.target(target);
                form.seconds("half_life", half_life);
            }
        }
    }
}

impl Settings for Course {
    fn fill(&mut self, form: &mut dyn Form) {
        let (mut cameras, mut is_closed) = (self.cameras().to_vec(), self.path().is_closed());
        let mut points =
            if cameras.is_empty() { self.path().points().to_vec() } else { Vec::new() };
        form.flag("closed", &mut is_closed);
        let has_moved = form.points("points", &mut points);
        let fresh = level_camera(&form.world());
        form.list(
            "camera",
            &mut Items { items: &mut cameras, fresh, limit: MOST_CAMERAS, fill: &Camera::fill },
        );
        form.require(
            "points",
            points.is_empty() || cameras.is_empty(),
            "left out of a rail that has cameras",
        );
        if has_moved || is_closed != self.path().is_closed() || cameras != self.cameras() {
            // Bare points are never given up for a camera, so an inspector cannot lose them.
            *self = if points.is_empty() {
                Self::of_cameras(cameras, is_closed)
            } else {
                Path::new(points, is_closed).into()
            };
        }
    }
}

impl Settings for Rail {
    fn fill(&mut self, form: &mut dyn Form) {
        self.travel.fill(form);
        form.number("start", &mut self.start, Range::ANY);
        form.number("offset", &mut self.offset, Range::ANY);
        form.flag("face_ahead", &mut self.face_ahead);
        self.course.fill(form);
    }
}
