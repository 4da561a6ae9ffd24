use camerawork::glam::dvec2;
use serde_json::{Value, json};

use crate::program::*;

const GREEN: [u8; 4] = [0, 255, 0, 255];

#[test]
fn info_lists_cameras_bounds_and_triangles() {
    let folder = folder_with_square();
    let info = |more: &str| -> Value {
        let arguments = format!("info square.gltf --json {more}");
        serde_json::from_str(&printed(folder.path(), &arguments)).unwrap()
    };
    let rest = info("");
    assert_eq!(rest["triangles"], 2);
    assert_eq!(rest["bounds"], json!({"min": [-1.0, -1.0, 0.0], "max": [1.0, 1.0, 0.0]}));
    let [front, flat] = [&rest["cameras"][0], &rest["cameras"][1]];
    assert_eq!((&front["name"], &front["position"]), (&json!("Front"), &json!([0.0, 0.0, 5.0])));
    assert!((front["fov_y_degrees"].as_f64().unwrap() - 90.0).abs() < 1e-4);
    assert!(front["far"].is_null() && front["aspect"].is_null());
    assert_eq!((&flat["projection"], &flat["ortho_height"]), (&json!("orthographic"), &json!(4.0)));
    assert_eq!(info("--time 0.5")["bounds"]["max"][0], 3.0);
    assert_eq!(info("--time 2.5")["bounds"]["max"][0], 5.0);
    assert!(printed(folder.path(), "info square.gltf").contains("position: 0,0,5\n"));
}

#[test]
fn project_follows_the_chosen_camera() {
    let folder = folder_with_square();
    let pixels = |more: &str| {
        let pixels = projected(folder.path(), &format!("square.gltf --size 200x100 {more}"));
        pixels.into_iter().map(|pixel| pixel.map(|pixel| pixel.round())).collect::<Vec<_>>()
    };
    assert_eq!(pixels("-- -1,1,0 0,0,6"), [Some(dvec2(90.0, 40.0)), None]);
    assert_eq!(pixels("--camera 1 -- 2,1,0"), [Some(dvec2(150.0, 25.0))]);
    assert_eq!(pixels("--eye -3,-2,-1 --target -9,4,2 -- -9,4,2"), [Some(dvec2(100.0, 50.0))]);
    let flat = pixels("--ortho -- 1,1,0 1,1,-3");
    assert_eq!(flat, [Some(dvec2(110.0, 40.0)); 2]);
}

#[test]
fn render_draws_a_file_at_a_time_and_letterboxes_a_fixed_aspect() {
    let folder = folder_with_square();
    let rest = rendered(folder.path(), "square.gltf --size 100x100 --camera 1");
    assert_eq!(rest.dimensions(), (100, 100));
    assert_eq!((rest[(50, 50)].0, rest[(50, 10)].0), (GREEN, [0, 0, 0, 255]));
    let later = rendered(folder.path(), "square.gltf --size 100x100 --time 1");
    assert!(later[(90, 50)].0 == GREEN && later[(50, 50)].0 != GREEN);
    assert_eq!(rendered(folder.path(), "square.gltf --size 1x1").dimensions(), (1, 1));
}

#[test]
fn a_clip_is_a_gif_of_its_length_or_numbered_pictures() {
    let folder = folder_with_square();
    let clip = "render square.gltf --size 50x50 --duration 1";
    printed(folder.path(), &format!("{clip} --fps 30 -o clip.GIF"));
    let file = std::fs::File::open(folder.path().join("clip.GIF")).unwrap();
    let frames: Vec<_> = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (30, 100_u16));

    printed(folder.path(), &format!("{clip} --fps 2 -o shot.png"));
    let picture = |index: u32| image::open(folder.path().join(format!("shot-000{index}.png")));
    assert_eq!(picture(0).unwrap().into_rgba8()[(25, 25)].0, GREEN);
    assert_eq!(picture(1).unwrap().into_rgba8()[(35, 25)].0, GREEN);
    assert!(picture(2).is_err());
    let shorter = run(folder.path(), &format!("{clip} --fps 1 -o shot.png"));
    assert!(String::from_utf8_lossy(&shorter.stderr).contains("shot-0001.png: a longer clip"));
}

