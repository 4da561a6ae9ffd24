//! Rig files, through the program.

use serde_json::{Value, json};

use crate::program::{folder_with_square, printed, projected, run};

fn fixed_at(x: i32) -> String {
    format!("version = 1\n[[rig]]\ntype = 'pose'\nposition = [{x}, 0, 5]\n")
}

#[test]
fn simulate_prints_the_closed_form_lag_at_any_rate() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("follow.toml"), include_str!("../../../../rigs/follow.toml"))
        .unwrap();
    let track = json!([{"time": 0, "position": [0, 0, 0]}, {"time": 1, "position": [10, 0, 0]}]);
    std::fs::write(folder.path().join("track.json"), track.to_string()).unwrap();
    let rate = std::f64::consts::LN_2 / 0.15;
    for fps in [20, 30, 240] {
        let output =
            printed(folder.path(), &format!("simulate follow.toml track.json --fps {fps}"));
        assert_eq!(output.lines().count(), fps + 1);
        for line in output.lines() {
            let frame: Value = serde_json::from_str(line).unwrap();
            let time = frame["time"].as_f64().unwrap();
            let expected = 10.0 * (time - (1.0 - (-rate * time).exp()) / rate);
            assert!((frame["position"][0].as_f64().unwrap() - expected).abs() < 1e-12, "{line}");
            assert!(
                frame["forward"][2].as_f64() < Some(-0.9) && frame["up"][1].as_f64() > Some(0.9)
            );
        }
    }
}

#[test]
fn a_rig_file_films_a_scene_and_a_bad_one_is_named_with_its_line() {
    let folder = folder_with_square();
    std::fs::write(folder.path().join("rig.toml"), fixed_at(3)).unwrap();
    assert_eq!(
        projected(folder.path(), "square.gltf --rig rig.toml -- 3,0,0"),
        [Some([640.0, 360.0].into())]
    );
    std::fs::write(folder.path().join("rig.toml"), fixed_at(3).replace("position", "postion"))
        .unwrap();
    let output = run(folder.path(), "project square.gltf --rig rig.toml -- 3,0,0");
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).starts_with("error: rig.toml: line 4: \"postion\"")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_window_reloads_a_rig_and_keeps_the_last_good_one() {
    let folder = folder_with_square();
    let write = |text: &str| std::fs::write(folder.path().join("rig.toml"), text).unwrap();
    write(&fixed_at(3));
    let desktop = crate::desktop::Desktop::open(folder.path(), "square.gltf --rig rig.toml");
    desktop.wait_for(|camera| camera.eye.x == 3.0);
    write(&fixed_at(-40).replace("'pose'", "'post'"));
    desktop.wait_for_error("line 3");
    assert_eq!(desktop.settled().eye.x, 3.0);
    write("");
    desktop.wait_for_error("version");
    std::fs::remove_file(folder.path().join("rig.toml")).unwrap();
    desktop.wait_for_error("No such file");
    assert_eq!(desktop.settled().eye.x, 3.0);
    write(&fixed_at(-2));
    desktop.wait_for(|camera| camera.eye.x == -2.0);
}
