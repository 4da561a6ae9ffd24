//! What is bound to what.

use super::{Form, Range, Settings};
use crate::input::{Axis, PadAxis};
use crate::rigs::{LookControls, PanControls, Steering, Thrust, ZoomControls};

pub(super) const TURN_RATE: Range = Range::ANGLE.with_unit("°/s");

impl Settings for Axis {
    fn fill(&mut self, form: &mut dyn Form) {
        form.buttons("negative", &mut self.negative);
        form.buttons("positive", &mut self.positive);
        let axes = [
            ("none", None),
            ("left_x", Some(PadAxis::LeftX)),
            ("left_y", Some(PadAxis::LeftY)),
            ("right_x", Some(PadAxis::RightX)),
            ("right_y", Some(PadAxis::RightY)),
            ("triggers", Some(PadAxis::Triggers)),
        ];
        form.choice("pad", &mut self.pad, &axes);
    }
}

impl Settings for LookControls {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("sensitivity", &mut self.sensitivity, Range::ANGLE);
        form.number("turn_speed", &mut self.turn_speed, TURN_RATE);
        form.flag("invert_y", &mut self.invert_y);
        form.buttons("drag", &mut self.drag);
        form.part("sideways", &mut self.sideways);
        form.part("upwards", &mut self.upwards);
    }
}

pub(super) fn fill_pitch_limits(form: &mut dyn Form, min: &mut f64, max: &mut f64) {
    form.number("min_pitch", min, Range::degrees(-90.0, 90.0));
    form.number("max_pitch", max, Range::degrees(-90.0, 90.0));
    form.require("max_pitch", max >= min, "no less than `min_pitch`");
}

/// All of a [`Steering`] but its yaw.
pub(super) fn fill_pitch_and_look(form: &mut dyn Form, steering: &mut Steering) {
    form.number("pitch", &mut steering.pitch, Range::degrees(-90.0, 90.0));
    fill_pitch_limits(form, &mut steering.min_pitch, &mut steering.max_pitch);
    form.part("look", &mut steering.look);
}

impl Settings for Steering {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("yaw", &mut self.yaw, Range::ANGLE);
        fill_pitch_and_look(form, self);
    }
}

impl Settings for Thrust {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("speed", &mut self.speed, Range::NOT_NEGATIVE);
        form.number("boost_factor", &mut self.boost_factor, Range::POSITIVE);
        form.number("wheel_factor", &mut self.wheel_factor, Range::POSITIVE);
        form.seconds("inertia", &mut self.inertia);
        form.buttons("boost", &mut self.boost);
        form.part("sideways", &mut self.sideways);
        form.part("upwards", &mut self.upwards);
        form.part("forwards", &mut self.forwards);
    }
}

impl Settings for PanControls {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("speed", &mut self.speed, Range::ANY);
        form.buttons("drag", &mut self.drag);
        form.buttons("modifier", &mut self.modifier);
        form.part("sideways", &mut self.sideways);
        form.part("upwards", &mut self.upwards);
    }
}

impl Settings for ZoomControls {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("speed", &mut self.speed, Range::ANY);
        form.number("wheel_factor", &mut self.wheel_factor, Range::POSITIVE);
        form.flag("to_cursor", &mut self.to_cursor);
        form.part("inwards", &mut self.inwards);
    }
}
