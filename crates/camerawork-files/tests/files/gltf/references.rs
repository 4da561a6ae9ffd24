//! The files that a model refers to.

use std::fs;
use std::path::Path;

use camerawork_files::{LoadOptions, Scene, load, load_bytes};
use serde_json::json;

use super::model::Model;

fn referring_to(uri: &str) -> Vec<u8> {
    let mut json = Model::triangle().json;
    json["buffers"] = json!([{"byteLength": 36, "uri": uri}]);
    json.to_string().into_bytes()
}

/// Loads `level/model.gltf` from a folder that also has each of `files`, holding the triangle.
fn load_among(files: &[&str], uri: impl FnOnce(&Path) -> String) -> Result<Scene, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("level/parts")).unwrap();
    for file in files {
        fs::write(folder.path().join(file), Model::triangle().buffer).unwrap();
    }
    let model = folder.path().join("level/model.gltf");
    fs::write(&model, referring_to(&uri(folder.path()))).unwrap();
    load(model, &LoadOptions::default()).map_err(|error| error.to_string())
}

#[test]
fn relative_paths_are_found_however_they_are_spelled() {
    for uri in ["parts/a b.bin", "./parts/a%20b.bin", "parts\\a b.bin", "../shared.bin"] {
        let scene = load_among(&["level/parts/a b.bin", "shared.bin"], |_| uri.into()).unwrap();
        assert_eq!(scene.meshes, Model::triangle().load().meshes, "{uri}");
    }
}

#[test]
fn anything_else_is_refused() {
    for prefix in ["", "file://"] {
        let absolute = |folder: &Path| format!("{prefix}{}/level/a.bin", folder.display());
        let error = load_among(&["level/a.bin"], absolute).unwrap_err();
        assert!(error.contains("only to data URIs and relative paths"), "{error}");
    }
    let faults = [
        ("parts", "not a regular file"),
        ("../notes.txt", "outside its folder"),
        ("gone.bin", "\"gone.bin\""),
    ];
    for (uri, cause) in faults {
        let error = load_among(&["notes.txt"], |_| uri.into()).unwrap_err();
        assert!(error.contains("model.gltf: ") && error.contains(cause), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let link = |folder: &Path| {
        std::os::unix::fs::symlink("../notes.txt", folder.join("level/a.bin")).unwrap();
        "a.bin".into()
    };
    assert!(load_among(&["notes.txt"], link).unwrap_err().contains("outside its folder"));
}

#[test]
fn files_in_memory_are_found_by_path_or_by_name() {
    let (model, buffer) = (referring_to("parts/a.bin"), Model::triangle().buffer);
    let with = |name| load_bytes("a.gltf", &model, &[(name, &buffer)], &LoadOptions::default());
    assert_eq!(with("parts/a.bin").unwrap().triangles(), 1);
    assert_eq!(with("a.bin").unwrap().triangles(), 1);
    assert!(with("b.bin").unwrap_err().to_string().contains("not given"));
}

#[test]
fn a_large_file_read_piece_by_piece_is_the_same_as_in_memory() {
    let positions: Vec<f32> = (0..30_000).map(|number| number as f32).collect();
    let mut model = Model::with_positions(&positions);
    let scattered = model.accessor("SCALAR", 5123, &[9000_u16, 7, 300]);
    let picked = json!({"attributes": {"POSITION": 0}, "indices": scattered});
    model.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(picked);
    let file = tempfile::NamedTempFile::with_suffix(".glb").unwrap();
    fs::write(&file, model.glb()).unwrap();
    assert_eq!(load(&file, &LoadOptions::default()).unwrap().meshes, model.load().meshes);
}
