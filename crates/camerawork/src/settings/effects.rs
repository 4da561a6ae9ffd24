//! Shake, and the other effects on a finished camera.

use super::{Form, Range, Settings, Value};
use crate::rigs::{DollyZoom, FovKick, Roll, Shake, Wobble};

impl Settings for Wobble {
    fn fill(&mut self, form: &mut dyn Form) {
        form.per_axis("travel", &mut self.travel, Range::ANY);
        self.turn.fill(form);
        form.number("frequency", &mut self.frequency, Range::between(0.0, 1000.0).with_unit(" Hz"));
    }
}

impl Settings for Shake {
    fn fill(&mut self, form: &mut dyn Form) {
        let mut seed = self.seed.cast_signed();
        form.value("seed", Value::Integer(&mut seed, i64::MIN..=i64::MAX));
        self.seed = seed.cast_unsigned();
        form.number("hand_held", &mut self.hand_held, Range::NOT_NEGATIVE);
        form.number("trauma", &mut self.trauma, Range::FRACTION);
        form.seconds("recovery", &mut self.recovery);
        form.flag("roll_in_2d", &mut self.roll_in_2d);
        form.part("sway", &mut self.sway);
        form.part("rattle", &mut self.rattle);
    }
}

impl Settings for FovKick {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("widen", &mut self.widen, Range::between(-10.0, 10.0));
        form.seconds("half_life", &mut self.half_life);
    }
}

impl Settings for Roll {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.number("angle", &mut self.angle, Range::ANGLE);
        form.number("bank", &mut self.bank, Range::ANGLE);
        form.number("max_bank", &mut self.max_bank, Range::degrees(0.0, 180.0));
        form.seconds("half_life", &mut self.half_life);
    }
}

impl Settings for DollyZoom {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.optional_number("height", &mut self.height, 4.0, Range::POSITIVE);
    }
}
