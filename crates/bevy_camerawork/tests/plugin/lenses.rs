//! Our pixels against Bevy's.

use bevy_camera::{
    Camera, Camera2d, Camera3d, OrthographicProjection, PerspectiveProjection, Projection,
    ScalingMode, SubCameraView,
};
use bevy_camerawork::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{URect, UVec2, Vec2, Vec3};
use bevy_transform::prelude::*;
use bevy_window::Window;
use camerawork::glam::DVec3;

use crate::game::Game;

fn pose() -> Pose {
    Pose::looking_at([3.0, 4.0, 12.0], [0.5, 0.0, 0.0], DVec3::Y)
}

fn lenses() -> [Lens; 9] {
    let perspective = |fov| Lens::perspective(fov, 0.5..200.0);
    let orthographic = |size| Lens::orthographic(size, 0.0..200.0);
    [
        Lens::default(),
        perspective(Fov::Horizontal(1.2)),
        perspective(Fov::Contain(0.5, 1.0)).with_shift([0.1, -0.3]),
        perspective(Fov::Vertical(0.8)).with_aspect(2.0),
        perspective(Fov::Vertical(0.8)).with_aspect(0.5).with_shift([0.2, 0.0]),
        perspective(Fov::Shorter(0.9)).flattened(0.6),
        Lens { pixel_aspect: 1.3, ..perspective(Fov::Vertical(0.9)) },
        orthographic(Fov::Diagonal(20.0)),
        orthographic(Fov::Horizontal(12.0)).with_shift([-0.2, 0.25]).with_aspect(2.5),
    ]
}

#[track_caller]
fn assert_same_pixels(game: &Game, entity: Entity) {
    let view = game.get::<CameraRig>(entity).view().unwrap();
    let (camera, transform) = (game.get::<Camera>(entity), game.get::<GlobalTransform>(entity));
    for point in [Vec3::ZERO, Vec3::new(2.0, 1.0, -3.0), Vec3::new(-3.0, -2.0, -1.0)] {
        let theirs = camera.world_to_viewport(transform, point).unwrap() * 2.0;
        let ours = view.project(point.to_camerawork()).unwrap().to_bevy();
        assert!(
            ours.abs_diff_eq(theirs, 0.01),
            "{ours} and {theirs} with {:?}",
            view.camera().lens
        );
    }
}

fn resize(game: &mut Game, width: u32, height: u32) {
    game.edit::<Window>(game.window).resolution.set_physical_resolution(width, height);
    game.step(0.02);
}

#[test]
fn every_lens_gives_bevys_pixels_even_in_the_frame_of_a_resize() {
    let mut game = Game::new();
    let part = bevy_camera::Viewport {
        physical_position: UVec2::new(200, 100),
        physical_size: UVec2::new(600, 400),
        ..Default::default()
    };
    for viewport in [None, Some(part)] {
        let camera = Camera { viewport, ..Camera::default() };
        let camera = game.spawn((Camera3d::default(), camera, CameraRig::default()));
        // One entity goes through them all, so each lens also follows another kind.
        for lens in lenses() {
            game.edit::<CameraRig>(camera).rig = (pose(), lens).into();
            for (width, height) in [(1600, 1200), (0, 0), (1000, 1400), (1600, 1200)] {
                resize(&mut game, width, height);
                if width > 0 {
                    assert_same_pixels(&game, camera);
                }
            }
        }
    }
}

#[test]
fn the_users_projection_is_the_lens_that_the_rig_starts_from() {
    let ortho = |scaling_mode| OrthographicProjection {
        scaling_mode,
        scale: 0.5,
        viewport_origin: Vec2::new(0.3, 0.6),
        ..OrthographicProjection::default_3d()
    };
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(pose()));
    for projection in [
        Projection::from(PerspectiveProjection { fov: 1.1, ..Default::default() }),
        ortho(ScalingMode::WindowSize).into(),
        ortho(ScalingMode::Fixed { width: 10.0, height: 30.0 }).into(),
        Projection::custom(PerspectiveProjection { fov: 0.4, ..Default::default() }),
    ] {
        let kind = std::mem::discriminant(&projection);
        *game.edit::<Projection>(camera) = projection;
        for width in [1600, 900] {
            resize(&mut game, width, 1200);
            assert_same_pixels(&game, camera);
            assert_eq!(std::mem::discriminant(game.get::<Projection>(camera)), kind);
        }
    }
}

