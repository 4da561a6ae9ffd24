use std::f32::consts::FRAC_1_SQRT_2;

use camerawork::DAabb;
use camerawork::glam::{DQuat, DVec3, Mat4, Vec3, Vec4};
use camerawork_files::{LoadOptions, Scene, Topology, load_bytes};
use proptest::prelude::*;
use serde_json::json;

use super::model::{Model, TRIANGLE, assert_near};

/// Each corner of each instance, in the world.
fn corners(scene: &Scene) -> Vec<DVec3> {
    let placed = scene.instances.iter().flat_map(|instance| {
        let mesh = &scene.meshes[instance.mesh];
        let corners = mesh.indices.iter().map(|&index| mesh.positions[index as usize]);
        corners.map(|corner| instance.world_from_mesh.transform_point3(corner.into()))
    });
    placed.collect()
}

#[test]
fn text_and_binary_files_give_the_same_scene() {
    let model = Model::triangle();
    let text = load_bytes("a.gltf", model.gltf().as_bytes(), &[], &LoadOptions::default()).unwrap();
    assert_eq!(corners(&text), [DVec3::ZERO, DVec3::X, DVec3::Y]);
    assert_eq!(text.meshes, model.load().meshes);
    assert_eq!((text.triangles(), text.warnings.len()), (1, 0));
}

#[test]
fn a_child_is_scaled_then_turned_then_moved_by_its_parents() {
    let mut model = Model::triangle();
    model.json["nodes"] = json!([
        {"mesh": 0, "name": "leaf", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]},
        {"children": [0], "scale": [2, 1, 1], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], "translation": [0, 0, 5]},
    ]);
    let scene = model.load();
    assert_near(corners(&scene)[1], [0.0, 4.0, 5.0]);
    assert_eq!(scene.instances[0].name.as_deref(), Some("leaf"));
}

#[test]
fn a_model_far_from_the_origin_keeps_its_millimetres() {
    let mut model = Model::triangle();
    model.json["nodes"][0]["translation"] = json!([6_378_137.001, 0, 0]);
    assert_near(corners(&model.load())[1], [6_378_138.001, 0.0, 0.0]);
}

#[test]
fn only_the_visible_nodes_of_the_default_scene_are_drawn_and_they_share_a_mesh() {
    let mut model = Model::triangle();
    model.json["nodes"] = json!([
        {"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0}, {"mesh": 0},
        {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}},
    ]);
    model.json["scenes"] = json!([{}, {"nodes": [1, 2, 4]}]);
    assert!(model.load().bounds.is_none());
    model.json["scene"] = 1.into();
    let scene = model.load();
    let signs = scene.instances.iter().map(|it| it.world_from_mesh.matrix3.determinant());
    assert_eq!((signs.collect::<Vec<_>>(), scene.meshes.len()), (vec![-1.0, 1.0], 1));
}

#[test]
fn a_very_deep_hierarchy_loads() {
    let mut model = Model::triangle();
    for child in 0..50_000 {
        model.push("nodes", json!({"children": [child], "translation": [1, 0, 0]}));
    }
    assert_near(corners(&model.load())[0], [50_000.0, 0.0, 0.0]);
}

#[test]
fn every_mode_becomes_a_plain_list_with_the_same_winding() {
    let expected: [(Topology, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ];
    for (mode, expected) in expected.into_iter().enumerate() {
        let mut model = Model::with_positions(&[0.0; 12]);
        model.primitive()["mode"] = mode.into();
        let mesh = &model.load().meshes[0];
        assert_eq!((mesh.topology, &mesh.indices[..]), expected, "mode {mode}");
    }
}

#[test]
fn a_primitive_keeps_only_its_own_part_of_a_shared_accessor() {
    let positions: Vec<f32> = (0..100).flat_map(|x| [x as f32, 0.0, 0.0]).collect();
    for used in [[50_u8, 52, 51], [90, 3, 40]] {
        let mut model = Model::with_positions(&positions);
        let of_each_size = [
            model.accessor("SCALAR", 5121, &used),
            model.accessor("SCALAR", 5123, &used.map(u16::from)),
            model.accessor("SCALAR", 5125, &used.map(u32::from)),
        ];
        for indices in of_each_size {
            model.primitive()["indices"] = indices.into();
            let scene = model.load();
            assert_eq!(corners(&scene), used.map(|x| DVec3::X * f64::from(x)));
            assert_eq!(scene.meshes[0].positions.len(), 3);
        }
    }
}

#[test]
fn interleaved_quantised_attributes_are_unpacked() {
    let mut model = Model::triangle();
    let rows: [[i16; 6]; 3] = [[-7, 0, 0, -32768, 0, 0], [0, 9, 0, 0, 32767, 0], [0; 6]];
    let view = model.view(bytemuck::cast_slice(&rows));
    model.json["bufferViews"][view]["byteStride"] = 12.into();
    let shorts = json!({"bufferView": view, "type": "VEC3", "componentType": 5122, "count": 3});
    let (position, normal) =
        (model.push("accessors", shorts.clone()), model.push("accessors", shorts));
    let color = model.accessor("VEC3", 5121, &[255_u8, 51, 0, 0, 0, 0, 0, 0, 0]);
    model.json["accessors"][normal]["byteOffset"] = 6.into();
    for accessor in [normal, color] {
        model.json["accessors"][accessor]["normalized"] = true.into();
    }
    model.primitive()["attributes"] =
        json!({"POSITION": position, "NORMAL": normal, "COLOR_0": color});
    let mesh = &model.load().meshes[0];
    assert_eq!(mesh.positions[..2], [Vec3::X * -7.0, Vec3::Y * 9.0]);
    assert_eq!(mesh.normals[..2], [Vec3::NEG_X, Vec3::Y]);
    assert_eq!(mesh.colors[0], Vec4::new(1.0, 0.2, 0.0, 1.0));
}

pub fn sparse() -> Model {
    let mut model = Model::triangle();
    let (indices, values) =
        (model.view(&[2]), model.view(bytemuck::cast_slice(&[4_f32, 5.0, 6.0])));
    model.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": indices, "componentType": 5121},
        "values": {"bufferView": values},
    });
    model
}

