//! An inspector for any rig.

use camerawork::settings::{Form, List, Range, Settings, Value};
use camerawork::{Button, Buttons, World};
use egui::{CollapsingHeader, ComboBox, DragValue, Label, TextEdit, Ui};

/// Shows every setting of a rig for tuning while it runs, and returns whether any was changed.
///
/// It takes any built-in rig, an [`AnyRig`](camerawork::AnyRig) with all of its parts and shots, or
/// your own type that implements [`Settings`]. Angles are in degrees, as seen in `world`.
pub fn inspector(ui: &mut Ui, rig: &mut impl Settings, world: World) -> bool {
    show(ui, world, |form| rig.fill(form))
}

fn show(ui: &mut Ui, world: World, fill: impl FnOnce(&mut dyn Form)) -> bool {
    let mut inspector = Inspector { ui, world, has_changed: false, optional: None };
    fill(&mut inspector);
    inspector.has_changed
}

struct Inspector<'a> {
    ui: &'a mut Ui,
    world: World,
    has_changed: bool,
    /// The setting whose name was last shown beside a check box, and so need not be again.
    optional: Option<&'static str>,
}

/// In points. It lines the values up.
const NAME_WIDTH: f32 = 104.0;
/// A longer list would take too long to lay out, and is better edited in its file.
const MOST_SHOWN: usize = 200;

fn row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let width = ui.add(Label::new(name).selectable(false)).rect.width();
        ui.add_space((NAME_WIDTH - width).max(0.0));
        contents(ui)
    };
    ui.horizontal(row).inner
}

impl Form for Inspector<'_> {
    fn world(&self) -> World {
        self.world
    }

    fn value(&mut self, name: &'static str, value: Value<'_>) {
        let label = if self.optional.take() == Some(name) { "" } else { name };
        let edit = |ui: &mut Ui| match value {
            Value::Flag(flag) => row(ui, label, |ui| ui.checkbox(flag, "").changed()),
            Value::Integer(integer, range) => row(ui, label, |ui| {
                ui.add(
                    DragValue::new(integer).speed(0.05).range(range).clamp_existing_to_range(false),
                )
                .changed()
            }),
            Value::Numbers(values, range) | Value::PerAxis(values, range) => {
                row(ui, label, |ui| numbers(ui, values, range))
            }
            Value::Rows(values, width, range) => rows(ui, name, values, width, range),
            Value::Text(text) => row(ui, label, |ui| {
                ui.add(TextEdit::singleline(text).desired_width(NAME_WIDTH)).changed()
            }),
            Value::Choice(index, options) | Value::Required(index, options) => {
                row(ui, label, |ui| {
                    ComboBox::from_id_salt(name)
                        .show_index(ui, index, options.len(), |index| option(options, index))
                        .changed()
                })
            }
            Value::Buttons(bound) => row(ui, label, |ui| buttons(ui, bound)),
        };
        self.has_changed |= self.ui.push_id(name, edit).inner;
    }

    fn presence(&mut self, name: &'static str, is_present: &mut bool) {
        self.has_changed |= row(self.ui, name, |ui| ui.checkbox(is_present, "").changed());
        self.optional = Some(name);
    }

    fn group(&mut self, name: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        let world = self.world;
        self.has_changed |=
            self.ui.collapsing(name, |ui| show(ui, world, fill)).body_returned == Some(true);
    }

    fn list(&mut self, name: &'static str, list: &mut dyn List) {
        let (ui, world) = (&mut *self.ui, self.world);
        let mut removed = None;
        for index in 0..list.count().min(MOST_SHOWN) {
            let mut title = Title { world, text: None };
            list.fill(index, &mut title);
            let title = title
                .text
                .filter(|text| !text.is_empty())
                .unwrap_or_else(|| format!("{name} {}", index + 1));
            CollapsingHeader::new(title)
                .id_salt((name, index))
                .default_open(list.count() == 1)
                .show(ui, |ui| {
                    self.has_changed |= show(ui, world, |form| list.fill(index, form));
                    if ui.small_button(format!("Remove {name}")).clicked() {
                        removed = Some(index);
                    }
                });
        }
        left_out(ui, list.count());
        if let Some(index) = removed {
            list.remove(index);
            self.has_changed = true;
        }
        if list.count() < list.limit() && ui.small_button(format!("Add {name}")).clicked() {
            list.push();
            self.has_changed = true;
        }
    }

    fn fault(&mut self, name: &'static str, requirement: &str) {
        self.ui.colored_label(
            self.ui.visuals().error_fg_color,
            format!("{name} must be {requirement}"),
        );
    }
}

