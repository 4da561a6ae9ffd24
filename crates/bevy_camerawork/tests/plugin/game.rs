//! A headless game with one window.

use std::time::Duration;

use bevy_app::{App, PostUpdate, TaskPoolPlugin};
use bevy_camera::{Camera, Camera3d, CameraUpdateSystems, Projection, RenderTargetInfo};
use bevy_camerawork::prelude::*;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_window::{PrimaryWindow, Window, WindowResolution};

pub struct Game {
    pub app: App,
    pub window: Entity,
}

impl Game {
    /// Its window has 1600 by 1200 pixels, at a scale factor of 2.
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, CameraworkPlugin))
            .add_systems(PostUpdate, measure_cameras.in_set(CameraUpdateSystems));
        let mut resolution = WindowResolution::new(1600, 1200);
        resolution.set_scale_factor(2.0);
        let window = (Window { resolution, ..Window::default() }, PrimaryWindow);
        let window = app.world_mut().spawn(window).id();
        // The first frame has no length, whatever is asked for.
        app.update();
        Self { app, window }
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn camera(&mut self, rig: CameraRig) -> Entity {
        self.spawn((Camera3d::default(), rig))
    }

    pub fn step(&mut self, seconds: f64) {
        let length = Duration::from_secs_f64(seconds);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    /// Where Bevy draws it.
    pub fn place(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    pub fn forward(&self, entity: Entity) -> Vec3 {
        *self.get::<GlobalTransform>(entity).forward()
    }
}

/// Stands in for the system of `bevy_render` that gives cameras their sizes and matrices.
fn measure_cameras(window: Single<&Window>, mut cameras: Query<(&mut Camera, &mut Projection)>) {
    for (mut camera, mut projection) in &mut cameras {
        let (physical_size, scale_factor) = (window.physical_size(), window.scale_factor());
        camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor });
        if let Some(size) = camera.logical_viewport_size().filter(|size| size.min_element() > 0.0) {
            projection.update(size.x, size.y);
            camera.computed.clip_from_view = projection.get_clip_from_view();
        }
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}
