use glam::{DVec2, DVec3};

use super::{List, Range};
use crate::geometry::World;
use crate::input::Buttons;

/// Something with settings that a person can read and change.
pub trait Settings {
    /// Hands each setting to `form`, always in the same order. What the form leaves alone, and all
    /// running state, stays exactly as it is.
    fn fill(&mut self, form: &mut dyn Form);
}

/// What settings are shown to, and may be changed by: a file's reader, its writer, or an inspector.
pub trait Form {
    /// The world in which poses are given as yaw, pitch and roll.
    fn world(&self) -> World;

    /// One setting.
    fn value(&mut self, name: &'static str, value: Value<'_>);

    /// Whether a setting is there at all. If it is, it comes next, under the same name.
    fn presence(&mut self, name: &'static str, is_present: &mut bool);

    /// Settings that belong together.
    fn group(&mut self, name: &'static str, fill: &mut dyn FnMut(&mut dyn Form));

    /// Any number of groups.
    fn list(&mut self, name: &'static str, list: &mut dyn List);

    /// A setting that has just been given is wrong, for a reason that its range cannot express.
    fn fault(&mut self, name: &'static str, requirement: &str);
}

/// One setting, as a [`Form`] gets it.
#[derive(Debug)]
pub enum Value<'a> {
    /// On or off.
    Flag(&'a mut bool),
    /// A whole number between two others.
    Integer(&'a mut i64, std::ops::RangeInclusive<i64>),
    /// One number, or a vector.
    Numbers(&'a mut [f64], Range),
    /// A number for each axis, where one number can stand for all of them.
    PerAxis(&'a mut [f64], Range),
    /// Any number of rows of this many numbers, end to end.
    Rows(&'a mut Vec<f64>, usize, Range),
    /// A name that the user chooses.
    Text(&'a mut String),
    /// The index of one of these options.
    Choice(&'a mut usize, &'a [&'a str]),
    /// Like `Choice`, where there is no default: a file has to give it.
    Required(&'a mut usize, &'a [&'a str]),
    /// Keys and buttons.
    Buttons(&'a mut Buttons),
}

/// A number, or a fixed count of them.
pub trait Numbers {
    /// The numbers.
    fn numbers(&mut self) -> &mut [f64];
}

impl Numbers for f64 {
    fn numbers(&mut self) -> &mut [f64] {
        std::slice::from_mut(self)
    }
}

impl<const N: usize> Numbers for [f64; N] {
    fn numbers(&mut self) -> &mut [f64] {
        self
    }
}

impl Numbers for DVec2 {
    fn numbers(&mut self) -> &mut [f64] {
        self.as_mut()
    }
}

impl Numbers for DVec3 {
    fn numbers(&mut self) -> &mut [f64] {
        self.as_mut()
    }
}

/// More targets than any frame holds.
pub(super) const LAST_TARGET: i64 = 1_000_000;

impl dyn Form + '_ {
    /// On or off.
    pub fn flag(&mut self, name: &'static str, flag: &mut bool) {
        self.value(name, Value::Flag(flag));
    }

    /// A number or a vector. An angle is in radians here, and in degrees for the form.
    pub fn number(&mut self, name: &'static str, value: &mut impl Numbers, range: Range) {
        let numbers = value.numbers();
        if !range.is_angle() {
            return self.value(name, Value::Numbers(numbers, range));
        }
        let mut shown: Vec<f64> = numbers.iter().copied().map(degrees).collect();
        self.value(name, Value::Numbers(&mut shown, range));
        for (number, shown) in numbers.iter_mut().zip(shown) {
            if shown != degrees(*number) {
                *number = shown.to_radians();
            }
        }
    }

    /// A number for each axis, where one number can stand for all of them.
    pub fn per_axis(&mut self, name: &'static str, value: &mut impl Numbers, range: Range) {
        self.value(name, Value::PerAxis(value.numbers(), range));
    }

    /// A time or a half-life.
    pub fn seconds(&mut self, name: &'static str, seconds: &mut f64) {
        self.number(name, seconds, Range::SECONDS);
    }

    /// The index of a target among a frame's.
    pub fn target(&mut self, target: &mut usize) {
        let mut index = *target as i64;
        self.value("target", Value::Integer(&mut index, 0..=LAST_TARGET));
        *target = index as usize;
    }

    /// Keys and buttons.
    pub fn buttons(&mut self, name: &'static str, buttons: &mut Buttons) {
        self.value(name, Value::Buttons(buttons));
    }

    /// One of some named values.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        name: &'static str,
        value: &mut T,
        options: &[(&str, T)],
    ) {
        let before = options.iter().position(|(_, option)| option == value).unwrap_or(0);
        let names: Vec<&str> = options.iter().map(|&(name, _)| name).collect();
        if let Some(&(_, chosen)) =
            self.pick(name, before, &names).and_then(|index| options.get(index))
        {
            *value = chosen;
        }
    }

    /// The variant of an enum. Choosing another replaces the value with that option.
    pub fn variant<T: Clone>(&mut self, name: &'static str, value: &mut T, options: &[(&str, T)]) {
        let is_same = |(_, option): &(&str, T)| {
            std::mem::discriminant(option) == std::mem::discriminant(value)
        };
        let before = options.iter().position(is_same).unwrap_or(0);
        let names: Vec<&str> = options.iter().map(|&(name, _)| name).collect();
        if let Some((_, chosen)) =
            self.pick(name, before, &names).and_then(|index| options.get(index))
        {
            *value = chosen.clone();
        }
    }

    /// The index that the form chose, if it is another.
    pub(super) fn pick(
        &mut self,
        name: &'static str,
        before: usize,
        options: &[&str],
    ) -> Option<usize> {
        let mut index = before;
        self.value(name, Value::Choice(&mut index, options));
        (index != before).then_some(index)
    }

    /// A setting that can be left out, and starts from `fresh` when it is put in.
    pub fn optional<T>(
        &mut self,
        name: &'static str,
        value: &mut Option<T>,
        fresh: T,
        fill: impl FnOnce(&mut Self, &'static str, &mut T),
    ) {
        let mut is_present = value.is_some();
        self.presence(name, &mut is_present);
        if is_present {
            fill(self, name, value.get_or_insert(fresh));
        } else {
            *value = None;
        }
    }

    /// A number or a vector that can be left out.
    pub fn optional_number<T: Numbers>(
        &mut self,
        name: &'static str,
        value: &mut Option<T>,
        fresh: T,
        range: Range,
    ) {
        self.optional(name, value, fresh, |form, name, value| form.number(name, value, range));
    }

    /// Something with settings of its own, as a group.
    pub fn part(&mut self, name: &'static str, part: &mut impl Settings) {
        self.group(name, &mut |form| part.fill(form));
    }

    /// Any number of points. Returns whether they were changed.
    pub fn points<T: Numbers + Copy + Default>(
        &mut self,
        name: &'static str,
        points: &mut Vec<T>,
    ) -> bool {
        let width = T::default().numbers().len().max(1);
        let before: Vec<f64> =
            points.iter_mut().flat_map(|point| &*point.numbers()).copied().collect();
        let mut after = before.clone();
        self.value(name, Value::Rows(&mut after, width, Range::ANY));
        if after != before {
            *points = vec![T::default(); after.len() / width];
            points
                .iter_mut()
                .zip(after.chunks(width))
                .for_each(|(point, row)| point.numbers().copy_from_slice(row));
        }
        after != before
    }

    /// Reports a fault in a setting unless a requirement holds.
    pub fn require(&mut self, name: &'static str, holds: bool, requirement: &str) {
        if !holds {
            self.fault(name, requirement);
        }
    }
}

/// Rounded just enough that what was typed in degrees comes back as it was typed.
fn degrees(radians: f64) -> f64 {
    (radians.to_degrees() * 1e10).round() / 1e10 + 0.0
}
