//! Rig files as assets.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy_asset::{AssetPlugin, AssetServer};
use bevy_camera::Camera3d;
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use camerawork::{Frame, Rig, Viewport};
use camerawork_files::RigFile;

use crate::game::{Game, assert_near};

impl Game {
    fn with_assets(folder: &Path) -> Self {
        let mut game = Self::new();
        let file_path = folder.to_str().unwrap().into();
        game.app.add_plugins(AssetPlugin { file_path, ..Default::default() }).finish();
        game
    }

    fn assets(&self) -> &AssetServer {
        self.app.world().resource()
    }

    /// Runs frames of no length, in which no rig moves on.
    fn wait_for(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "the asset never arrived");
            std::thread::sleep(Duration::from_millis(1));
            self.step(0.0);
        }
    }

    fn camera_from_file(&mut self, name: &str, target: Entity) -> Entity {
        let handle = RigHandle(self.assets().load(name.to_owned()));
        let camera =
            self.spawn((Camera3d::default(), CameraRig::default().following(target), handle));
        self.wait_for(|game| game.get::<CameraRig>(camera).rig != AnyRig::default());
        camera
    }
}

#[test]
fn every_shipped_rig_gives_the_same_cameras_as_in_rust_bit_for_bit() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../rigs");
    let files: Vec<_> = std::fs::read_dir(&folder).unwrap().map(Result::unwrap).collect();
    assert!(files.len() >= 5);
    for file in files {
        let mut game = Game::with_assets(&folder);
        let player = game.spawn(Transform::IDENTITY);
        let camera = game.camera_from_file(file.file_name().to_str().unwrap(), player);

        let mut rig = RigFile::load(file.path()).unwrap().rig;
        let mut update = |dt, place: Transform| {
            let frame = Frame::new(dt, Viewport::new(1600, 1200).with_scale_factor(2.0));
            let targets = [place.to_camerawork()];
            rig.update(&frame.with_targets(&targets))
        };
        // The frame in which it loaded.
        update(0.0, Transform::IDENTITY);
        for step in 0..200_u8 {
            let (time, dt) = (f32::from(step) / 20.0, [0.03125, 0.0625][usize::from(step % 2)]);
            let place =
                Transform::from_xyz(5.0 * time.sin(), 1.0, -time).looking_at(Vec3::Y, Vec3::Y);
            *game.edit::<Transform>(player) = place;
            game.step(dt);
            let expected = update(dt, place);
            assert_eq!(
                game.get::<CameraRig>(camera).camera(),
                Some(&expected),
                "{file:?}, frame {step}"
            );
            assert_eq!(game.place(camera), expected.pose.position.to_bevy());
        }
    }
}

#[test]
fn an_edit_takes_over_without_a_jump_and_a_bad_one_is_logged_once_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let log_path = folder.path().join("log");
    let writer = Arc::new(std::fs::File::create(&log_path).unwrap());
    tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_writer(writer).init();
    let log = || {
        let text = std::fs::read_to_string(&log_path).unwrap();
        text.lines()
            .filter(|line| line.contains("camera.toml"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let write = |setting: &str| {
        let text = format!("version = 1\n[[rig]]\ntype = \"follow\"\n{setting}\n");
        std::fs::write(folder.path().join("camera.toml"), text).unwrap();
    };
    let save = |game: &mut Game, setting: &str| {
        write(setting);
        game.assets().reload("camera.toml");
    };

    // It has a mistake from the start, and the first try at mending it has another.
    write("ofset = [0, 0, 5]");
    let mut game = Game::with_assets(folder.path());
    let player = game.spawn(Transform::IDENTITY);
    let handle = game.assets().load("camera.toml");
    let camera = game.camera(CameraRig::default().following(player));
    game.app.world_mut().entity_mut(camera).insert(RigHandle(handle.clone()));
    game.wait_for(|game| game.assets().load_state(&handle).is_failed());
    save(&mut game, "offset = 'far'");
    game.wait_for(|_| log().len() >= 2);

    let offset = |game: &Game| match game.get::<CameraRig>(camera).rig.parts() {
        [AnyRig::Follow(follow)] => follow.offset.z,
        _ => 0.0,
    };
    for distance in [5.0, 9.0] {
        save(&mut game, &format!("offset = [0, 0, {distance}]"));
        game.wait_for(|game| offset(game) == distance);
        assert_near(game.place(camera), [0.0, 0.0, 5.0]);
    }

    // What the game has changed since stays too.
    if let [AnyRig::Follow(follow)] = game.edit::<CameraRig>(camera).rig.parts_mut() {
        follow.offset.z = 7.0;
    }
    save(&mut game, "ofset = [0, 0, 1]");
    game.wait_for(|_| log().len() >= 3);
    (0..50).for_each(|_| game.step(0.2));
    assert_near(game.place(camera), [0.0, 0.0, 7.0]);
    assert!(log().len() == 3 && log().iter().all(|line| line.contains("line 4")), "{:#?}", log());
}
