//! A panel for a lens.

use camerawork::{Fov, Lens, Projection, Viewport};
use egui::{ComboBox, DragValue, Grid, Slider, Ui};

/// Shows a lens's settings for editing, with angles in degrees, and returns whether any changed.
///
/// No edit makes a lens that cannot be drawn, and choosing another axis for the field of view keeps
/// the picture that `viewport` shows.
pub fn lens_panel(ui: &mut Ui, lens: &mut Lens, viewport: Viewport) -> bool {
    let before = *lens;
    Grid::new("lens").num_columns(2).show(ui, |ui| {
        field_of_view(ui, lens, viewport);
        let is_orthographic = lens.flatness() == 1.0;
        row(ui, "Near", |ui| {
            let least = if is_orthographic { f64::MIN } else { 1e-9 };
            let most = lens.far.map_or(f64::MAX, |far| far - far.abs() * 1e-3);
            length(ui, &mut lens.near, least, most);
        });
        row(ui, "Far", |ui| {
            let least = lens.near + lens.near.abs().max(1e-6) * 1e-3;
            if !is_orthographic {
                optional(ui, &mut lens.far, lens.near + lens.focus * 100.0);
            }
            match &mut lens.far {
                Some(far) => length(ui, far, least, f64::MAX),
                None => _ = ui.label("infinite"),
            }
        });
        row(ui, "Shift", |ui| {
            for shift in [&mut lens.shift.x, &mut lens.shift.y] {
                ui.add(
                    DragValue::new(shift)
                        .speed(0.005)
                        .range(-5.0..=5.0)
                        .clamp_existing_to_range(false),
                );
            }
        });
        row(ui, "Aspect", |ui| {
            optional(ui, &mut lens.aspect, viewport.aspect());
            match &mut lens.aspect {
                Some(aspect) => length(ui, aspect, 0.1, 10.0),
                None => _ = ui.label("the window's"),
            }
        });
    });
    // A NaN differs from itself, and has not changed.
    *lens != before && format!("{lens:?}") != format!("{before:?}")
}

fn field_of_view(ui: &mut Ui, lens: &mut Lens, viewport: Viewport) {
    let choices = lens.fov_on_each_axis(viewport);
    let is_angle = lens.flatness() < 1.0;
    let (Projection::Perspective(fov)
    | Projection::Orthographic(fov)
    | Projection::Flattened { fov, .. }) = &mut lens.projection;
    row(ui, "Axis", |ui| {
        ComboBox::from_id_salt("axis").selected_text(axis_name(*fov)).show_ui(ui, |ui| {
            for choice in choices {
                let name = axis_name(choice);
                if ui.selectable_label(name == axis_name(*fov), name).clicked() {
                    *fov = choice;
                }
            }
        });
    });
    *fov = fov.map(|mut span| {
        row(ui, if is_angle { "Angle" } else { "Size" }, |ui| {
            // A slider would put a number of its own in place of one that is not finite.
            let mut degrees = Some(span.to_degrees()).filter(|it| it.is_finite()).unwrap_or(0.0);
            let slider =
                Slider::new(&mut degrees, 1.0..=170.0).clamping(egui::SliderClamping::Edits);
            if !is_angle {
                length(ui, &mut span, 1e-9, f64::MAX);
            } else if ui
                .add(slider.suffix("°").custom_formatter(|value, _| format!("{value:.1}")))
                .changed()
            {
                span = degrees.to_radians();
            }
        });
        span
    });
}

fn axis_name(fov: Fov) -> &'static str {
    match fov {
        Fov::Vertical(_) => "vertical",
        Fov::Horizontal(_) => "horizontal",
        Fov::Diagonal(_) => "diagonal",
        Fov::Shorter(_) => "shorter side",
        Fov::Contain(..) => "width and height",
    }
}

fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(name);
    ui.horizontal(contents);
    ui.end_row();
}

/// A number of any size, which a drag changes by a part of itself.
fn length(ui: &mut Ui, value: &mut f64, least: f64, most: f64) {
    let mut edited = *value;
    let drag = DragValue::new(&mut edited).speed(value.abs().max(1e-6) * 0.01);
    if ui.add(drag.range(least..=most).clamp_existing_to_range(false)).changed()
        && edited.is_finite()
    {
        *value = edited;
    }
}

fn optional(ui: &mut Ui, value: &mut Option<f64>, default: f64) {
    if ui.checkbox(&mut value.is_some(), "").changed() {
        *value = value.xor(Some(default));
    }
}
