use std::fs;

use camerawork::glam::{DQuat, DVec3};
use camerawork_files::{Cause, LoadOptions, Scene, load};

use super::samples::*;

fn assert_is_the_sample(scene: &Scene) {
    let names: Vec<_> = scene.cameras.iter().map(|camera| camera.name.as_deref()).collect();
    assert_eq!(names, [Some("sub/b.jpg"), Some("a.jpg")], "by image id");
    let pose = scene.cameras[0].camera.pose;
    assert_near(pose.position, [10.0, 0.0, 10.0]);
    assert_near(pose.forward(), [-1.0, 0.0, 0.0]);
    assert_near(pose.up(), [0.0, -1.0, 0.0]);
    assert_near(pixel(&scene.cameras[1], [2.0, 1.0, 10.0]), [420.0, 290.0]);
    assert_eq!((scene.points[0].id, scene.points[0].color), (50, [255, 128, 0]));
    let points: Vec<_> = scene.cameras[1].observations.iter().map(|it| it.point).collect();
    assert_eq!(points, [Some(0), None, Some(1)]);
    let reprojection = scene.reprojection().unwrap();
    assert_near([reprojection.mean_error], [5.0 / 3.0]);
    assert_eq!((reprojection.observations, reprojection.out_of_view), (3, 0));
    assert_eq!(scene.warnings, [""; 0]);
}

#[test]
fn text_and_binary_give_the_same_worked_values() {
    assert_is_the_sample(&read(&text_model([CAMERAS, IMAGES, POINTS])).unwrap());
    assert_is_the_sample(&read(&binary_model()).unwrap());
}

#[test]
fn text_as_people_save_it_reads_like_clean_text() {
    let changes: [fn(&str) -> Vec<u8>; 8] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', " \n\n  ").into(),
        |text| text.replace(' ', ", ").into(),
        |text| text.replace(' ', "\t ").into(),
        |text| text.trim_end().replace("SIMPLE_PINHOLE 640", "simple_pinhole 640.0").into(),
        |text| text.replace('\n', "\n# a remark\n").into(),
    ];
    for change in changes {
        let mut files = text_model([CAMERAS, IMAGES, POINTS]);
        files.iter_mut().for_each(|(_, bytes)| *bytes = change(str::from_utf8(bytes).unwrap()));
        assert_is_the_sample(&read(&files).unwrap());
    }
}

#[test]
fn each_model_projects_by_its_own_formula() {
    let (one, two) = ([500.0, 500.0, 310.0, 250.0], [500.0, 400.0, 310.0, 250.0]);
    let terms = [0.1, -0.05, 0.01, -0.02, 0.03, 0.04, -0.01, 0.02];
    let models = [
        ("SIMPLE_PINHOLE", one, 0),
        ("PINHOLE", two, 0),
        ("SIMPLE_RADIAL", one, 1),
        ("RADIAL", one, 2),
        ("OPENCV", two, 4),
        ("FULL_OPENCV", two, 8),
        ("SIMPLE_FISHEYE", one, 0),
        ("FISHEYE", two, 0),
        ("SIMPLE_RADIAL_FISHEYE", one, 1),
        ("RADIAL_FISHEYE", one, 2),
        ("OPENCV_FISHEYE", two, 4),
    ];
    for (name, pinhole, count) in models {
        let numbers = pinhole[usize::from(pinhole == one)..].iter().chain(&terms[..count]);
        let line =
            numbers.fold(format!("7 {name} 640 480"), |line, number| format!("{line} {number}"));
        let scene = read(&text_model([&line, IMAGES, POINTS])).unwrap();
        let formula = if name.contains("FISHEYE") { fisheye } else { radial };
        let wanted = formula([0.4, -0.3], pinhole, &terms[..count]);
        assert_near(pixel(&scene.cameras[1], [0.8, -0.6, 2.0]), wanted);
    }
}

#[test]
fn a_model_that_is_lacked_is_named() {
    let text = text_model(["\n7 FOV 640 480 500 500 320 240 0.9", IMAGES, POINTS]);
    assert_fails(read(&text), &["cameras.txt: line 2", "\"FOV\""]);
    let mut binary = binary_model();
    binary[0].1[12] = 10;
    assert_fails(read(&binary), &["cameras.bin: offset 12", "THIN_PRISM_FISHEYE"]);
}

