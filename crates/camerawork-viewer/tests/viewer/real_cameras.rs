//! Reconstructions on the command line and on the stage.

use std::fs;
use std::path::Path;

use camerawork::glam::{DVec2, DVec3};
use camerawork::{Input, Viewport};
use camerawork_files::{LoadOptions, load};
use camerawork_viewer::show::Show;
use image::{Rgb, RgbImage};

use crate::program::{printed, projected, rendered, run};

/// Two cameras look along +Z, with -Y up, at a red point. The first has strong barrel distortion,
/// and a blue photograph with a green spot where it shows (3, 2, 5).
fn project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("sparse/0");
    fs::create_dir_all(&model).unwrap();
    fs::create_dir(folder.path().join("images")).unwrap();
    for (name, text) in [
        (
            "cameras.txt",
            "1 SIMPLE_RADIAL 200 150 100 100 75 -0.2\n2 PINHOLE 200 150 100 100 100 75",
        ),
        ("images.txt", "1 1 0 0 0 0 0 0 1 a.png\n103 79 1\n2 1 0 0 0 -4 0 0 2 b.png\n60 75 1"),
        ("points3D.txt", "1 0 0 10 255 0 0 0 1 0 2 0"),
    ] {
        fs::write(model.join(name), text).unwrap();
    }
    let is_spot = |x: u32, y: u32| SPOT.distance(DVec2::new(x.into(), y.into()) + 0.5) < 3.0;
    let photograph =
        RgbImage::from_fn(200, 150, |x, y| Rgb(if is_spot(x, y) { GREEN } else { BLUE }));
    photograph.save(folder.path().join("images/a.png")).unwrap();
    folder
}

/// (0.6, 0.4) shrunk by 1 - 0.2 × 0.52.
const SPOT: DVec2 = DVec2::new(153.76, 110.84);
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, advice: &str) {
    let output = run(folder, arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(advice), "{message}");
}

#[test]
fn info_gives_the_mean_error_and_only_what_is_in_the_file() {
    let info: serde_json::Value =
        serde_json::from_str(&printed(project().path(), "info . --json")).unwrap();
    assert!((info["mean_reprojection_px"].as_f64().unwrap() - 2.5).abs() < 1e-9);
    assert_eq!([&info["points"], &info["observations"], &info["objects"]], [1, 2, 0]);
    assert_eq!(info["bounds"]["min"], info["bounds"]["max"]);
}

#[test]
fn convert_keeps_the_pixels_or_says_which_flag_it_needs() {
    let project = project();
    let folder = project.path();
    assert_refused(folder, "convert . a.glb", "--lossy");
    assert_refused(folder, "convert . a.obj", "--to");
    for output in ["a.glb --lossy", "a.json", "binary", "text --to colmap-text"] {
        printed(folder, &format!("convert sparse {output}"));
        assert_refused(folder, &format!("convert sparse {output}"), "--force");
        printed(folder, &format!("convert sparse {output} --force"));
        let name = output.split(' ').next().unwrap();
        let pixel = projected(folder, &format!("{name} --size 200x150 -- 3,2,5"))[0].unwrap();
        assert!(pixel.distance(SPOT) < 1e-3, "{name}: {pixel}");
    }
}

#[test]
fn through_a_camera_its_photograph_is_straightened_and_behind_the_points() {
    let picture = rendered(project().path(), ". --camera 0 --size 400x300");
    let color = |x, y| picture.get_pixel(x, y).0;
    assert_eq!(color(200, 150)[..3], [255, 0, 0]);
    assert_eq!(color(320, 230)[..3], GREEN);
    assert_eq!(color(307, 221)[..3], BLUE);
}

#[test]
fn render_and_project_choose_the_same_camera() {
    let project = project();
    for choice in ["", "--overview", "--camera 1", "--eye 5,-3,0 --target 0,1,9"] {
        let arguments = format!(". --size 400x300 {choice}");
        let pixel = projected(project.path(), &format!("{arguments} -- 0,0,10"))[0].unwrap();
        let color = rendered(project.path(), &arguments)[pixel.as_uvec2().into()];
        assert_eq!(color.0, [255, 0, 0, 255], "{choice}: {pixel}");
    }
}

#[test]
fn a_frame_does_not_wait_for_a_photograph_and_a_broken_one_is_a_warning() {
    let project = project();
    fs::write(project.path().join("images/b.png"), "not a picture").unwrap();
    let mut show = Show::of_file(load(project.path(), &LoadOptions::default()).unwrap());
    for (camera, objects, warnings) in [(0, 2, 0), (1, 1, 1), (0, 2, 1)] {
        show.look_through(Some(camera));
        show.step(0.0, show.viewport(), &Input::IDLE);
        assert!(show.demo.is_loading());
        while show.demo.is_loading() {
            show.step(0.0, show.viewport(), &Input::IDLE);
        }
        let scene = show.stage.scenery.scene();
        assert_eq!((scene.instances.len(), scene.warnings.len()), (objects, warnings));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_bookmark_is_saved_whichever_way_is_up() {
    let project = project();
    let tilted =
        "1 0.9 0.1 0.2 0.3 0 0 0 2 a.png\n103 79 1\n2 0.9 0.1 0.2 0.3 -4 0 0 2 b.png\n60 75 1";
    fs::write(project.path().join("sparse/0/images.txt"), tilted).unwrap();
    let desktop = crate::desktop::Desktop::open(project.path(), ".");
    desktop.wait_for(|_| desktop.act("key Home bracketright").eye.length() < 1e-9);
    desktop.act("key b");
    desktop.act("key F6");
    let [filmed, marked] = ["--rig tour.toml", "--camera 0"]
        .map(|how| projected(project.path(), &format!(". {how} -- 1,2,9"))[0].unwrap());
    assert!(filmed.distance(marked) < 0.01, "{filmed} is not {marked}");
}

#[test]
fn it_opens_the_right_way_up_and_a_click_looks_through_a_camera_and_back() {
    let mut show = Show::of_file(load(project().path(), &LoadOptions::default()).unwrap());
    let click = |show: &mut Show, pixel| {
        show.click(pixel);
        show.step(0.0, Viewport::new(1280, 720), &Input::IDLE);
        show.stage.camera
    };
    let overview = show.views().unwrap()[0];
    assert!(overview.camera().pose.up().y < -0.9);
    assert_eq!(click(&mut show, DVec2::ZERO), None);
    assert_eq!(click(&mut show, overview.project([4.0, 0.0, 0.0]).unwrap()), Some(1));
    assert!(show.camera().pose.position.distance(DVec3::X * 4.0) < 1e-9);
    assert_eq!(click(&mut show, DVec2::ZERO), None);
    assert_eq!(show.views().unwrap()[0], overview);
}
