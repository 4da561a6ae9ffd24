//! Rig files as assets.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_camera::{Camera3d, PerspectiveProjection};
use bevy_camerawork::RigAsset;
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use camerawork::{Camera, Frame, Pose, Rig, Viewport};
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
    let PerspectiveProjection { fov, near, far, .. } = PerspectiveProjection::default();
    let lens = Lens::perspective(Fov::Vertical(fov.into()), f64::from(near)..f64::from(far));
    for file in files {
        let mut game = Game::with_assets(&folder);
        let player = game.spawn(Transform::IDENTITY);
        let camera = game.camera_from_file(file.file_name().to_str().unwrap(), player);

        let mut rig = RigFile::load(file.path()).unwrap().rig;
        let mut update = |dt, place: Transform| {
            let frame = Frame::new(dt, Viewport::new(1600, 1200).with_scale_factor(2.0));
            let targets = [place.to_camerawork()];
            rig.apply(Camera::new(Pose::default(), lens), &frame.with_targets(&targets))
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
fn an_edit_takes_over_without_a_jump_and_a_bad_one_keeps_the_last_good_rig() {
    let folder = tempfile::tempdir().unwrap();
    let write = |setting: &str| {
        let text = format!("version = 1\n[[rig]]\ntype = \"follow\"\n{setting}\n");
        std::fs::write(folder.path().join("camera.toml"), text).unwrap();
    };
    write("offset = [0, 0, 5]");
    let mut game = Game::with_assets(folder.path());
    let player = game.spawn(Transform::IDENTITY);
    let camera = game.camera_from_file("camera.toml", player);
    assert_near(game.place(camera), [0.0, 0.0, 5.0]);

    write("offset = [0, 0, 9]");
    game.assets().reload("camera.toml");
    game.wait_for(|game| {
        matches!(game.get::<CameraRig>(camera).rig.parts(), [AnyRig::Follow(rig)] if rig.offset.z == 9.0)
    });
    assert_near(game.place(camera), [0.0, 0.0, 5.0]);

    write("ofset = [0, 0, 1]");
    game.assets().reload("camera.toml");
    let failure = |game: &Game| {
        let failures = game.app.world().resource::<Messages<AssetLoadFailedEvent<RigAsset>>>();
        failures.get_cursor().read(failures).next().map(|failure| failure.error.to_string())
    };
    game.wait_for(|game| failure(game).is_some());
    assert!(failure(&game).unwrap().contains("line 4"), "{:?}", failure(&game));
    (0..50).for_each(|_| game.step(0.2));
    assert_near(game.place(camera), [0.0, 0.0, 9.0]);
}
