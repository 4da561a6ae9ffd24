use camerawork::glam::DVec3;
use camerawork::settings::{Form, List, Settings, Value};
use camerawork::*;
use camerawork_files::{RigFile, Track};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};

const SCREEN: Viewport = Viewport::new(1280, 720);

/// The name and the text of each file in `rigs/`.
fn shipped() -> Vec<(String, String)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../rigs")).unwrap();
    let paths = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "toml");
    let read = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
    };
    let mut files: Vec<_> = paths.map(read).collect();
    files.sort();
    assert!(files.len() >= 5);
    files
}

fn fault(body: &str) -> String {
    RigFile::parse(format!("version = 1\n[[rig]]\n{body}")).unwrap_err().to_string()
}

#[test]
fn a_file_is_the_rig_that_code_builds() {
    let text = "version = 1
        [[rig]]
        type = 'lens'
        fov = 70
        far = 500
        [[rig]]
        type = 'follow'
        offset = [0, 2, 5]
        half_life = 0.15
        [[rig]]
        type = 'look_at'
        dead_zone = [0.1, 0.2]
        look_ahead.seconds = 0.3";
    let lens = Lens::perspective(Fov::Vertical(70_f64.to_radians()), 0.1..500.0);
    let built = (
        lens,
        Follow::offset([0.0, 2.0, 5.0]).half_life(0.15),
        LookAt::new().dead_zone([0.1, 0.2]).look_ahead(0.3),
    );
    assert_eq!(RigFile::parse(text).unwrap().rig, built.into());
}

#[test]
fn poses_are_given_in_the_files_world() {
    let file =
        RigFile::parse("version = 1\nworld = 'z_up_left'\nrig = [{ type = 'pose', yaw = -90 }]")
            .unwrap();
    let AnyRig::Pose(pose) = file.rig else { panic!("{:?}", file.rig) };
    assert!(pose.forward().abs_diff_eq(DVec3::Y, 1e-12) && pose.up().abs_diff_eq(DVec3::Z, 1e-12));
    assert_eq!(pose.handedness, Handedness::Left);
}

#[test]
fn a_fault_gives_its_line_and_what_would_do() {
    for (body, start, end) in [
        (
            "type = 'follow'\nhalflife = 1",
            "line 4: \"halflife\" is not a setting here",
            "did you mean \"half_life\"?",
        ),
        (
            "type = 'folow'",
            "line 3: `type` (\"folow\") must be one of \"lens\"",
            "did you mean \"follow\"?",
        ),
        ("offset = [0, 1, 2]", "line 2: `type` is missing", "\"chain\""),
        (
            "type = 'follow'\n\nhalf_life = -1",
            "line 5: `half_life` (-1) must be zero or more",
            " s",
        ),
        ("type = 'follow'\noffset = [\n0,\nnan,\n0]", "line 6: `offset` (NaN)", "1e15"),
        ("type = 'follow'\noffset = [1, 2]", "line 4: `offset` must be", "a list of 3 numbers"),
        ("type = 'lens'\nfov = 200", "line 4: `fov` (200) must be from", "179.999°"),
        ("type = 'lens'\nnear = 5\nfar = 2", "line 5: `far` must be", "beyond `near`"),
        ("type = 'fly'\nlook.drag = ['MouseLft']", "line 4: `drag`", "did you mean \"MouseLeft\"?"),
        ("type = 'fly'\nwalk = true\nWalk = false", "line 5: `Walk`", "is given twice"),
        ("type = 'fly'\nwalk = yes", "line 4: ", ""),
        ("type = 'director'\n[rig.shot]", "line 4: `shot` must be a list", "double brackets"),
        (
            "type = 'director'\nshot = [{ name = 'a' }, { name = 'a' }]",
            "line 4: `name`",
            "no other shot",
        ),
        (
            "type = 'director'\nshot = [{ name = 'wide' }]\nrule = [{ to = 'wid' }]",
            "line 5: `to`",
            "mean \"wide\"?",
        ),
        ("type = \"\\u001b[2J\"", "line 3: `type` (\"\\u{1b}[2J\")", ""),
    ] {
        let message = fault(body);
        assert!(message.starts_with(start) && message.ends_with(end), "{message}");
    }
}

