//! Real keys and a real mouse, in a real window.

use camerawork::glam::{DVec3, dvec3};

use crate::desktop::Desktop;
use crate::program::folder_with_square;

const START: DVec3 = dvec3(0.0, 0.0, 5.0);
/// One radian to the right.
const TURNED: DVec3 = dvec3(0.84147, 0.0, -0.54030);

/// The square, through its first camera.
fn open_square() -> Desktop {
    let folder = folder_with_square();
    let desktop = Desktop::open(folder.path(), "square.gltf");
    desktop.wait_for(|camera| camera.eye == START);
    desktop
}

#[test]
fn keys_move_the_camera_until_they_are_released_or_focus_is_lost() {
    let desktop = open_square();
    desktop.act("keydown w keydown s");
    desktop.act("keyup s");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus --sync {root} keyup w"));
    desktop.act(&format!("windowfocus --sync {}", desktop.window));
    let ahead = desktop.settled();
    assert!(ahead.eye.z < START.z && ahead.eye.truncate().length() < 1e-9, "{ahead:?}");

    desktop.act("keydown d keydown e");
    desktop.act("keyup d keyup e");
    let aside = desktop.settled();
    assert!(aside.eye.x > 0.0 && aside.eye.y > 0.0 && (aside.eye.z - ahead.eye.z).abs() < 1e-9);
    assert_eq!(desktop.act("key Home").eye, START);
    assert_eq!(desktop.act("key bracketright").eye.z, 7.0);
}

#[test]
fn two_hundred_counts_of_a_grabbed_mouse_are_one_radian() {
    let desktop = open_square();
    desktop.act("key g");
    let turned = desktop.act("mousemove_relative 200 0");
    assert!(turned.forward().distance(TURNED) < 1e-4, "{turned:?}");
    // Equal steps in a row are not echoes of each other.
    let back = desktop.act(&["mousemove_relative -- -50 0"; 4].join(" "));
    assert!(back.forward().distance(DVec3::NEG_Z) < 1e-9, "{back:?}");
    desktop.act("key Escape");
    assert_eq!(desktop.act("mousemove_relative -- 30 20"), back);
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let desktop = open_square();
    let (panel, picture) = ("mousemove 100 20", "mousemove 300 20");
    let start = desktop.act(panel);
    desktop.act("mousedown 1");
    desktop.act(picture);
    assert_eq!(desktop.act("mouseup 1"), start);
    desktop.act("mousedown 1");
    desktop.act(panel);
    let turned = desktop.act("mouseup 1");
    assert!(turned.forward().distance(TURNED.with_x(-TURNED.x)) < 1e-4, "{turned:?}");
}

#[test]
fn a_double_click_orbits_that_point_and_a_wheel_click_zooms_once() {
    let desktop = open_square();
    // The square is 30 pixels to a unit.
    desktop.act("mousemove 215 135");
    let is_focused =
        |camera: crate::desktop::Sighting| camera.target.distance(dvec3(0.5, 0.5, 0.0)) < 1e-3;
    // A busy machine can put the two clicks too far apart.
    desktop.wait_for(|_| desktop.act("click --repeat 2 --delay 0 1").eye != START);
    desktop.wait_for(is_focused);
    desktop.act("mousemove 200 150");
    desktop.act("click 4");
    let closer = desktop.settled();
    assert!((closer.eye.distance(closer.target) - 5.0 / 1.2).abs() < 1e-3, "{closer:?}");
}

#[test]
fn it_survives_one_pixel_and_being_hidden() {
    let desktop = open_square();
    let window = &desktop.window;
    desktop.act(&format!("windowsize --sync {window} 1 1"));
    desktop.xdotool(&format!("windowunmap --sync {window} windowmap --sync {window}"));
    desktop.act(&format!("windowsize --sync {window} 500 200 windowfocus --sync {window}"));
    assert!(desktop.act("keydown s").eye.z > START.z);
}

#[test]
fn a_broken_file_is_named_and_the_window_stays() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("broken.glb"), "glTF, but not really").unwrap();
    let desktop = Desktop::open(folder.path(), "broken.glb");
    desktop.wait_for_error("broken.glb: ");
    assert!(desktop.settled().eye.is_finite());
}
