use std::f32::consts::FRAC_PI_2;

use camerawork::glam::{Vec2, Vec3, Vec4};
use camerawork_files::{Alpha, Filter, LoadOptions, Material, TextureWrap, load_bytes};
use image::ImageFormat;
use serde_json::{Value, json};

use super::model::{Model, data_uri, textured, two_pixels};

fn material(written: Value) -> Material {
    let mut model = Model::triangle();
    model.primitive()["material"] = model.push("materials", written).into();
    let scene = model.load();
    scene.materials[scene.meshes[0].material]
}

pub fn with_png() -> Model {
    textured(json!({"uri": data_uri(&two_pixels(ImageFormat::Png))}))
}

#[test]
fn no_material_and_an_empty_one_are_plain_white() {
    let scene = Model::triangle().load();
    assert_eq!(scene.materials[scene.meshes[0].material], Material::default());
    assert_eq!(material(json!({})), Material::default());
}

#[test]
fn colour_alpha_and_sides_are_read() {
    let read = material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 0, 0.75]},
        "alphaMode": "BLEND", "doubleSided": true, "emissiveFactor": [1, 0, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}},
    }));
    assert_eq!((read.base_color, read.emissive), (Vec4::new(0.5, 0.25, 0.0, 0.75), Vec3::X * 3.0));
    assert_eq!((read.alpha, read.double_sided, read.unlit), (Alpha::Blend, true, false));
    assert_eq!(material(json!({"alphaMode": "MASK"})).alpha, Alpha::Mask(0.5));
    assert!(material(json!({"extensions": {"KHR_materials_unlit": {}}})).unlit);
    let older = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0, 1]}});
    assert_eq!(material(json!({"extensions": older})).base_color, Vec4::W);
}

#[test]
fn images_come_from_data_uris_views_and_the_webp_extension() {
    let mut in_view = textured(json!({}));
    in_view.json["images"][0]["bufferView"] = in_view.view(&two_pixels(ImageFormat::Png)).into();
    let mut webp = textured(json!({"uri": data_uri(&two_pixels(ImageFormat::WebP))}));
    webp.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    for model in [with_png(), in_view, webp] {
        let scene = model.load();
        let image = &scene.images[scene.materials[0].base_color_texture.unwrap().image];
        assert_eq!((image.width, image.height), (2, 1));
        assert_eq!(image.rgba, [255, 0, 0, 255, 0, 0, 255, 128]);
    }
}

#[test]
fn a_sampler_and_a_texture_transform_are_applied() {
    let mut model = with_png();
    let sampler = json!({"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648});
    model.json["textures"][0]["sampler"] = model.push("samplers", sampler).into();
    let transform = json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5]});
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": transform});
    let scene = model.load();
    let sampler = scene.materials[0].base_color_texture.unwrap().sampler;
    assert_eq!((sampler.magnify, sampler.mipmap), (Filter::Nearest, None));
    assert_eq!(sampler.wrap, [TextureWrap::Clamp, TextureWrap::Mirror]);
    // It shows the picture's lower left quarter, with u running up it.
    assert!(scene.meshes[0].uvs[1].distance(Vec2::new(0.0, 0.5)) < 1e-6);
    assert!(scene.meshes[0].uvs[2].distance(Vec2::new(0.5, 1.0)) < 1e-6);
}

#[test]
fn a_fault_in_the_shading_is_a_warning() {
    let faults = [
        (json!({"uri": "gone.png"}), "image 0: \"gone.png\""),
        (json!({"uri": data_uri(b"not a picture")}), "image 0: it cannot be decoded"),
        (json!({"uri": data_uri(&two_pixels(ImageFormat::Png)[..50])}), "cannot be decoded"),
        (json!({"uri": 5}), "image 0: invalid type"),
    ];
    for (image, warning) in faults {
        let scene = textured(image).load_with_warning(warning);
        assert_eq!((scene.triangles(), scene.materials[0].base_color_texture), (1, None));
    }
    let mut model = with_png();
    model.json["materials"][0]["doubleSided"] = "yes".into();
    model.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "ambient"}]}});
    model.primitive()["attributes"]["NORMAL"] = model.floats("VEC3", &[f32::NAN; 9]).into();
    for warning in ["material 0", "light 0", "not finite"] {
        assert_eq!(model.load_with_warning(warning).meshes[0].normals, [Vec3::ZERO; 3]);
    }
}

#[test]
fn an_image_past_the_limit_or_skipped_is_not_decoded() {
    let load = |options| load_bytes("a.glb", &with_png().glb(), &[], &options).unwrap();
    let limited = load(super::model::limited(|it| it.image_side = 1));
    assert!(limited.images.is_empty() && limited.warnings[0].contains("longer side"));
    let skipped = load(LoadOptions { skip_images: true, ..LoadOptions::default() });
    assert!(skipped.images.is_empty() && skipped.warnings.is_empty());
}
