//! The viewer's choice of camera, with no window.

use camerawork::glam::{DVec3, dvec2};
use camerawork::{Button, Input, Viewport};
use camerawork_viewer::demos::{DEMOS, Kit, Paint, Shape};
use camerawork_viewer::show::Show;
use camerawork_viewer::stage::Handling;

const WINDOW: Viewport = Viewport::new(400, 300);

/// A row of five cubes of this size.
fn row(size: f64) -> Show {
    let mut kit = Kit::default();
    for index in -2..=2 {
        kit.put(
            Shape::Cube,
            Paint::Matt(0xffffff),
            DVec3::X * 2.0 * size * f64::from(index),
            [size; 3],
        );
    }
    let mut show = Show::of_file(kit.finish());
    show.step(0.0, WINDOW, &Input::IDLE);
    show
}

fn holding(button: Button) -> Input {
    Input { held: button.into(), ..Input::IDLE }
}

#[test]
fn a_toy_and_a_city_are_framed_and_flown_alike() {
    let flown = |size: f64| {
        let mut show = row(size);
        let corners = show.stage.scenery.scene().bounds.unwrap().corners();
        assert!(corners.iter().all(|&corner| show.views().unwrap()[0].frustum().contains(corner)));
        show.step(2.0, WINDOW, &holding(Button::KeyS));
        assert!(corners.iter().all(|&corner| show.views().unwrap()[0].frustum().contains(corner)));
        show.camera().pose.position / size
    };
    assert!(flown(1e-3).distance(flown(1e4)) < 1e-6);
    assert!(flown(1.0).distance(row(1.0).camera().pose.position) > 2.0);
}

#[test]
fn changing_rigs_never_moves_the_picture() {
    for orthographic in [false, true] {
        let mut show = row(1.0);
        show.orthographic = orthographic;
        let pixel = |show: &Show| show.views().unwrap()[0].project([1.0, 0.5, -0.5]).unwrap();
        for &from in Handling::ALL {
            for &to in Handling::ALL {
                show.explore(from);
                show.step(0.1, WINDOW, &holding(Button::KeyE));
                show.step(0.05, WINDOW, &holding(Button::ArrowLeft));
                let before = pixel(&show);
                show.explore(to);
                show.step(0.0, WINDOW, &Input::IDLE);
                assert!(pixel(&show).distance(before) < 1e-6, "{from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn a_click_picks_and_a_double_click_brings_that_point_to_the_middle() {
    let mut show = row(1.0);
    let front = DVec3::new(4.0, 0.0, 0.5);
    let hit = show.pick(show.views().unwrap()[0].project(front).unwrap()).unwrap();
    assert!(hit.instance == 4 && hit.point.distance(front) < 1e-9);
    assert_eq!(show.pick(dvec2(2.0, 2.0)), None);

    show.focus_on(hit.point);
    show.step(0.0, WINDOW, &Input::IDLE);
    assert!(show.views().unwrap()[0].project(front).unwrap().x > 250.0);
    for input in [Input::IDLE, holding(Button::ArrowLeft), Input::IDLE] {
        (0..120).for_each(|_| show.step(1.0 / 60.0, WINDOW, &input));
        assert!(
            show.views().unwrap()[0].project(front).unwrap().distance(dvec2(200.0, 150.0)) < 0.01
        );
    }
}

#[test]
fn a_frozen_camera_keeps_culling_and_is_returned_to() {
    let mut show = row(1.0);
    let before = show.sights().unwrap()[0];
    show.toggle_frozen();
    show.step(0.5, WINDOW, &holding(Button::KeyS));
    let outside = show.sights().unwrap()[0];
    assert_eq!(outside.frustum, before.frustum);
    assert!(outside.view.frustum().contains(before.view.camera().pose.position));
    show.toggle_frozen();
    show.step(0.1, WINDOW, &Input::IDLE);
    assert!(show.camera().pose.position.distance(before.view.camera().pose.position) < 1e-9);
}

#[test]
fn every_demo_survives_a_window_of_any_size_with_any_lens_and_rig() {
    for (name, open) in DEMOS {
        let mut show = Show::new(open());
        for handling in [None].into_iter().chain(Handling::ALL.iter().map(Some)) {
            handling.into_iter().for_each(|&handling| show.explore(handling));
            for (width, height) in [(800, 400), (0, 0), (1, 1), (1, 900), (800, 400)] {
                for (orthographic, keep_verticals) in [(true, 1.0), (false, 0.0)] {
                    (show.orthographic, show.keep_verticals) = (orthographic, keep_verticals);
                    show.step(0.02, Viewport::new(width, height), &Input::IDLE);
                    let sights = show.sights().unwrap_or_else(|error| panic!("{name}: {error}"));
                    assert!(width < 800 || !sights.is_empty(), "{name}");
                    assert!(
                        sights.iter().all(|sight| sight.view.clip_from_world().is_finite()),
                        "{name}"
                    );
                }
            }
        }
    }
}
