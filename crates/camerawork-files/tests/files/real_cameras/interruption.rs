//! Files that are replaced while they are read, and saves that never finish.

use std::fs;
use std::path::Path;

use camerawork_files::{Existing, Format, LoadOptions, SaveOptions, Scene, load, save};
use tempfile::tempdir;

use super::samples::*;

fn replace(scene: &Scene, path: &Path, format: Format) {
    save(scene, path, format, &SaveOptions { existing: Existing::Replace, ..Default::default() })
        .unwrap();
}

#[test]
fn what_a_stopped_save_leaves_says_where_the_old_files_are() {
    let project = tempdir().unwrap();
    let (model, scene) = (project.path().join("sparse/0"), read(&binary_model()).unwrap());
    let aside = model.join("camerawork-replaced-x");
    for folder in [&model, &aside] {
        replace(&scene, folder, Format::Colmap);
    }
    fs::remove_file(model.join("cameras.bin")).unwrap();
    for path in [project.path(), &model, &model.join("images.bin")] {
        let advice = format!("the old files are in {}", aside.display());
        assert_fails(load(path, &LoadOptions::default()), &[&advice]);
    }
    replace(&scene, &model, Format::Colmap);
    assert_eq!(load(&aside, &LoadOptions::default()).unwrap().cameras.len(), 2);
}

#[test]
fn a_file_that_is_cut_and_rewritten_while_it_loads_is_an_error_or_a_scene() {
    let (folder, scene) = (tempdir().unwrap(), read(&binary_model()).unwrap());
    let outputs = [
        ("binary", "binary/images.bin", Format::Colmap),
        ("text", "text/images.txt", Format::ColmapText),
        ("t.json", "t_points.ply", Format::Nerf),
        ("a.glb", "a.glb", Format::Gltf),
    ];
    for (name, changing, format) in outputs {
        let [path, changing] = [name, changing].map(|name| folder.path().join(name));
        replace(&scene, &path, format);
        let whole = fs::read(&changing).unwrap();
        std::thread::scope(|scope| {
            let lengths = (0..=whole.len()).rev().step_by(whole.len() / 40);
            let writer = scope.spawn(|| {
                for length in lengths {
                    fs::write(&changing, &whole[..length]).unwrap();
                    fs::write(&changing, &whole).unwrap();
                }
            });
            while !writer.is_finished() {
                match load(&path, &LoadOptions::default()) {
                    Ok(loaded) => assert_eq!(loaded.cameras.len(), 2),
                    Err(error) => assert!(!error.to_string().contains("whole buffer"), "{error}"),
                }
            }
        });
        assert_eq!(load(&path, &LoadOptions::default()).unwrap().cameras.len(), 2);
    }
}
