//! Every way to cut a file short, and seeded random damage.

use camerawork::{Clip, Viewport};
use camerawork_files::Scene;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::nerf::with_cloud;
use super::samples::*;

fn samples() -> Vec<Files> {
    vec![
        binary_model(),
        text_model([CAMERAS, IMAGES, POINTS]),
        vec![("t.json", NERF.into())],
        vec![("c.yml", OPENCV.into())],
        with_cloud("ascii", "2", b"1 2 3 4 5\n6 7 8 9 10\n"),
        with_cloud("binary_little_endian", "2", &[1; 30]),
    ]
}

/// What `Scene` promises of any file that loads.
fn assert_sound(scene: &Scene) {
    for camera in &scene.cameras {
        camera.camera.view(Viewport::new(640, 480), Clip::WGPU).unwrap();
        for observation in &camera.observations {
            assert!(observation.pixel.is_finite());
            assert!(observation.point.is_none_or(|point| (point as usize) < scene.points.len()));
        }
    }
    assert!(scene.points.iter().all(|point| point.position.is_finite()));
    assert!(scene.world.up().is_normalized());
    assert!(scene.reprojection().is_none_or(|it| it.mean_error >= 0.0));
}

#[test]
fn a_file_cut_anywhere_is_an_error_with_a_place_unless_what_is_left_is_a_whole_file() {
    for whole in samples() {
        for (file, (name, bytes)) in whole.iter().enumerate() {
            for length in 0..bytes.len() {
                let mut files = whole.clone();
                files[file].1.truncate(length);
                match read(&files) {
                    Err(error) => {
                        let message = error.to_string();
                        let has_place = message.contains("line ") || message.contains("offset ");
                        assert!(has_place, "{name} cut to {length}: {message}");
                    }
                    // Text cannot tell a last number that has lost digits from a shorter one.
                    Ok(scene) => assert!(
                        !name.ends_with("bin") && bytes.len() - length <= 3
                            || !scene.warnings.is_empty(),
                        "{name} cut to {length} reads"
                    ),
                }
            }
        }
    }
}

#[test]
fn a_camera_too_far_out_never_passes_for_one_at_the_origin() {
    let images = IMAGES.replace("-10 0 10 7", "-1e30 0 10 7");
    assert_fails(read(&text_model([CAMERAS, &images, POINTS])), &["line 4: position"]);
    let nerf = NERF.replace("[0.2, 0, 0, 4]", "[0.2, 0, 0, 4e30]");
    assert_fails(read_one("t.json", &nerf), &["frame 1: line 7: position x (4e30)"]);
}

#[test]
fn text_in_an_old_encoding_is_refused_unless_only_its_numbers_count() {
    let latin = |text: String| text.chars().map(|letter| letter as u8).collect();
    let nerf = latin(NERF.replace("b.png", "é.png"));
    assert_fails(read(&vec![("t.json", nerf)]), &["line 7: this is not UTF-8"]);
    let dated = read(&vec![("c.yml", latin(format!("{OPENCV}date: 3 février")))]).unwrap();
    assert_eq!(dated.cameras, read_one("c.yml", OPENCV).unwrap().cameras);
    assert!(dated.warnings[0].starts_with("line 16: this is not UTF-8"), "{:?}", dated.warnings);
}

fn hostile_bytes() -> impl Strategy<Value = Vec<u8>> {
    let words = [
        "nan",
        "-inf",
        "1e308",
        "1e-320",
        "-1",
        "0",
        "-0",
        "4294967296",
        "18446744073709551615",
        "\n",
        "\0",
        ",",
        "#",
        "[",
        "{",
        "\"",
        "*a",
        "é",
        "null",
        " ",
        "",
    ];
    let numbers = [0.0, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN_POSITIVE, -1.0, 1e150];
    prop_oneof![
        3 => select(words.to_vec()).prop_map(Vec::from),
        1 => select(numbers.to_vec()).prop_map(|number| number.to_le_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..5),
    ]
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_damaged_file_gives_an_error_or_a_sound_scene(
        mut files in select(samples()),
        edits in prop::collection::vec((any::<[Index; 2]>(), 0..4_usize, hostile_bytes()), 1..4),
    ) {
        for ([file, at], removed, added) in edits {
            let (name, bytes) = file.get_mut(&mut files);
            let start = at.index(bytes.len());
            // In binary, keeping the length lets the damage get past the counts.
            let removed = if name.ends_with("bin") { added.len() } else { removed };
            bytes.splice(start..bytes.len().min(start + removed), added);
        }
        match read(&files) {
            Ok(scene) => assert_sound(&scene),
            Err(error) => prop_assert!(error.to_string().len() < 600, "{error}"),
        }
    }
}
