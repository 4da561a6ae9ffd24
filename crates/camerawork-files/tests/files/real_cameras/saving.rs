use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use camerawork::glam::{DVec3, UVec2};
use camerawork::{Camera, Distortion, Fov, Lens, Pose, Viewport, World};
use camerawork_files::{Cause, Existing, Format, LoadOptions, SaveOptions, Scene, load, save};
use serde_json::Value;
use tempfile::tempdir;

use super::samples::*;

const PLAIN: SaveOptions = SaveOptions { image_size: None, lossy: false, existing: Existing::Keep };
const LOSSY: SaveOptions = SaveOptions { lossy: true, ..PLAIN };
const FORCE: SaveOptions = SaveOptions { existing: Existing::Replace, ..PLAIN };

fn model() -> Scene {
    read(&binary_model()).unwrap()
}

fn open(path: impl AsRef<Path>) -> Scene {
    load(path, &LoadOptions::default()).unwrap()
}

/// A folder counts as empty.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap_or_default()))
        .collect()
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn colmap_keeps_its_ids_models_and_exact_lenses_unless_they_are_changed() {
    let folder = tempdir().unwrap();
    let mut scene = model();
    assert_eq!(save(&scene, folder.path(), Format::ColmapText, &PLAIN).unwrap(), [""; 0]);
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(text("cameras.txt").ends_with("\n7 SIMPLE_PINHOLE 640 480 500.0 320.0 240.0\n"));
    assert!(text("images.txt").ends_with(" 7 a.jpg\n323.0 244.0 50 1.5 2.5 -1 420.0 290.0 20\n"));
    let points = text("points3D.txt");
    let words: Vec<&str> = points.lines().nth(2).unwrap().split(' ').collect();
    assert_eq!(words[..7], ["50", "0.0", "0.0", "10.0", "255", "128", "0"]);
    assert_near([words[7].parse().unwrap()], [2.5]);
    assert_eq!(words[8..], ["3", "0", "9", "0"]);

    scene.cameras[1].camera.lens.distortion = Some(Distortion::radial(0.1, 0.0));
    save(&scene, folder.path(), Format::ColmapText, &FORCE).unwrap();
    assert!(
        text("cameras.txt").contains("\n1 OPENCV 640 480 ")
            && text("cameras.txt").contains("\n7 SIMPLE_")
    );
}

#[test]
fn nothing_is_replaced_unless_asked() {
    let outputs = [
        ("m", Format::Colmap),
        ("m", Format::ColmapText),
        ("t.json", Format::Nerf),
        ("c.glb", Format::Gltf),
    ];
    for (name, format) in outputs {
        let folder = tempdir().unwrap();
        let path = folder.path().join("new/deeper").join(name);
        save(&model(), &path, if name == "m" { Format::Colmap } else { format }, &PLAIN).unwrap();
        let holder = if name == "m" { &path } else { path.parent().unwrap() };
        let (before, mut changed) = (contents(holder), model());
        changed.cameras.pop();
        let error = save(&changed, &path, format, &PLAIN).unwrap_err();
        assert!(
            matches!(error.cause, Cause::Io(error) if error.kind() == ErrorKind::AlreadyExists)
        );
        assert_eq!(contents(holder), before);
        save(&changed, &path, format, &FORCE).unwrap();
        assert_eq!((open(&path).cameras.len(), contents(holder).len()), (1, before.len()));
    }
}

