//! No number makes a function panic, paint at no place, or claim a change.

use camerawork::glam::DVec2;
use camerawork::settings::{Form, Range, Settings, Value};
use camerawork::{Bounds, Camera, Clip, Follow, Fov, Lens, Rail, Target, Viewport, World, Zones};
use camerawork_egui::{InputReader, inspector, lens_panel, paint_bounds, paint_zones};
use egui::{Event, RawInput, Ui, epaint::Primitive, pos2, vec2};

const BAD: [f64; 8] =
    [0.0, -1.0, 1e-320, 1e300, f64::MIN, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
const VIEWPORT: Viewport = Viewport::new(400, 300);

/// Runs two frames with every section unfolded, as far as their triangles.
#[track_caller]
fn show(bad: f64, mut contents: impl FnMut(&mut Ui)) {
    let context = egui::Context::default();
    context.memory_mut(|memory| memory.set_everything_is_visible(true));
    for _ in 0..2 {
        let mut output = context.run_ui(RawInput::default(), &mut contents);
        output.textures_delta.clear();
        for shape in context.tessellate(std::mem::take(&mut output.shapes), 1.0) {
            if let Primitive::Mesh(mesh) = shape.primitive {
                assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()), "{bad}");
            }
        }
    }
}

#[test]
fn a_bad_lens_is_shown_as_it_is() {
    let good = Lens::default();
    for (bad, viewport) in
        BAD.into_iter().flat_map(|bad| [(bad, VIEWPORT), (bad, Viewport::new(0, 0))])
    {
        for mut lens in [
            Lens::perspective(Fov::Vertical(bad), ..),
            Lens::orthographic(Fov::Contain(bad, 1.0), bad..bad),
            Lens { near: bad, ..good },
            Lens { far: Some(bad), ..good },
            Lens { focus: bad, shift: DVec2::splat(bad), aspect: Some(bad), ..good },
        ] {
            show(bad, |ui| assert!(!lens_panel(ui, &mut lens, viewport), "{lens:?}"));
        }
    }
}

struct Odd(f64);

impl Settings for Odd {
    fn fill(&mut self, form: &mut dyn Form) {
        let range = Range { min: self.0, max: -self.0, unit: "", is_whole: false };
        form.value("numbers", Value::Numbers(&mut [self.0, 1.0], range));
        form.value("integer", Value::Integer(&mut { i64::MIN }, self.0 as i64..=0));
        form.value("no width", Value::Rows(&mut vec![self.0], 0, range));
        form.value("ragged", Value::Rows(&mut vec![self.0; 3], 2, range));
        form.value("no such option", Value::Choice(&mut 7, &["one"]));
        form.value("no options", Value::Required(&mut 0, &[]));
    }
}

#[test]
fn a_bad_rig_is_shown_as_it_is() {
    for bad in BAD {
        let follow = Follow::behind(bad).half_life(bad);
        let rail = Rail::through([[bad; 3], [1.0; 3]]).lasting(bad);
        let mut rig = camerawork::AnyRig::from((follow, rail, Bounds::polygon([[bad; 2]; 3])));
        show(bad, |ui| assert!(!inspector(ui, &mut rig, World::Y_UP), "{bad}"));
        show(bad, |ui| assert!(!inspector(ui, &mut Odd(bad), World::Y_UP), "{bad}"));
    }
}

#[test]
fn bad_guides_are_left_out() {
    let flat = Camera::new_2d([0.0; 3], Fov::Vertical(10.0), World::Y_UP);
    for (bad, camera) in BAD.into_iter().flat_map(|bad| [(bad, flat), (bad, Camera::default())]) {
        let odd = Camera { lens: camera.lens.with_focus(bad), ..camera };
        let views =
            [(camera, VIEWPORT), (odd, VIEWPORT), (camera, VIEWPORT.with_scale_factor(bad))];
        for view in views.into_iter().flat_map(|(it, viewport)| it.view(viewport, Clip::WGPU)) {
            show(bad, |ui| {
                let (mut zones, size) = (Zones::default(), DVec2::splat(bad));
                (zones.dead_zone, zones.hard_limit) = (size, Some(size));
                paint_zones(ui.painter(), &view, &zones, Some(&Target::at([bad, 0.0, -1.0])));
                zones.spot = size;
                paint_zones(ui.painter(), &view, &zones, None);
                for corners in [vec![], vec![[bad; 2]; 2], vec![[0.0; 2], [1.0, 0.0], [bad; 2]]] {
                    paint_bounds(ui.painter(), &view, &Bounds::polygon(corners), &World::Y_UP);
                }
            });
        }
    }
}

#[test]
fn bad_events_leave_the_input_finite() {
    for bad in BAD.map(|bad| bad as f32) {
        let (context, mut reader) = (egui::Context::default(), InputReader::default());
        let events = [
            Event::PointerMoved(pos2(5.0, 5.0)),
            Event::MouseMoved(vec2(bad, bad)),
            Event::Zoom(bad),
            Event::PointerMoved(pos2(bad, bad)),
        ];
        let mut output = context.run_ui(RawInput::default(), |ui| {
            let mut picture = ui.allocate_response(vec2(50.0, 50.0), egui::Sense::drag());
            // egui's own sums would not take them.
            ui.input_mut(|input| input.events = events.to_vec());
            reader.router.wants_grab = true;
            reader.read(&picture);
            picture.rect.max.x = bad;
            reader.read(&picture);
        });
        output.textures_delta.clear();
        let input = format!("{:?}", reader.input);
        assert!(!input.contains("NaN") && !input.contains("inf"), "{input}");
    }
}
