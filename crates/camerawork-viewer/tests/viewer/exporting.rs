use serde_json::Value;

use crate::program::{printed, run};

#[test]
fn an_exported_rig_plays_the_frames_that_were_simulated() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let track = r#"[{"time": 0, "position": [0, 0, 0]}, {"time": 2, "position": [8, 1, -3]}]"#;
    std::fs::write(folder.join("track.json"), track).unwrap();
    std::fs::write(folder.join("chase.toml"), include_str!("../../../../rigs/chase.toml")).unwrap();
    let (simulate, export) = ("simulate chase.toml track.json --fps 2", "-o move.glb");
    printed(folder, &format!("{simulate} {export}"));

    let frames = printed(folder, simulate);
    assert_eq!(frames.lines().count(), 5);
    for line in frames.lines() {
        let frame: Value = serde_json::from_str(line).unwrap();
        let info = printed(folder, &format!("info move.glb --json --time {}", frame["time"]));
        let camera = &serde_json::from_str::<Value>(&info).unwrap()["cameras"][0];
        assert_eq!(camera["name"], "chase");
        for (key, axis) in
            ["position", "forward", "up"].into_iter().flat_map(|key| [(key, 0), (key, 1), (key, 2)])
        {
            let [found, expected] = [camera, &frame].map(|it| it[key][axis].as_f64().unwrap());
            assert!((found - expected).abs() < 1e-5, "{key} of {camera} at {line}");
        }
    }

    assert_eq!(run(folder, &format!("{simulate} {export}")).status.code(), Some(1));
    printed(folder, &format!("{simulate} {export} --force"));
}