#[test]
fn replacing_a_model_takes_away_all_of_the_old_one_and_nothing_else() {
    let folder = tempdir().unwrap();
    for name in ["cameras.bin", "points3d.bin", "rigs.bin", "frames.txt", "project.ini"] {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    fs::create_dir(folder.path().join("images")).unwrap();
    save(&model(), folder.path(), Format::ColmapText, &FORCE).unwrap();
    let names: Vec<String> = contents(folder.path()).into_keys().collect();
    assert_eq!(names, ["cameras.txt", "images", "images.txt", "points3D.txt", "project.ini"]);
}

#[test]
fn a_save_that_fails_leaves_everything_as_it_was() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cameras.bin"), "old").unwrap();
    fs::create_dir(folder.path().join("points3D.bin")).unwrap();
    let before = contents(folder.path());
    assert_fails(
        save(&model(), folder.path(), Format::Colmap, &FORCE),
        &["points3D.bin", "not a regular file"],
    );
    assert_fails(save(&model(), folder.path(), Format::Nerf, &FORCE), &["not a file"]);
    assert_fails(
        save(&model(), folder.path().join("cameras.bin"), Format::Colmap, &FORCE),
        &["not a folder"],
    );
    // The name of the second file, that of the points, is too long.
    let long = folder.path().join(format!("{}.json", "n".repeat(248)));
    assert_fails(save(&model(), long, Format::Nerf, &FORCE), &["_points.ply"]);
    let mut broken = model();
    broken.points[1].position.x = f64::NAN;
    assert_fails(save(&broken, folder.path().join("m"), Format::Colmap, &FORCE), &["point 1"]);
    assert_fails(
        save(&Scene::default(), folder.path().join("m"), Format::Colmap, &FORCE),
        &["no cameras"],
    );
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn what_would_change_a_picture_stops_the_save_unless_it_is_lossy() {
    type Change = fn(&mut Camera);
    let changes: [(Format, &str, Change); 5] = [
        (Format::Gltf, "lens distortion", |it| {
            it.lens.distortion = Some(Distortion::radial(0.1, 0.0))
        }),
        (Format::Gltf, "principal point", |it| it.lens.shift.x = 0.01),
        (Format::Nerf, "rational", |it| it.lens.distortion = Distortion::from_opencv(&[0.01; 8])),
        (Format::Nerf, "orthographic", |it| it.lens = it.lens.flattened(1.0)),
        (Format::Colmap, "mirrored", |it| {
            it.pose = Pose::from_axes(DVec3::ZERO, -DVec3::X, DVec3::Y, -DVec3::Z)
        }),
    ];
    for (format, what, change) in changes {
        let (folder, mut scene) = (tempdir().unwrap(), model());
        change(&mut scene.cameras[1].camera);
        let path = folder.path().join("out.json");
        assert_fails(save(&scene, &path, format, &PLAIN), &[what, "in camera 1"]);
        assert!(contents(folder.path()).is_empty());
        assert!(save(&scene, &path, format, &LOSSY).unwrap()[0].contains(what));
        assert_eq!(open(&path).cameras.len(), if what == "orthographic" { 1 } else { 2 });
    }
}

#[test]
fn animation_stops_a_save_as_still_cameras() {
    let at = |x: f64| Camera::new(Pose::default().moved_to([x, 0.0, 0.0]), Lens::default());
    let scene =
        Scene::from_keys([(0.0, at(0.0)), (1.0, at(1.0))], Viewport::new(4, 3), World::Y_UP)
            .unwrap();
    let options = SaveOptions { image_size: Some(UVec2::new(4, 3)), ..PLAIN };
    assert_fails(save(&scene, tempdir().unwrap().path(), Format::Colmap, &options), &["animation"]);
}

#[test]
fn a_name_cannot_break_out_of_its_record() {
    let mut scene = model();
    let name = "a b.jpg\n\n5 1 0 0 0 0 0 0 7 \"forged\".jpg";
    (scene.cameras[0].name, scene.cameras[0].image) = (Some(name.into()), None);
    let folder = tempdir().unwrap();
    for (file, format) in [("m", Format::Colmap), ("t.json", Format::Nerf)] {
        save(&scene, folder.path().join(file), format, &PLAIN).unwrap();
        assert_eq!(open(folder.path().join(file)).cameras[0].name.as_deref(), Some(name));
    }
    let path = folder.path().join("text");
    assert_fails(save(&scene, &path, Format::ColmapText, &PLAIN), &["in a name"]);
    save(&scene, &path, Format::ColmapText, &LOSSY).unwrap();
    assert_eq!(open(&path).cameras.len(), 2);
    scene.cameras[0].name = Some("a\0b".into());
    assert_fails(save(&scene, &path, Format::Colmap, &FORCE), &["NUL"]);
}

#[test]
fn a_size_serves_only_the_cameras_that_have_none() {
    let (folder, mut scene) = (tempdir().unwrap(), model());
    let lens = Lens::perspective(Fov::Vertical(90_f64.to_radians()), ..);
    scene.cameras.push(Camera::new(Pose::default(), lens).into());
    let error = save(&scene, folder.path(), Format::Colmap, &PLAIN).unwrap_err();
    assert!(matches!(error.cause, Cause::NoImageSize { camera: 2 }));
    let sized = SaveOptions { image_size: Some(UVec2::new(200, 100)), ..PLAIN };
    assert_eq!(save(&scene, folder.path(), Format::Colmap, &sized).unwrap(), ["clip planes"]);
    let cameras = open(folder.path()).cameras;
    assert_eq!(cameras[0].image_size, Some(UVec2::new(640, 480)));
    assert_near(pixel(&cameras[2], [1.0, 1.0, -1.0]), [150.0, 0.0]);
}

#[test]
fn a_nerf_angle_with_no_size_stays_so_or_spans_the_width_that_is_given() {
    let text = r#"{"camera_angle_x": 1, "frames": [{"transform_matrix": [[1,0,0,0],[0,1,0,0],[0,0,1,0]]}]}"#;
    let (folder, scene) = (tempdir().unwrap(), read_one("t.json", text).unwrap());
    let path = folder.path().join("t.json");
    save(&scene, &path, Format::Nerf, &PLAIN).unwrap();
    assert_near([json(&path)["camera_angle_x"].as_f64().unwrap()], [1.0]);
    assert!(json(&path).get("w").is_none());
    save(
        &scene,
        &path,
        Format::Nerf,
        &SaveOptions { image_size: Some(UVec2::new(200, 100)), ..FORCE },
    )
    .unwrap();
    assert_near(pixel(&open(&path).cameras[0], [0.5_f64.tan(), 0.0, -1.0]), [200.0, 50.0]);
}

#[test]
fn nerf_keeps_other_keys_and_its_paths_lead_to_the_same_files() {
    let folder = tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new/t.json"));
    fs::create_dir_all(old.join("masks")).unwrap();
    for (name, text) in [("transforms.json", NERF), ("a.png", ""), ("masks/a.png", "")] {
        fs::write(old.join(name), text).unwrap();
    }
    save(&open(&old), &new, Format::Nerf, &PLAIN).unwrap();
    let written = json(&new);
    assert_eq!((&written["aabb_scale"], &written["camera_model"]), (&16.into(), &"OPENCV".into()));
    assert!(written.get("fl_y").is_none(), "nerfstudio would take the file's over a frame's");
    let [first, second] = [0, 1].map(|index| &written["frames"][index]);
    assert_eq!([&first["file_path"], &first["mask_path"]], ["../old/a.png", "../old/masks/a.png"]);
    assert_eq!([&first["name"], &second["file_path"]], ["./a.png", "b.png"]);

    save(&open(&old), old.join("again.json"), Format::Nerf, &PLAIN).unwrap();
    assert_eq!(json(&old.join("again.json"))["frames"][0]["file_path"], "./a.png");
}

#[test]
fn a_path_suggests_its_format() {
    let formats = ["a.GLB", "a.gltf", "a/transforms.json", "sparse/0", "a.obj"].map(Format::of);
    assert_eq!(
        formats,
        [Some(Format::Gltf), Some(Format::Gltf), Some(Format::Nerf), Some(Format::Colmap), None]
    );
}
