use camerawork_files::{Cause, LoadOptions, load_bytes};
use serde_json::{Value, json};

use super::geometry::{instanced, skinned, sparse};
use super::materials::with_png;
use super::model::{Model, assert_fails, limited};

fn changed(mut model: Model, pointer: &str, value: Value) -> Model {
    *model.json.pointer_mut(pointer).unwrap() = value;
    model
}

#[test]
fn a_file_cut_short_anywhere_says_where() {
    let (glb, text, options) = (sparse().glb(), sparse().gltf(), LoadOptions::default());
    for length in 0..glb.len() {
        assert_fails(
            &glb[..length],
            &options,
            if length < 4 { "line 1" } else { "the file is cut short" },
        );
    }
    for length in 0..text.len() {
        assert_fails(&text.as_bytes()[..length], &options, " at line ");
    }
}

#[test]
fn a_count_that_claims_more_than_the_file_holds_is_refused_before_memory_is_spent() {
    let lies = [
        (Model::triangle(), "/accessors/0/count", "of buffer view 0, which has 36"),
        (Model::triangle(), "/bufferViews/0/byteLength", "but there are only 36"),
        (Model::triangle(), "/bufferViews/0/byteOffset", "but there are only 36"),
        (sparse(), "/accessors/0/sparse/count", "of buffer view 1, which has 1"),
        (skinned(), "/accessors/3/count", "accessor 3"),
        (instanced(), "/accessors/1/count", "differ in length"),
    ];
    for (model, pointer, cause) in lies {
        for claim in [1000, 10_000_000, u32::MAX] {
            changed(model.clone(), pointer, claim.into()).assert_fails(cause);
        }
    }
    for claim in [10_000_000, u32::MAX] {
        let empty = json!({"type": "VEC3", "componentType": 5126, "count": claim});
        changed(Model::triangle(), "/accessors/0", empty).assert_fails("has no data");

        let mut copies = instanced();
        (1..4).for_each(|accessor| copies.json["accessors"][accessor]["count"] = claim.into());
        copies.assert_fails("accessor 1");

        let packed = include_str!("meshopt.gltf")
            .replace("\"count\":54,\"mode\"", &format!("\"count\":{claim},\"mode\""));
        assert_fails(packed.as_bytes(), &LoadOptions::default(), "buffer view 2");
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused_with_its_place() {
    for bad in [f32::NAN, f32::INFINITY] {
        let model = Model::with_positions(&[0.0, 0.0, 0.0, 0.0, bad, 0.0, 0.0, 0.0, 0.0]);
        model.assert_fails("element 1 is not a finite number, at byte 12 of buffer view 0");
    }
    for bad in ["NaN", "1e999", "null"] {
        let text = format!(
            "{{\"asset\":{{\"version\":\"2.0\"}},\n\"nodes\":[{{\"scale\":[1,{bad},1]}}]}}"
        );
        assert_fails(text.as_bytes(), &LoadOptions::default(), "line 2");
    }
    let huge = json!({"mesh": 0, "scale": [1e200, 1, 1]});
    changed(Model::triangle(), "/nodes/0", huge).assert_fails("node 0: its transform is too large");
}

#[test]
fn a_reference_to_nothing_is_named() {
    let faults = [
        (Model::triangle(), "/nodes/0/mesh", "node 0: there is no mesh 9"),
        (Model::triangle(), "/meshes/0/primitives/0/attributes/POSITION", "no accessor 9"),
        (Model::triangle(), "/accessors/0/bufferView", "no buffer view 9"),
        (Model::triangle(), "/bufferViews/0/buffer", "no buffer 9"),
        (Model::camera(), "/nodes/0/camera", "no camera 9"),
        (with_png(), "/meshes/0/primitives/0/material", "no material 9"),
        (skinned(), "/skins/0/joints/1", "no node 9"),
        (skinned(), "/nodes/1/children/0", "node 1: there is no node 9"),
    ];
    for (model, pointer, cause) in faults {
        changed(model, pointer, 9.into()).assert_fails(cause);
    }
    let mut model = Model::triangle();
    model.primitive()["indices"] = model.accessor("SCALAR", 5121, &[0_u8, 1, 3]).into();
    model.assert_fails("index 3 is past its 3 vertices");
}

#[test]
fn nodes_must_form_trees() {
    let nodes = |nodes| Model::new(json!({"nodes": nodes}));
    nodes(json!([{"children": [0]}])).assert_fails("node 0 is its own ancestor");
    nodes(json!([{}, {"children": [2]}, {"children": [1, 0]}])).assert_fails("its own ancestor");
    nodes(json!([{"children": [1, 1]}, {}])).assert_fails("node 1 is a child twice");
}

#[test]
fn what_cannot_be_read_is_named() {
    changed(Model::triangle(), "/asset/version", "1.0".into()).assert_fails("version \"1.0\"");
    Model::new(json!({"extensionsRequired": ["EXT_new"]})).assert_fails("\"EXT_new\"");
    let deep = format!("{{\"materials\": {}", "[".repeat(10_000));
    assert_fails(deep.as_bytes(), &LoadOptions::default(), "recursion limit");
}

#[test]
fn each_limit_refuses_what_is_past_it() {
    let limits = [
        (limited(|it| it.file_bytes = 100), "the file's size"),
        (limited(|it| it.objects = 5), "JSON objects"),
        (limited(|it| it.instances = 1), "instances"),
        (limited(|it| it.decoded_bytes = 50), "decoded size"),
    ];
    for (options, cause) in limits {
        assert_fails(&instanced().glb(), &options, cause);
    }
    let three_deep = Model::new(json!({"nodes": [{"children": [1]}, {"children": [2]}, {}]})).glb();
    assert_fails(&three_deep, &limited(|it| it.depth = 2), "hierarchy (3) is past the limit of 2");
    load_bytes("a.glb", &three_deep, &[], &limited(|it| it.depth = 3)).unwrap();
}

#[test]
fn files_as_tools_really_write_them_read_like_clean_ones() {
    let model = with_png();
    let clean = model.gltf();
    let mut extra_chunk = model.glb();
    extra_chunk.extend(b"\x04\0\0\0NOTEnote");
    let forms = [
        format!("\u{feff}{}\r\n\r\n", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace(": 0\n", ": 0.0\n").replace(": 3,", ": 3e0,").into_bytes(),
        clean.replace("data:", "DATA:").replace('=', "").replace('/', "\\/").into_bytes(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        extra_chunk,
    ];
    for form in forms {
        let scene = load_bytes("A.GLTF", &form, &[], &LoadOptions::default()).unwrap();
        assert_eq!((scene.meshes, scene.images), (model.load().meshes, model.load().images));
    }
}

#[test]
fn progress_ends_at_one_and_a_load_can_be_cancelled() {
    let (options, file) = (LoadOptions::default(), with_png().glb());
    load_bytes("a.glb", &file, &[], &options).unwrap();
    assert_eq!(options.progress.fraction(), 1.0);
    options.progress.clone().cancel();
    let error = load_bytes("a.glb", &file, &[], &options).unwrap_err();
    assert!(matches!(error.cause, Cause::Cancelled));
}