fn option<'a>(options: &[&'a str], index: usize) -> &'a str {
    options.get(index).copied().unwrap_or_default()
}

fn left_out(ui: &mut Ui, count: usize) {
    if count > MOST_SHOWN {
        ui.weak(format!("and {} more", count - MOST_SHOWN));
    }
}

fn numbers(ui: &mut Ui, values: &mut [f64], range: Range) -> bool {
    let mut has_changed = false;
    for value in values {
        // A drag changes a number by a part of itself, so that every scale is in reach.
        let speed = if range.is_whole { 0.05 } else { (value.abs() * 0.005).max(0.002) };
        let mut edited = *value;
        let drag = DragValue::new(&mut edited).speed(speed).suffix(range.unit).min_decimals(0);
        let drag = if range.is_whole { drag.max_decimals(0) } else { drag };
        let drag = drag.range(range.min..=range.max).clamp_existing_to_range(false);
        if ui.add(drag).on_hover_text(range.to_string()).changed() && range.contains(edited) {
            (*value, has_changed) = (edited, true);
        }
    }
    has_changed
}

fn rows(ui: &mut Ui, name: &str, values: &mut Vec<f64>, width: usize, range: Range) -> bool {
    let Some(count) = values.len().checked_div(width) else { return false };
    let (length, mut is_edited) = (values.len(), false);
    CollapsingHeader::new(format!("{name} ({count})")).id_salt(name).show(ui, |ui| {
        let mut removed = None;
        for (index, row) in values.chunks_exact_mut(width).enumerate().take(MOST_SHOWN) {
            ui.horizontal(|ui| {
                is_edited |= numbers(ui, row, range);
                if ui.small_button("Remove").clicked() {
                    removed = Some(index * width);
                }
            });
        }
        left_out(ui, count);
        if let Some(start) = removed {
            values.drain(start..start + width);
        }
        if ui.small_button("Add").clicked() {
            match values.len().checked_sub(width) {
                Some(last) => values.extend_from_within(last..),
                None => values.resize(width, 0.0),
            }
        }
    });
    is_edited || values.len() != length
}

fn buttons(ui: &mut Ui, bound: &mut Buttons) -> bool {
    let before = *bound;
    let names: Vec<&str> = bound.iter().map(Button::name).collect();
    ComboBox::from_id_salt("buttons").selected_text(names.join(", ")).truncate().show_ui(
        ui,
        |ui| {
            for &button in Button::ALL {
                let mut is_bound = bound.contains(button);
                ui.checkbox(&mut is_bound, button.name());
                bound.set(button, is_bound);
            }
        },
    );
    *bound != before
}

/// Reads what an item of a list is called: its first setting, if that is a type or a name.
struct Title {
    world: World,
    text: Option<String>,
}

impl Form for Title {
    fn world(&self) -> World {
        self.world
    }

    fn value(&mut self, _: &'static str, value: Value<'_>) {
        self.text.get_or_insert_with(|| match value {
            Value::Text(text) => text.clone(),
            Value::Required(index, options) => option(options, *index).into(),
            _ => String::new(),
        });
    }

    fn presence(&mut self, _: &'static str, _: &mut bool) {
        self.text.get_or_insert_default();
    }

    fn group(&mut self, _: &'static str, _: &mut dyn FnMut(&mut dyn Form)) {}

    fn list(&mut self, _: &'static str, _: &mut dyn List) {}

    fn fault(&mut self, _: &'static str, _: &str) {}
}