#[test]
fn images_without_keypoints_need_no_empty_line_and_names_may_have_spaces() {
    for gap in ["\n", "\n\n"] {
        let lines =
            ["1 1 0 0 0 0 0 0 7 17", "2 1 0 0 0 0 0 0 7 my first photo.jpg", "3 1 0 0 0 0 0 0 7 5"];
        let scene = read(&text_model([CAMERAS, &lines.join(gap), ""])).unwrap();
        let names: Vec<_> = scene.cameras.iter().flat_map(|camera| &camera.image).collect();
        assert_eq!(names, ["17", "my first photo.jpg", "5"]);
        assert_eq!(scene.reprojection(), None);
    }
}

#[test]
fn a_model_with_its_keypoints_stripped_or_no_file_of_points_still_reads() {
    let stripped = "9 1 0 0 0 0 0 0 7 a.jpg\n\n3 1 0 0 0 0 0 0 7 b.jpg\n\n";
    assert_eq!(read(&text_model([CAMERAS, stripped, POINTS])).unwrap().points.len(), 2);
    let scene = read(&text_model([CAMERAS, IMAGES, POINTS])[..2].to_vec()).unwrap();
    assert!(scene.warnings[0].contains("points3D.txt"));
    assert_fails(
        read(&text_model([CAMERAS, IMAGES, POINTS])[..1].to_vec()),
        &["images.txt", "missing"],
    );
}

#[test]
fn faults_in_text_are_given_with_their_file_and_line() {
    let faults = [
        (0, " 500 ", " nan ", "cameras.txt: line 2: parameter 1 of SIMPLE_PINHOLE's 3 is \"nan\""),
        (0, " 500 ", " -500 ", "cameras.txt: line 2: the focal length (-500.0)"),
        (0, " 500 ", " 500,5 ", "cameras.txt: line 2: parameter 1"),
        (0, " 640 ", " 0 ", "cameras.txt: line 2: the image size (0x480)"),
        (0, " 240\n", " 240 0.1\n", "cameras.txt: line 2: \"0.1\" follows"),
        (0, ": 1\n", ": 99999999999\n", "line 1 claims 99999999999"),
        (0, "\n", "\r", "bare CR"),
        (1, "9 1 0", "9 0 0", "images.txt: line 2: the quaternion"),
        (1, "9 1 0", "9 1e300 0", "the quaternion (1e300, 0.0, 0.0, 0.0)"),
        (1, "-10 0", "1e999 0", "images.txt: line 4: TX is \"1e999\""),
        (1, "-10 0", "1e308 1e308", "images.txt: line 4: position y"),
        (1, "7 a.jpg", "8 a.jpg", "images.txt: line 2: there is no camera with the id 8"),
        (1, "\n3 0.7", "\n9 0.7", "images.txt: line 4: there are two images"),
        (1, "290 20", "290 21", "images.txt: line 3: a keypoint shows point 21"),
        (1, "1.5 2.5", "1.5 inf", "images.txt: line 3: a keypoint's Y"),
        (2, "255", "256", "points3D.txt: line 2: R is \"256\""),
        (2, "\n20 ", "\n50 ", "points3D.txt: line 3: there are two points"),
        (
            2,
            "9 2\n",
            "9 3\n",
            "lacks keypoint 3 of image 9, which the points' file needs at line 3",
        ),
    ];
    for (file, from, to, message) in faults {
        let mut texts = [CAMERAS, IMAGES, POINTS].map(String::from);
        texts[file] = texts[file].replace(from, to);
        assert_fails(read(&text_model(texts.each_ref().map(String::as_str))), &[message]);
    }
}

