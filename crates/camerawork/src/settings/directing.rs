//! A director, with its shots, its rules and its way of choosing.

use super::camera::UNIT_BOX;
use super::list::{Items, MOST_ITEMS};
use super::rail::fill_ease;
use super::{Form, List, Range, Settings, Value};
use crate::director::*;

impl Settings for Blend {
    fn fill(&mut self, form: &mut dyn Form) {
        form.seconds("seconds", &mut self.seconds);
        fill_ease(form, &mut self.ease);
        form.choice(
            "route",
            &mut self.route,
            &[("straight", Route::Straight), ("arc", Route::Arc)],
        );
    }
}

impl Settings for Trigger {
    fn fill(&mut self, form: &mut dyn Form) {
        self.volume.fill(form);
        form.target(&mut self.target);
        form.number("margin", &mut self.margin, Range::NOT_NEGATIVE);
    }
}

impl Settings for ClearestSight {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.seconds("patience", &mut self.patience);
        form.seconds("hold", &mut self.hold);
    }
}

/// A director's shots as a [`List`].
struct Shots<'a>(&'a mut Director);

impl Shots<'_> {
    fn id(&self, index: usize) -> Option<ShotId> {
        self.0.shots().nth(index).map(|(id, _)| id)
    }
}

impl List for Shots<'_> {
    fn count(&self) -> usize {
        self.0.shots().len()
    }

    fn limit(&self) -> usize {
        MOST_ITEMS
    }

    fn push(&mut self) {
        self.0.add(AnyRig::default(), 0);
    }

    fn remove(&mut self, index: usize) {
        self.id(index).and_then(|id| self.0.remove(id));
    }

    fn fill(&mut self, index: usize, form: &mut dyn Form) {
        let Some(id) = self.id(index) else { return };
        form.value("name", Value::Text(&mut self.0[id].name));
        let name = &self.0[id].name;
        form.require(
            "name",
            name.is_empty() || self.0.find(name) == Some(id),
            "that of no other shot",
        );

        let shot = &mut self.0[id];
        let mut priority = shot.priority.into();
        form.value("priority", Value::Integer(&mut priority, i32::MIN.into()..=i32::MAX.into()));
        shot.priority = priority as i32;
        form.flag("enabled", &mut shot.enabled);
        form.flag("take_over", &mut shot.take_over);
        form.flag("once", &mut shot.once);
        form.optional("trigger", &mut shot.trigger, UNIT_BOX.into(), <dyn Form>::part);
        shot.rig.fill(form);
    }
}

impl Settings for Director {
    fn fill(&mut self, form: &mut dyn Form) {
        form.part("blend", &mut self.blend);
        let ways = [
            ("priority", Choice::Priority),
            ("sequence", Choice::Sequence(Sequence::default())),
            ("clearest_sight", Choice::ClearestSight(ClearestSight::default())),
        ];
        form.variant("choice", &mut self.choice, &ways);
        match &mut self.choice {
            Choice::Priority => {}
            Choice::Sequence(sequence) => form.flag("looping", &mut sequence.looping),
            Choice::ClearestSight(sight) => sight.fill(form),
        }
        form.list("shot", &mut Shots(self));

        // Rules and steps call a shot by its name, or by its number from 1 if it has none.
        let label = |(index, (_, shot)): (usize, (ShotId, &Shot))| {
            if shot.name.is_empty() { format!("#{}", index + 1) } else { shot.name.clone() }
        };
        let labels: Vec<String> = self.shots().enumerate().map(label).collect();
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        let ids: Vec<ShotId> = self.shots().map(|(id, _)| id).collect();
        let Some(&first) = ids.first() else { return };
        let fill_shot = |form: &mut dyn Form, name: &'static str, id: &mut ShotId| {
            let mut index = ids.binary_search(id).unwrap_or(0);
            form.value(name, Value::Required(&mut index, &labels));
            *id = ids.get(index).copied().unwrap_or(first);
        };

        let fill = &|rule: &mut BlendRule, form: &mut dyn Form| {
            form.optional("from", &mut rule.from, first, |form, name, id| {
                fill_shot(form, name, id)
            });
            form.optional("to", &mut rule.to, first, |form, name, id| fill_shot(form, name, id));
            rule.blend.fill(form);
        };
        let fresh = BlendRule { from: None, to: None, blend: Blend::default() };
        form.list("rule", &mut Items { items: &mut self.rules, fresh, limit: MOST_ITEMS, fill });
        if let Choice::Sequence(Sequence { steps, .. }) = &mut self.choice {
            let fill = &|(shot, seconds): &mut (ShotId, f64), form: &mut dyn Form| {
                fill_shot(form, "shot", shot);
                form.seconds("seconds", seconds);
            };
            form.list(
                "step",
                &mut Items { items: steps, fresh: (first, 3.0), limit: MOST_ITEMS, fill },
            );
        }
    }
}