#[test]
fn a_file_needs_a_version_that_is_known() {
    let message = |text: &str| RigFile::parse(text).unwrap_err().to_string();
    assert_eq!(message(""), "line 1: `version` is missing; begin the file with `version = 1`");
    assert_eq!(
        message("version = 2\nnew = true"),
        "it has version 2, and this camerawork reads up to 1"
    );
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let deep = (0..40).fold(String::from("version = 1\n"), |text, depth| {
        format!("{text}[[rig{}]]\ntype = 'chain'\n", ".rig".repeat(depth))
    });
    let long = format!("version = 1\n{}", "[[rig]]\ntype = 'fly'\n".repeat(5000));
    let dotted = (0..4000).map(|key| format!("k{key}{} = 1\n", ".a".repeat(60))).collect();
    for text in [deep, long, dotted, " ".repeat(5 << 20)] {
        assert!(RigFile::parse(text).unwrap_err().to_string().contains("past the limit"));
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    for (_, text) in shipped() {
        let clean = RigFile::parse(&text).unwrap().rig;
        let shouted =
            text.replace("type = \"follow\"", "Type = \" FOLLOW\"").replace("version", "VERSION");
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', " \r\n\r\n").into(),
            shouted.into(),
            utf16,
        ] {
            assert_eq!(RigFile::parse(bytes).unwrap().rig, clean);
        }
    }
    assert!(
        RigFile::parse(b"version = 1\n# caf\xe9")
            .unwrap_err()
            .to_string()
            .starts_with("line 2: this is not UTF-8")
    );
}

#[test]
fn saving_an_unchanged_file_changes_no_byte() {
    for (name, text) in shipped() {
        for text in [text.replace('\n', "\r\n"), text] {
            assert_eq!(RigFile::parse(&text).unwrap().to_toml().unwrap(), text, "{name}");
        }
    }
}

#[test]
fn a_name_of_several_lines_is_the_same_whatever_the_line_ends() {
    let text = "version = 1\n[[rig]]\ntype = 'director'\n[[rig.shot]]\nname = '''a\nb'''\n";
    let clean = RigFile::parse(text).unwrap().rig;
    for text in [text.replace('\n', "\r\n"), text.replacen('\n', "\r\r\n", 1)] {
        let file = RigFile::parse(text).unwrap();
        assert_eq!(file.rig, clean);
        assert_eq!(RigFile::parse(file.to_toml().unwrap()).unwrap().rig, clean);
    }
}

#[test]
fn saving_rewrites_only_what_changed_and_comments_stay_with_their_parts() {
    let text = "# Mine\nversion = 1\n\n# Wide\n[[rig]]\ntype = 'lens'\nfov = 80 # degrees\n\n# Aim\n[[rig]]\ntype = 'look_at'\n# Slack\ndead_zone = 0.1 # a tenth\n";
    let mut file = RigFile::parse(text).unwrap();
    let mut aim = LookAt::new().dead_zone([0.2, 0.3]).look_ahead(0.5);
    aim.zones.hard_limit = None;
    file.rig = (Follow::default(), aim).into();
    let expected = "# Mine\nversion = 1\n\n# Wide\n[[rig]]\ntype = \"follow\"\n\n# Aim\n[[rig]]\ntype = 'look_at'\n# Slack\ndead_zone = [0.2, 0.3] # a tenth\nhard_limit = false\nlook_ahead = { seconds = 0.5 }\n# degrees\n";
    assert_eq!(file.to_toml().unwrap(), expected);

    file.rig = LookAt::new().dead_zone(0.1).into();
    assert!(
        file.to_toml()
            .unwrap()
            .contains("# Aim\n[[rig]]\ntype = 'look_at'\n# Slack\ndead_zone = 0.1 # a tenth\n")
    );
}