#[test]
fn faults_in_binary_are_given_with_their_offset() {
    let (huge, nan) = ((1_u64 << 60).to_le_bytes(), f64::NAN.to_le_bytes());
    let faults = [
        (0, 0, huge, "cameras.bin: offset 0: it claims 1152921504606846976 cameras"),
        (1, 0, huge, "images.bin: offset 0: it claims"),
        (1, 78, huge, "images.bin: offset 78: it claims 1152921504606846976 keypoints"),
        (2, 0, u64::MAX.to_le_bytes(), "points3D.bin: offset 0: it claims"),
        (2, 51, huge, "points3D.bin: offset 51: it claims"),
        (2, 0, 1_u64.to_le_bytes(), "points3D.bin: offset 75: 59 bytes follow"),
        (2, 24, nan, "points3D.bin: offset 24: Y is NaN"),
        (1, 12, nan, "images.bin: offset 12: QW is NaN"),
    ];
    for (file, offset, bytes, message) in faults {
        let mut files = binary_model();
        files[file].1[offset..offset + 8].copy_from_slice(&bytes);
        assert_fails(read(&files), &[message]);
    }
}

#[test]
fn ids_may_be_as_large_as_their_types() {
    let grow = |text: &str| {
        text.replace("50 ", "18446744073709551614 ").replace(" 50\n", " 18446744073709551614\n")
    };
    let images = grow(IMAGES).replace("\n9 ", "\n4000000000 ");
    let points = grow(POINTS).replace(" 9 ", " 4000000000 ");
    let scene = read(&text_model([CAMERAS, &images, &points])).unwrap();
    assert_eq!(scene.reprojection().unwrap().observations, 3);
}

#[test]
fn a_point_behind_its_camera_is_counted_apart() {
    let scene = read(&text_model([CAMERAS, IMAGES, &POINTS.replace("2 1 10", "2 1 -10")])).unwrap();
    let reprojection = scene.reprojection().unwrap();
    assert_eq!((reprojection.observations, reprojection.out_of_view), (2, 1));
    assert_near([reprojection.mean_error], [2.5]);
}

#[test]
fn a_project_folder_a_model_folder_or_any_file_opens_it_and_photographs_are_found() {
    let project = tempfile::tempdir().unwrap();
    let model = project.path().join("sparse/0");
    fs::create_dir_all(&model).unwrap();
    fs::create_dir(project.path().join("images")).unwrap();
    fs::write(project.path().join("images/a.jpg"), "").unwrap();
    assert_fails(load(&model, &LoadOptions::default()), &["no COLMAP model"]);
    for (name, bytes) in binary_model() {
        fs::write(model.join(name.to_lowercase()), bytes).unwrap();
    }
    fs::write(model.join("cameras.txt"), "binary comes first").unwrap();
    for path in [project.path(), &model, &model.join("images.bin")] {
        let scene = load(path, &LoadOptions::default()).unwrap();
        assert_is_the_sample(&scene);
        assert_eq!(scene.find_photograph(&scene.cameras[0]), None);
        assert!(scene.find_photograph(&scene.cameras[1]).unwrap().ends_with("images/a.jpg"));
    }

    let [mut small_files, mut small_scenes] = [(); 2].map(|()| LoadOptions::default());
    small_files.limits.file_bytes = 100;
    small_scenes.limits.decoded_bytes = 300;
    for options in [small_files, small_scenes] {
        let error = load(&model, &options).unwrap_err();
        assert!(matches!(error.cause, Cause::TooLarge { .. }), "{error}");
    }
    let options = LoadOptions::default();
    options.progress.cancel();
    assert!(matches!(load(&model, &options).unwrap_err().cause, Cause::Cancelled));
}

#[test]
fn up_is_found_from_level_horizons_even_when_every_camera_looks_down() {
    let tilt = DQuat::from_scaled_axis(DVec3::new(0.3, 0.5, -0.7));
    let line = |index: u32| {
        // A third of the way round a subject, looking 40° down.
        let turn = DQuat::from_rotation_y(f64::from(index) * 0.2) * DQuat::from_rotation_x(-0.7);
        let [x, y, z, w] = (tilt * turn).inverse().to_array();
        format!("{index} {w} {x} {y} {z} 0 0 5 7 {index}.jpg\n\n")
    };
    let scene = read(&text_model([CAMERAS, &(0..11).map(line).collect::<String>(), ""])).unwrap();
    assert!(scene.world.up().angle_between(tilt * DVec3::NEG_Y) < 4_f64.to_radians());
    assert_near([scene.cameras[0].camera.lens.focus], [5.0]);
}
