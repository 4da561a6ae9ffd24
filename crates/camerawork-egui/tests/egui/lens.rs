use camerawork::{Fov, Lens, Projection, Viewport};

const VIEWPORT: Viewport = Viewport::new(300, 500);

fn lenses() -> [Lens; 4] {
    let narrow = Lens::perspective(Fov::Diagonal(0.003), 1e-12..1e12).with_shift([7.0, 0.1]);
    let flat = Lens::orthographic(Fov::Contain(4.0, 3.0), -5.0..5.0).with_aspect(20.0);
    [Lens::default(), narrow, flat, Lens::default().flattened(0.5)]
}

#[test]
fn showing_a_lens_leaves_it_as_it_is() {
    for before in lenses() {
        egui::__run_test_ui(|ui| {
            let mut lens = before;
            assert!(!camerawork_egui::lens_panel(ui, &mut lens, VIEWPORT), "{lens:?}");
        });
    }
}

#[test]
fn every_axis_that_the_panel_offers_keeps_the_picture() {
    for lens in lenses() {
        for fov in lens.fov_on_each_axis(VIEWPORT) {
            let projection = match lens.projection {
                Projection::Perspective(_) => Projection::Perspective(fov),
                Projection::Orthographic(_) => Projection::Orthographic(fov),
                Projection::Flattened { amount, .. } => Projection::Flattened { fov, amount },
            };
            let size = Lens { projection, ..lens }.size_at(3.0, VIEWPORT);
            assert!(size.distance(lens.size_at(3.0, VIEWPORT)) < 1e-9, "{fov:?}");
        }
    }
}
