//! Collecting each rig's frame from the ECS.

use bevy_camera::{Camera, Projection, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Real, Time};
use bevy_transform::components::Transform;
use bevy_window::{PrimaryWindow, Window, WindowRef};
use camerawork::{Pose, Viewport};

use crate::input::Players;
use crate::target::Places;
use crate::{CameraRig, CameraworkSettings, ToCamerawork};

pub(crate) fn gather(
    (time, real_time): (Res<Time>, Res<Time<Real>>),
    settings: Res<CameraworkSettings>,
    screens: Screens,
    players: Players,
    mut places: Places,
    mut rigs: Query<(
        Entity,
        &mut CameraRig,
        &Transform,
        Option<&ChildOf>,
        Option<(&Camera, &RenderTarget)>,
        Option<&mut Projection>,
    )>,
) {
    let primary = screens.window(WindowRef::Primary);
    for (entity, rig, &transform, parent, camera, projection) in &mut rigs {
        let rig = rig.into_inner();
        let (gathered, link) = (&mut rig.gathered, &mut rig.link);
        gathered.dt =
            Some(if rig.real_time { real_time.delta_secs_f64() } else { time.delta_secs_f64() });
        if settings.is_changed() || link.written.is_none() {
            (gathered.world, gathered.comfort) = (settings.world, settings.comfort);
        }
        players.fill(&mut gathered.input, entity, rig.input);
        gathered.targets.clear();
        gathered.targets.extend(rig.targets.iter().map(|&target| places.target(target)));

        let viewport = camera.map_or(primary, |(camera, target)| {
            link.letterbox.room(camera, screens.whole(camera, target, primary))
        });
        let is_resized = std::mem::replace(&mut gathered.viewport, viewport) != viewport;
        if let Some(projection) = projection
            && (is_resized || projection.is_changed() || link.written.is_none())
        {
            link.lens.read(projection, viewport, is_resized, &mut gathered.start.lens);
        }

        let is_given = link.written != Some(transform);
        if is_given {
            link.given = transform;
        }
        if is_given || parent.is_some() || link.parent.is_some() {
            link.parent = parent.and_then(|parent| places.global(parent.parent(), false));
            let Transform { translation, rotation, .. } = link
                .parent
                .map_or(link.given, |parent| parent.mul_transform(link.given).compute_transform());
            gathered.start.pose = Pose::new(translation.to_camerawork(), rotation.to_camerawork());
        }
    }
}

/// The sizes of what cameras draw to.
#[derive(SystemParam)]
pub(crate) struct Screens<'w, 's> {
    windows: Query<'w, 's, &'static Window>,
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Screens<'_, '_> {
    pub fn entity(&self, window: WindowRef) -> Option<Entity> {
        window.normalize(self.primary.iter().next()).map(|window| window.entity())
    }

    /// Empty for a window that is closed.
    pub fn window(&self, window: WindowRef) -> Viewport {
        let window = self.entity(window).and_then(|entity| self.windows.get(entity).ok());
        window.map_or(Viewport::new(0, 0), |window| {
            Viewport::new(window.physical_width(), window.physical_height())
                .with_scale_factor(window.scale_factor().into())
        })
    }

    /// A window is asked directly, because `Camera` hears of a resize only after the rigs have run.
    #[inline]
    fn whole(&self, camera: &Camera, target: &RenderTarget, primary: Viewport) -> Viewport {
        match *target {
            RenderTarget::Window(WindowRef::Primary) => primary,
            RenderTarget::Window(window) => self.window(window),
            RenderTarget::None { size } => Viewport::new(size.x, size.y),
            RenderTarget::Image(_) | RenderTarget::TextureView(_) => {
                let size = camera.physical_target_size().unwrap_or_default();
                Viewport::new(size.x, size.y)
                    .with_scale_factor(camera.target_scaling_factor().unwrap_or(1.0).into())
            }
        }
    }
}
