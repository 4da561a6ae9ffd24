//! The `director` and `split` demos, the view from outside, and bookmarks.

use camerawork::glam::DVec2;
use camerawork::{AnyRig, Button, Input, Rig, Viewport};

use crate::desktop::Desktop;
use crate::founding_scenes::demo;
use crate::program::{folder_with_square, projected, rendered};

const SCREEN: Viewport = Viewport::new(320, 180);

#[test]
fn left_alone_the_director_goes_through_every_shot_and_the_blast_with_no_cut() {
    let mut show = demo("director");
    let (mut names, mut trauma) = (Vec::new(), 0.0_f64);
    for _ in 0..18 * 30 {
        show.step(1.0 / 30.0, SCREEN, &Input::IDLE);
        let rig = show.running_rig().unwrap();
        assert!(!rig.has_cut());
        let [AnyRig::Director(director), _, AnyRig::Shake(shake), _] = rig.parts() else {
            unreachable!()
        };
        names.push(director[director.on_air().unwrap()].name.clone());
        trauma = trauma.max(shake.trauma);
    }
    names.dedup();
    assert_eq!(names, ["gameplay", "terrace", "cutscene", "gameplay"]);
    assert!(trauma > 0.5);
}

#[test]
fn the_screen_splits_when_the_players_part_and_shows_each_on_their_side() {
    let mut show = demo("split");
    assert_eq!(show.views().unwrap().len(), 1);
    let mut input = Input::IDLE;
    input.press(Button::KeyW);
    input.press(Button::ArrowDown);
    for _ in 0..60 {
        show.step(1.0 / 30.0, SCREEN, &input);
    }
    let (views, divider) = (show.views().unwrap(), show.stage.divider.unwrap());
    let side = |player: usize| {
        divider.side(views[player].project(show.stage.targets[player].position).unwrap())
    };
    assert!(side(0) < -20.0 && side(1) > 20.0 && divider.normal.y > 0.9);
}

#[test]
fn a_split_picture_has_both_players_and_a_line_between_them() {
    let folder = tempfile::tempdir().unwrap();
    let picture = rendered(folder.path(), "--demo split --time 5 --size 320x180");
    let mut show = demo("split");
    show.play_to(5.0, SCREEN).unwrap();
    let color = |pixel: DVec2| picture.get_pixel(pixel.x as u32, pixel.y as u32).0;
    assert!(color(SCREEN.rect().center())[..3].iter().all(|&channel| channel < 30));
    for (player, shirt) in [(0, 0), (1, 2)] {
        let pixel =
            show.views().unwrap()[player].project(show.stage.targets[player].position).unwrap();
        let around = (0..81).map(|index| {
            color(pixel + DVec2::new(f64::from(index % 9), f64::from(index / 9)) - 4.0)
        });
        let is_shirt =
            |color: [u8; 4]| color[shirt] / 2 > color[2 - shirt] && color[shirt] > color[1];
        assert!(around.into_iter().any(is_shirt), "player {player} is not at {pixel}");
    }
}

#[test]
fn from_outside_every_shot_is_in_sight_while_the_rig_films_on() {
    let mut show = demo("director");
    show.toggle_outside();
    let (eye, before) = (show.camera().pose.position, show.lines());
    show.play_to(1.0, show.viewport()).unwrap();
    assert!(show.camera().pose.position.distance(eye) < 1e-6 && show.lines() != before);
    let view = show.views().unwrap()[0];
    for corner in before.bounds().unwrap().corners() {
        assert!(view.device_position(view.project(corner).unwrap()).abs().max_element() < 1.001);
    }
    show.toggle_outside();
    assert!(!show.is_exploring() && show.lines().bounds().is_none());
}

#[test]
fn bookmarks_are_flown_through_and_saved_as_a_rig_that_films_the_same_views() {
    let folder = folder_with_square();
    let desktop = Desktop::open(folder.path(), "square.gltf");
    let first = desktop.wait_for(|camera| camera.eye.z == 5.0);
    desktop.act("key b");
    desktop.act("key bracketright");
    desktop.act("key b");
    assert_eq!(desktop.act("key bracketleft"), first);
    desktop.act("key t");
    desktop.wait_for(|camera| (camera.eye.z - 7.0).abs() < 1e-9);
    desktop.act("key F6");
    for (time, camera) in [(0, 0), (3, 1)] {
        let pixel = |how: String| {
            projected(folder.path(), &format!("square.gltf {how} -- 1,1,0"))[0].unwrap()
        };
        let (filmed, marked) =
            (pixel(format!("--rig tour.toml --time {time}")), pixel(format!("--camera {camera}")));
        assert!(filmed.distance(marked) < 0.01, "{filmed} is not {marked}");
    }
}