#[test]
fn sparse_values_replace_those_of_a_view_or_zeros() {
    let (mut model, changed) = (sparse(), DVec3::new(4.0, 5.0, 6.0));
    assert_eq!(corners(&model.load()), [DVec3::ZERO, DVec3::X, changed]);
    model.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(corners(&model.load()), [DVec3::ZERO, DVec3::ZERO, changed]);
}

#[test]
fn draco_and_meshopt_give_the_grid_that_was_packed() {
    for file in [include_str!("draco.gltf"), include_str!("meshopt.gltf")] {
        let scene = load_bytes("a.gltf", file.as_bytes(), &[], &LoadOptions::default()).unwrap();
        let corners = corners(&scene);
        assert!(corners.iter().all(|at| (at.y - at.x * at.z / 4.0).abs() < 1e-3));
        let faces = corners.as_chunks().0.iter();
        let area_from_above: f64 = faces.map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
        assert!((area_from_above - 9.0).abs() < 1e-3 && scene.triangles() == 18);
        let normals = &scene.meshes[0].normals;
        assert!(normals.len() == 16 && normals.iter().all(|it| it.distance(Vec3::Y) < 0.01));
    }
}

pub fn instanced() -> Model {
    let mut model = Model::triangle();
    let attributes = json!({
        "TRANSLATION": model.floats("VEC3", &[0.0, 0.0, 1.0, 0.0, 0.0, 2.0]),
        "ROTATION": model.floats("VEC4", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]),
        "SCALE": model.floats("VEC3", &[1.0, 1.0, 1.0, 3.0, 3.0, 3.0]),
    });
    model.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    model
}

#[test]
fn copies_are_placed_within_their_node() {
    let mut model = instanced();
    model.json["nodes"][0]["scale"] = json!([1, 1, 10]);
    let corners = corners(&model.load());
    assert_near(corners[1], [1.0, 0.0, 10.0]);
    assert_near(corners[4], [-3.0, 0.0, 20.0]);
}

pub fn skinned() -> Model {
    let mut model = Model::triangle();
    let joints = model.accessor("VEC4", 5121, &[0_u8, 1, 0, 0].repeat(3));
    let weights = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]];
    let weights = model.floats("VEC4", weights.as_flattened());
    let bound = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Z)].map(|it| it.to_cols_array());
    let bound = model.floats("MAT4", bound.as_flattened());
    model.primitive()["attributes"] =
        json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    model.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": bound}]);
    model.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "translation": [100, 0, 0]},
        {"children": [2], "translation": [0, 10, 0]},
        {"translation": [0, 0, 5]},
    ]);
    model
}

#[test]
fn a_skin_stands_where_its_joints_are_whatever_its_own_node_says() {
    let corners = corners(&skinned().load());
    assert_near(corners[0], [0.0, 10.0, 0.0]);
    assert_near(corners[1], [1.0, 10.0, 4.0]);
    assert_near(corners[2], [0.0, 11.0, 2.0]);
}

#[test]
fn morph_weights_come_from_the_node_or_else_the_mesh() {
    let mut model = Model::triangle();
    let lifted = model.floats("VEC3", &[0.0, 0.0, 4.0].repeat(3));
    model.primitive()["targets"] = json!([{"POSITION": lifted}]);
    model.json["meshes"][0]["weights"] = json!([0.25]);
    model.push("nodes", json!({"mesh": 0, "weights": [1]}));
    let corners = corners(&model.load());
    assert_eq!([corners[0].z, corners[3].z], [1.0, 4.0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn bounds_are_those_of_every_vertex(nodes in prop::collection::vec(prop::array::uniform9(-3.0..3.0_f64), 1..20)) {
        let mut model = Model::with_positions(&TRIANGLE.map(|number| number * 2.0 - 0.5));
        let nodes = nodes.iter().map(|numbers| {
            let rotation = DQuat::from_scaled_axis(DVec3::from_slice(&numbers[6..]));
            json!({"mesh": 0, "translation": numbers[..3], "scale": numbers[3..6], "rotation": rotation})
        });
        model.json["nodes"] = nodes.collect();
        let scene = model.load();
        let (found, expected) = (scene.bounds.unwrap(), DAabb::around(corners(&scene)).unwrap());
        assert_near(found.min, expected.min.into());
        assert_near(found.max, expected.max.into());
    }
}
