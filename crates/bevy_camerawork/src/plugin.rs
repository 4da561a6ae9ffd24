use bevy_app::{AnimationSystems, App, FixedFirst, FixedLast, Plugin, PostUpdate};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use bevy_window::WindowEvent;
use camerawork::Comfort;

use crate::{CameraInput, Teleported, asset, drive, gather, input, smoothed, target};

/// Runs every [`CameraRig`](crate::CameraRig).
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraworkPlugin;

/// The plugin's steps, in order.
///
/// They run in `PostUpdate`: after gameplay and animation have moved the targets, and before Bevy
/// works out global transforms and projections. So the camera is never a frame late.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CameraworkSystems {
    /// Reads input, targets and viewports. What moves targets in `PostUpdate` goes before it.
    Gather,
    /// For your system that calls [`CameraRig::update_among`](crate::CameraRig::update_among).
    Obstacles,
    /// Updates the other rigs, and writes each camera's `Transform` and `Projection`.
    Drive,
}

/// What holds for all rigs. The plugin adds it, and it can be changed at any time.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraworkSettings {
    /// The up axis, and whether the world wraps around. Bevy draws only right-handed worlds.
    pub world: camerawork::World,
    /// The player's settings against motion sickness.
    pub comfort: Comfort,
    /// Adds [`Smoothed`](crate::Smoothed) to each target and its ancestors. On by default.
    pub smooths_targets: bool,
}

impl Default for CameraworkSettings {
    fn default() -> Self {
        Self {
            world: camerawork::World::Y_UP,
            comfort: Comfort::AS_DESIGNED,
            smooths_targets: true,
        }
    }
}

impl Plugin for CameraworkPlugin {
    fn build(&self, app: &mut App) {
        use CameraworkSystems::{Drive, Gather, Obstacles};

        let steps = (Gather, Obstacles, Drive).chain().after(AnimationSystems);
        let gathering = (target::teleport, smoothed::show, input::route, gather::gather);
        app.init_resource::<CameraworkSettings>()
            .init_resource::<CameraInput>()
            .add_message::<Teleported>()
            .add_message::<WindowEvent>()
            .configure_sets(
                PostUpdate,
                steps.before(TransformSystems::Propagate).before(CameraUpdateSystems),
            )
            .add_systems(FixedFirst, smoothed::begin_step)
            .add_systems(FixedLast, smoothed::end_step)
            .add_systems(
                PostUpdate,
                (
                    gathering.chain().in_set(Gather),
                    drive::drive.in_set(Drive),
                    smoothed::restore.after(TransformSystems::Propagate).after(Drive),
                ),
            );
        asset::register(app);
    }

    /// For an app that adds Bevy's assets after this plugin.
    fn finish(&self, app: &mut App) {
        asset::register(app);
    }
}