#[test]
fn a_bad_file_or_value_is_status_1_and_names_the_cause() {
    let folder = folder_with_square();
    std::fs::write(folder.path().join("broken.gltf"), "{\"asset\":").unwrap();
    std::fs::write(folder.path().join("old.png"), "kept").unwrap();
    for (arguments, cause) in [
        ("info missing.glb", "missing.glb: "),
        ("render broken.gltf -o old.png", "broken.gltf: "),
        ("render square.gltf --camera 2 -o old.png", "square.gltf: there is no camera 2"),
        ("render square.gltf --size 0x5 -o old.png", "above zero"),
        ("render square.gltf --size 8x8 -o nowhere/out.png", "nowhere/out.png: "),
        ("render square.gltf --size 5000x9 --duration 1 -o out.gif", "at most 4096"),
        ("square.gltf --size 100000x9", "at most 8192"),
        ("render square.gltf -o out.jpg", "must end in .png or .gif"),
        ("render square.gltf -o out.gif", "needs --duration"),
        ("render square.gltf -o out.gif --duration 1 --fps nan", "frame rate"),
        ("render square.gltf -o out.png --duration 1e5 --fps 1", "past the limit"),
        ("render square.gltf -o out.png --duration 9 --fps 1e6", "past the limit"),
        ("project square.gltf -- 1,2", "three finite numbers"),
        ("project square.gltf -- 1,2,inf", "three finite numbers"),
        ("project square.gltf --eye 1,2,3 --target 1,2,3 -- 0,0,0", "the same point"),
        ("info square.gltf --time -1", "zero or more"),
        ("info --demo nothing", "the demos are level, "),
    ] {
        let output = run(folder.path(), arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(cause),
            "{arguments}: {message}"
        );
        assert!(output.stdout.is_empty());
    }
    assert_eq!(std::fs::read(folder.path().join("old.png")).unwrap(), b"kept");
}

#[test]
fn a_bad_number_for_any_option_is_status_1() {
    let folder = folder_with_square();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("rig.toml", "version = 1\n[[rig]]\ntype = 'follow'");
    write("track.json", r#"[{"time": 0, "position": [0, 0, 0]}]"#);
    let (render, project) = ("render square.gltf -o out.png", "project square.gltf");
    for (call, takes_zero_or_less) in [
        ("square.gltf --size #x9".into(), false),
        ("info square.gltf --time #".into(), false),
        ("convert square.gltf out.json --size 9x#".into(), false),
        ("simulate rig.toml track.json --fps #".into(), false),
        ("simulate rig.toml track.json --size #x#".into(), false),
        (format!("{render} --size #x9"), false),
        (format!("{render} --camera #"), false),
        (format!("{render} --time #"), false),
        (format!("{render} --duration #"), false),
        (format!("{render} --duration 1 --fps #"), false),
        (format!("{project} --eye #,0,9 --target 0,0,0 -- 0,0,0"), true),
        (format!("{project} --eye 0,0,9 --target #,0,0 -- 0,0,0"), true),
        (format!("{project} -- #,0,0"), true),
    ] {
        for number in ["0", "-1", "1e300", "-1e300", "nan", "inf", "-inf"] {
            let starts_at_zero = call.contains("--time") || call.contains("--camera");
            if (number == "0" && starts_at_zero) || (number.len() < 3 && takes_zero_or_less) {
                continue;
            }
            let call = call.replace('#', number);
            let output = run(folder.path(), &call);
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1) && message.contains(number),
                "{call}: {message}"
            );
        }
    }
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let folder = folder_with_square();
    for (arguments, status) in
        [("info square.gltf", 0), ("project square.gltf -- 0,0,0", 0), ("info missing.glb", 1)]
    {
        let pipe = std::io::pipe().unwrap().1;
        let mut program = program(folder.path());
        program.args(arguments.split(' ')).stdout(pipe.try_clone().unwrap()).stderr(pipe);
        assert_eq!(program.status().unwrap().code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    let folder = folder_with_square();
    for arguments in [
        "info",
        "render square.gltf",
        "project square.gltf",
        "info square.gltf --demo box",
        "project square.gltf --eye 0,0,1 -- 0,0,0",
        "project square.gltf --camera 0 --eye 0,0,1 --target 0,0,0 -- 0,0,0",
        "--no-such-option",
    ] {
        assert_eq!(run(folder.path(), arguments).status.code(), Some(2), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let folder = folder_with_square();
    let output = run(folder.path(), "square.gltf");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("camerawork render"));

    let without_adapter = |arguments: &str| {
        let mut program = program(folder.path());
        program.env("WGPU_BACKEND", "metal").args(arguments.split(' ')).output().unwrap()
    };
    let output = without_adapter("render square.gltf -o out.png");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
    assert!(without_adapter("project square.gltf -- 0,0,0").status.success());
}
