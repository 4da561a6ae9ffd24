//! Damages files at random. Each must give an error, or a scene that keeps all its promises.

use base64::Engine;
use camerawork::{Frame, Rig, Viewport};
use camerawork_files::{LoadOptions, Scene, load_bytes};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::model::Model;
use super::{animation, geometry, materials};

fn models() -> Vec<Model> {
    let unpacked = [include_str!("draco.gltf"), include_str!("meshopt.gltf")].map(|text| {
        let mut json: Value = serde_json::from_str(text).unwrap();
        let uri = json["buffers"][0]["uri"].take();
        let data = uri.as_str().unwrap().split_once(',').unwrap().1;
        Model { json, buffer: base64::prelude::BASE64_STANDARD.decode(data).unwrap() }
    });
    let built = [
        animation::crane,
        geometry::sparse,
        geometry::skinned,
        geometry::instanced,
        materials::with_png,
    ];
    built.into_iter().map(|build| build()).chain(unpacked).collect()
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
}

fn odd_value() -> impl Strategy<Value = Value> {
    let odd = json!([
        0,
        1,
        2,
        3,
        4,
        5,
        16,
        255,
        5120,
        5121,
        5123,
        5125,
        5126,
        1_000_000,
        u32::MAX,
        -1,
        1e-40,
        3e38,
        1e300,
        null,
        "SCALAR",
        "VEC4",
        "MAT4",
        "CUBICSPLINE",
        "scale",
        "INDICES",
        "QUATERNION",
    ]);
    prop::sample::select(odd.as_array().unwrap().clone())
}

fn check(mut scene: Scene) {
    for mesh in &scene.meshes {
        let count = mesh.positions.len();
        assert!(mesh.indices.iter().all(|&index| (index as usize) < count));
        assert!(mesh.positions.iter().chain(&mesh.normals).all(|vector| vector.is_finite()));
        assert!(
            [mesh.normals.len(), mesh.uvs.len()].iter().all(|length| [0, count].contains(length))
        );
        let texture = scene.materials[mesh.material].base_color_texture;
        assert!(texture.is_none_or(|texture| texture.image < scene.images.len()));
    }
    assert!(scene.bounds.is_none_or(|bounds| bounds.min.is_finite() && bounds.max.is_finite()));
    for time in [None, Some(0.7)] {
        scene.set_time(time);
        assert!(scene.instances.iter().all(|instance| instance.world_from_mesh.is_finite()));
        assert!(scene.cameras.iter().all(|listed| listed.camera.pose.is_usable()));
    }
    if let Some(mut rig) = scene.camera_rig(0) {
        assert!(rig.update(&Frame::new(0.7, Viewport::new(4, 3))).pose.is_usable());
    }
}

proptest! {
    // `PROPTEST_CASES` makes it a longer search.
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_file_never_panics_or_takes_much_memory(
        values in prop::collection::vec((any::<Index>(), odd_value()), 0..3),
        bytes in prop::collection::vec((any::<Index>(), any::<u8>()), 0..4),
    ) {
        for mut model in models() {
            let mut found = Vec::new();
            leaves(&mut model.json, &mut found);
            values.iter().for_each(|(at, value)| **at.get_mut(&mut found) = value.clone());
            bytes.iter().for_each(|(at, byte)| *at.get_mut(&mut model.buffer) = *byte);
            let file = model.glb();
            let load = || load_bytes("a.glb", &file, &[], &LoadOptions::default()).into_iter().for_each(check);
            let most = allocation_counter::measure(load).bytes_max;
            prop_assert!(most < 64 << 20, "{most} bytes for {}", model.json);
        }
    }
}