#[test]
fn a_rig_that_could_not_be_read_back_leaves_the_old_file_whole() {
    #[derive(Clone, Debug, PartialEq)]
    struct Mine;
    impl Rig for Mine {
        fn apply(&mut self, camera: Camera, _: &Frame) -> Camera {
            camera
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    RigFile::new(Follow::behind(4.0)).save(&path).unwrap();
    for (rig, cause) in [
        (Follow::default().half_life(f64::NAN).into(), "rig 1: `half_life`"),
        (AnyRig::custom(Mine), "your own"),
    ] {
        let message = RigFile::new(rig).save(&path).unwrap_err().to_string();
        assert!(message.contains("rig.toml") && message.contains(cause), "{message}");
        assert_eq!(RigFile::load(&path).unwrap().rig, Follow::behind(4.0).into());
    }
}

#[test]
fn every_shipped_rig_takes_the_same_path_at_any_frame_rate() {
    let legs = [
        ([1.0, 0.0, 0.0], 1.37),
        ([0.0, 0.6, -0.8], 2.011),
        ([0.0; 3], 0.9),
        ([-1.0, 0.0, 0.0], 3.3),
        ([1.0, 0.0, 0.0], 2.5),
        ([0.6, -0.8, 0.0], 2.0),
    ];
    let (mut time, mut position) = (0.0, DVec3::ZERO);
    let mut keys = vec![serde_json::json!({ "time": time, "position": position })];
    for (direction, seconds) in legs {
        (time, position) = (time + seconds, position + DVec3::from(direction) * 10.0 * seconds);
        keys.push(serde_json::json!({ "time": time, "position": position }));
    }
    let track = Track::parse(serde_json::to_string(&keys).unwrap()).unwrap();
    for (name, text) in shipped() {
        let rig = RigFile::parse(text).unwrap().rig;
        let tenths = |fps: usize| -> Vec<Camera> {
            let film = track.film(rig.clone(), fps as f64, SCREEN, World::Y_UP).unwrap();
            film.step_by(fps / 10).map(|(_, camera)| camera).collect()
        };
        let finest = tenths(240);
        assert_eq!(finest.len(), 121);
        assert!(finest[120].pose.position.distance(finest[0].pose.position) > 10.0, "{name}");
        let apart = [20, 30, 60].map(|fps| {
            let distance = |(a, b): (&Camera, &Camera)| a.pose.position.distance(b.pose.position);
            tenths(fps).iter().zip(&finest).map(distance).fold(0.0, f64::max)
        });
        assert!(
            apart.iter().all(|&apart| apart < if name == "follow" { 1e-9 } else { 0.01 }),
            "{name}: {apart:?}"
        );
    }
}

#[test]
fn a_track_waits_teleports_and_names_its_faults() {
    let track = r#"[{"time": 1, "position": [0, 0, 0]}, {"time": 2, "position": [4, 0, 0]}, {"time": 2, "position": [9, 0, 0]}]"#;
    let track = Track::parse(track).unwrap();
    let film = track.film(Follow::default().half_life(0.0), 2.0, SCREEN, World::Y_UP).unwrap();
    let frames: Vec<_> = film.map(|(time, camera)| (time, camera.pose.position.x)).collect();
    assert_eq!(frames, [(0.0, 0.0), (0.5, 0.0), (1.0, 0.0), (1.5, 2.0), (2.0, 9.0)]);
    assert!(track.film(Follow::default(), 1e9, SCREEN, World::Y_UP).is_err());
    for (json, cause) in [
        ("[]", "at least one key"),
        (r#"[{"time": -1, "position": [0, 0, 0]}]"#, "key 1: time (-1)"),
        ("[\n{\"time\": 0, \"position\": [0, 0]}]", "line 2"),
    ] {
        assert!(Track::parse(json).unwrap_err().to_string().contains(cause), "{json}");
    }
}

/// Changes settings at random, within their ranges, as a designer in an inspector might.
pub struct Fiddler {
    pub random: TestRng,
    pub depth: u32,
}

impl Fiddler {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }
}

impl Form for Fiddler {
    fn world(&self) -> World {
        World::Y_UP
    }

    fn value(&mut self, name: &'static str, value: Value<'_>) {
        if self.below(4) > 0 && !matches!(value, Value::Required(_, [.., "chain"])) {
            return;
        }
        let number = self.below(2000) as f64 / 64.0 - 8.0;
        match value {
            Value::Flag(flag) => *flag ^= true,
            Value::Integer(integer, _) => *integer = self.below(3) as i64,
            // Each limit stays on its own side of its partner.
            _ if name.starts_with("min")
                || name.starts_with("max")
                || ["near", "far", "yaw_limits"].contains(&name) => {}
            Value::Numbers(numbers, range) | Value::PerAxis(numbers, range) => {
                numbers[self.below(numbers.len())] = number.clamp(range.min, range.max)
            }
            Value::Rows(numbers, width, _) => {
                *numbers = (0..3 * width).map(|_| self.below(50) as f64).collect()
            }
            Value::Text(text) => *text = format!("a \"name\"\n# {}", self.random.next_u32()),
            Value::Required(index, [.., "director", _]) if self.below(5) == 0 => *index = 25,
            Value::Choice(index, options) | Value::Required(index, options) => {
                *index = self.below(options.len())
            }
            Value::Buttons(buttons) => {
                buttons.set(Button::ALL[self.below(Button::ALL.len())], true)
            }
        }
    }

    fn presence(&mut self, _: &'static str, is_present: &mut bool) {
        *is_present ^= self.below(4) == 0;
    }

    fn group(&mut self, _: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        fill(self);
    }

    fn list(&mut self, _: &'static str, list: &mut dyn List) {
        self.depth += 1;
        if list.count() > 0 && self.below(3) == 0 {
            list.remove(self.below(list.count()));
        }
        (0..if self.depth < 4 { self.below(3) } else { 0 }).for_each(|_| list.push());
        (0..list.count()).for_each(|index| list.fill(index, self));
        self.depth -= 1;
    }

    fn fault(&mut self, _: &'static str, _: &str) {}
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_rig_survives_load_save_and_load_with_its_comments(start: prop::sample::Index, seed: [u8; 32]) {
        let (_, text) = start.get(&shipped()).clone();
        let mut file = RigFile::parse(&text).unwrap();
        let mut fiddler = Fiddler { random: TestRng::from_seed(RngAlgorithm::ChaCha, &seed), depth: 0 };
        file.rig.fill(&mut fiddler);
        // Fiddling can also make what is rightly refused, such as an orthographic lens with no end.
        let saved = file.to_toml();
        prop_assume!(!saved.as_ref().is_err_and(|fault| fault.to_string().contains("`far` must")));
        let saved = saved.unwrap();
        for comment in text.lines().filter_map(|line| Some(&line[line.find("# ")?..])) {
            prop_assert!(saved.contains(comment));
        }
        let loaded = RigFile::parse(&saved).unwrap_or_else(|fault| panic!("{fault}\n{saved}"));
        prop_assert_eq!(&loaded.to_toml().unwrap(), &saved);
        let afresh = |rig: &AnyRig| RigFile::new(rig.clone()).to_toml().unwrap();
        prop_assert_eq!(afresh(&loaded.rig), afresh(&file.rig));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_but_never_panics(start: prop::sample::Index, edits: [(prop::sample::Index, u8); 2]) {
        const MARKS: &[u8] = b"[]{}=,.\"#\n-019e ";
        let mut bytes = start.get(&shipped()).1.clone().into_bytes();
        for (place, mark) in edits {
            *place.get_mut(&mut bytes) = MARKS[usize::from(mark) % MARKS.len()];
        }
        match RigFile::parse(&bytes) {
            Ok(file) => prop_assert_eq!(RigFile::parse(file.to_toml().unwrap()).unwrap().rig, file.rig),
            Err(fault) => prop_assert!(fault.to_string().starts_with("line ") || fault.to_string().contains("version")),
        }
    }
}
