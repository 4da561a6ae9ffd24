//! The rigs that keep up with targets.

use glam::DVec2;

use super::camera::{MARGIN, fill_fov};
use super::controls::fill_pitch_and_look;
use super::form::LAST_TARGET;
use super::{Form, Range, Settings, Value};
use crate::rigs::*;

impl Settings for Zones {
    fn fill(&mut self, form: &mut dyn Form) {
        form.per_axis("half_life", &mut self.half_life, Range::SECONDS);
        form.number("spot", &mut self.spot, Range::FRACTION);
        form.per_axis("dead_zone", &mut self.dead_zone, Range::FRACTION);
        form.optional(
            "hard_limit",
            &mut self.hard_limit,
            DVec2::splat(0.8),
            |form, name, limit| {
                form.per_axis(name, limit, Range::between(0.0, 2.0));
            },
        );
    }
}

impl Settings for LookAhead {
    fn fill(&mut self, form: &mut dyn Form) {
        form.per_axis("seconds", &mut self.seconds, Range::SECONDS);
        form.seconds("half_life", &mut self.half_life);
    }
}

impl Settings for Follow {
    fn fill(&mut self, form: &mut dyn Form) {
        use FollowAxes::*;
        form.target(&mut self.target);
        form.number("offset", &mut self.offset, Range::ANY);
        form.choice(
            "axes",
            &mut self.axes,
            &[("world", World), ("target", Target), ("heading", Heading), ("lazy", Lazy)],
        );
        form.per_axis("half_life", &mut self.half_life, Range::SECONDS);
        form.seconds("turn_half_life", &mut self.turn_half_life);
    }
}

impl Settings for LookAt {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.number("offset", &mut self.offset, Range::ANY);
        self.zones.fill(form);
        form.part("look_ahead", &mut self.look_ahead);
    }
}

impl Settings for Recenter {
    fn fill(&mut self, form: &mut dyn Form) {
        form.optional_number("delay", &mut self.delay, 1.5, Range::SECONDS);
        form.seconds("half_life", &mut self.half_life);
        form.buttons("buttons", &mut self.buttons);
    }
}

/// Its yaw is not a setting: it starts behind its target.
impl Settings for ThirdPerson {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.number("distance", &mut self.distance, Range::NOT_NEGATIVE);
        form.number("shoulder", &mut self.shoulder, Range::ANY);
        form.per_axis("half_life", &mut self.half_life, Range::SECONDS);
        fill_pitch_and_look(form, &mut self.steering);
        form.part("recenter", &mut self.recenter);
    }
}

impl Settings for FirstPerson {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.number("height", &mut self.height, Range::ANY);
        form.seconds("step_half_life", &mut self.step_half_life);
        self.steering.fill(form);
    }
}

impl Settings for Follow2d {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        fill_fov(form, "size", &mut self.size, Range::POSITIVE);
        form.number("magnification", &mut self.magnification, Range::POSITIVE);
        form.number("roll", &mut self.roll, Range::ANGLE);
        form.number("offset", &mut self.offset, Range::ANY);
        self.zones.fill(form);
        form.flag("rise_on_landing", &mut self.rise_on_landing);
        form.part("look_ahead", &mut self.look_ahead);
    }
}

impl Settings for Rooms {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.number("size", &mut self.size, Range::POSITIVE);
        form.number("origin", &mut self.origin, Range::ANY);
        form.number("margin", &mut self.margin, Range::NOT_NEGATIVE);
        form.seconds("half_life", &mut self.half_life);
    }
}

impl Settings for Group {
    fn fill(&mut self, form: &mut dyn Form) {
        let mut members = self.members.iter().map(|&member| member as f64).collect();
        let indices = Range { is_whole: true, ..Range::between(0.0, LAST_TARGET as f64) };
        form.value("members", Value::Rows(&mut members, 1, indices));
        self.members = members.into_iter().map(|member| member as usize).collect();
        form.choice("fit", &mut self.fit, &[("move", GroupFit::Move), ("zoom", GroupFit::Zoom)]);
        form.number("margin", &mut self.margin, MARGIN);
        form.number("min_height", &mut self.min_height, Range::NOT_NEGATIVE);
        form.optional_number(
            "max_height",
            &mut self.max_height,
            self.min_height + 100.0,
            Range::POSITIVE,
        );
        form.require(
            "max_height",
            self.max_height.is_none_or(|max| max >= self.min_height),
            "no less than `min_height`",
        );
        form.seconds("half_life", &mut self.half_life);
    }
}
