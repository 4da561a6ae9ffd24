//! Drawing what moves in `FixedUpdate` between its last two steps.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use camerawork::Stepped;

use crate::{CameraworkSettings, ToBevy, ToCamerawork};

/// Draws an entity that is moved in `FixedUpdate` between its last two steps, so that it glides.
///
/// Targets get it by themselves; add it to other things that move at the fixed rate. It changes
/// only what the rigs and `GlobalTransform` see: your systems read and write the true `Transform`.
/// A translation or a rotation that is changed outside `FixedUpdate` is drawn as it is, so mouse
/// look and a physics crate's own interpolation are not disturbed.
#[derive(Component, Clone, Debug, Default)]
pub struct Smoothed {
    before: Option<Transform>,
    /// After the last step, if that moved it.
    after: Option<Transform>,
    /// While a `Transform` stands in for the true one: the stand-in, and the true one.
    swap: Option<[Transform; 2]>,
}

impl Smoothed {
    /// Shows the end of the last step at once, so that a teleport is not drawn as a dash.
    pub(crate) fn skip_step(&mut self) {
        self.after = None;
    }
}

pub(crate) fn begin_step(mut entities: Query<(&Transform, &mut Smoothed)>) {
    for (&transform, mut smoothed) in &mut entities {
        smoothed.before = Some(transform);
    }
}

pub(crate) fn end_step(mut entities: Query<(&Transform, &mut Smoothed)>) {
    for (&transform, mut smoothed) in &mut entities {
        smoothed.after = (smoothed.before != Some(transform)).then_some(transform);
    }
}

pub(crate) fn show(
    time: Res<Time<Fixed>>,
    settings: Res<CameraworkSettings>,
    mut entities: Query<(&mut Transform, &mut Smoothed)>,
) {
    let overstep = time.overstep_fraction_f64();
    for (mut transform, mut smoothed) in &mut entities {
        let (Some(after), Some(before)) = (smoothed.after, smoothed.before) else { continue };
        let (from, to) = (before.to_camerawork(), after.to_camerawork());
        if !(from.is_usable() && to.is_usable()) {
            continue;
        }
        let mut stepped = Stepped::new(from);
        stepped.push(to);
        let between = stepped.sample(overstep, settings.world.wrap());

        let truth = *transform;
        if truth.translation == after.translation {
            transform.translation = between.position.to_bevy();
        }
        if truth.rotation == after.rotation {
            transform.rotation = between.rotation.normalize().to_bevy();
        }
        smoothed.swap = Some([*transform, truth]);
    }
}

pub(crate) fn restore(mut entities: Query<(&mut Transform, &mut Smoothed)>) {
    for (mut transform, mut smoothed) in &mut entities {
        if let Some([shown, truth]) = smoothed.swap {
            smoothed.swap = None;
            // What another system wrote in the meantime stays.
            if transform.translation == shown.translation {
                transform.translation = truth.translation;
            }
            if transform.rotation == shown.rotation {
                transform.rotation = truth.rotation;
            }
        }
    }
}