#[test]
fn a_camera_that_was_given_no_projection_has_the_librarys_lens() {
    let degrees = |game: &Game, camera| {
        (2.0 * game.get::<Camera>(camera).clip_from_view().y_axis.y.recip().atan()).to_degrees()
    };
    let mut game = Game::new();
    let untouched = game.camera(CameraRig::new(pose()));
    let own = Projection::from(PerspectiveProjection { far: 50.0, ..Default::default() });
    let set = game.spawn((Camera3d::default(), own, CameraRig::new(pose())));
    game.step(0.02);
    assert_eq!(game.get::<CameraRig>(untouched).camera().unwrap().lens, Lens::default());
    assert!((degrees(&game, untouched) - 60.0).abs() < 1e-4);
    assert!((degrees(&game, set) - 45.0).abs() < 1e-4);

    // Written once the rig runs, even Bevy's default is the user's choice.
    *game.edit::<Projection>(untouched) = Projection::default();
    game.step(0.02);
    assert!((degrees(&game, untouched) - 45.0).abs() < 1e-4);
}

#[test]
fn a_kick_widens_the_users_projection_and_gives_it_back() {
    let fov = |game: &Game, camera| match game.get::<Projection>(camera) {
        Projection::Perspective(perspective) => perspective.fov,
        other => panic!("{other:?}"),
    };
    let mut game = Game::new();
    let mut kick = FovKick::new();
    kick.kick(0.3);
    let camera = game.camera(CameraRig::new(kick));
    *game.edit::<Projection>(camera) =
        PerspectiveProjection { fov: 1.0, ..Default::default() }.into();
    game.step(0.1);
    assert!(fov(&game, camera) > 1.05);
    (0..100).for_each(|_| game.step(0.2));
    assert!((fov(&game, camera) - 1.0).abs() < 1e-6);
}

#[test]
fn a_fixed_aspect_is_letterboxed_until_it_or_the_rig_is_gone() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(Lens::default().with_aspect(2.0)));
    for _ in 0..2 {
        game.step(0.02);
        assert_eq!(
            game.get::<Camera>(camera).physical_viewport_rect(),
            Some(URect::new(0, 200, 1600, 1000))
        );
    }
    game.edit::<CameraRig>(camera).rig = Lens::default().into();
    game.step(0.02);
    assert!(game.get::<Camera>(camera).viewport.is_none());

    game.edit::<CameraRig>(camera).rig = Lens::default().with_aspect(2.0).into();
    game.step(0.02);
    game.app.world_mut().entity_mut(camera).remove::<CameraRig>();
    assert!(game.get::<Camera>(camera).viewport.is_none());
}

#[test]
fn a_2d_camera_draws_sprites_on_every_layer_where_we_say() {
    let mut game = Game::new();
    let player = game.spawn(Transform::from_xyz(30.0, 40.0, 5.0));
    let rig = CameraRig::new(Follow2d::new(Fov::Horizontal(100.0))).following(player);
    let entity = game.spawn((Camera2d, rig));
    game.step(0.02);
    assert_same_pixels(&game, entity);
    let (camera, transform) = (game.get::<Camera>(entity), game.get::<GlobalTransform>(entity));
    for layer in [-999.0, 0.0, 999.0] {
        let pixel = camera.world_to_viewport(transform, Vec3::new(40.0, 50.0, layer)).unwrap();
        assert!(pixel.abs_diff_eq(Vec2::new(480.0, 220.0), 0.01), "{pixel}");
    }
}

#[test]
fn a_lens_that_cannot_be_drawn_leaves_the_last_projection() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(Lens::default()));
    game.step(0.02);
    let before = game.get::<Camera>(camera).clip_from_view();
    game.edit::<CameraRig>(camera).rig = Lens::perspective(Fov::Vertical(60.0), ..).into();
    game.step(0.02);
    assert_eq!(game.get::<Camera>(camera).clip_from_view(), before);
    assert_eq!(game.get::<CameraRig>(camera).view().unwrap_err().name, "field of view");
}

#[test]
fn a_shifted_lens_has_the_tiles_and_shadow_corners_of_bevys_own() {
    let mut game = Game::new();
    let lens = Lens::perspective(Fov::Vertical(1.0), 0.1..50.0).with_shift([1e-9, 0.0]);
    let camera = game.camera(CameraRig::new(lens));
    game.step(0.02);
    let ours = game.get::<Projection>(camera);
    assert!(matches!(ours, Projection::Custom(_)));
    let theirs = PerspectiveProjection { fov: 1.0, aspect_ratio: 4.0 / 3.0, ..Default::default() };
    let theirs = Projection::from(theirs);

    let tile = SubCameraView {
        full_size: UVec2::new(900, 400),
        offset: Vec2::new(100.0, 50.0),
        size: UVec2::new(300, 100),
    };
    assert!(
        ours.get_clip_from_view_for_sub(&tile)
            .abs_diff_eq(theirs.get_clip_from_view_for_sub(&tile), 1e-5)
    );
    for (a, b) in
        ours.get_frustum_corners(-1.0, -9.0).into_iter().zip(theirs.get_frustum_corners(-1.0, -9.0))
    {
        assert!(a.abs_diff_eq(b, 1e-5), "{a} and {b}");
    }
    assert_eq!(ours.far(), 50.0);
}
