//! Narrowing a camera's viewport to a lens's fixed aspect.

use bevy_camera::Camera;
use bevy_ecs::change_detection::Mut;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{URect, UVec2};
use camerawork::{Lens, Viewport};

use crate::CameraRig;

/// Keeps the user's viewport while the camera has a narrower one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Letterbox(Option<Box<Narrowed>>);

#[derive(Clone, Debug)]
struct Narrowed {
    given: Option<bevy_camera::Viewport>,
    written: Option<URect>,
    /// As Bevy knew it at the time. It scales a viewport when this changes.
    scale_factor: Option<f32>,
}

impl Letterbox {
    /// The part of `whole` that the user gave the camera, bars included.
    #[inline]
    pub fn room(&mut self, camera: &Camera, whole: Viewport) -> Viewport {
        if let Some(narrowed) = &mut self.0 {
            narrowed.notice_changes(camera);
        }
        let given = self.0.as_ref().map_or(&camera.viewport, |narrowed| &narrowed.given);
        let Some(mut given) = given.clone() else { return whole };
        given.clamp_to_size(UVec2::new(whole.width, whole.height));
        let (corner, size) = (given.physical_position, given.physical_size);
        Viewport { x: corner.x, y: corner.y, width: size.x, height: size.y, ..whole }
    }

    #[inline]
    pub fn fit(&mut self, lens: &Lens, room: Viewport, mut camera: Mut<Camera>) {
        if lens.aspect.is_some() {
            self.narrow(lens, room, camera);
        } else if let Some(narrowed) = self.0.take() {
            camera.viewport = narrowed.given;
        }
    }

    fn narrow(&mut self, lens: &Lens, room: Viewport, mut camera: Mut<Camera>) {
        let picture = lens.picture(room);
        let [min, max] = [picture.min, picture.max]
            .map(|corner| UVec2::from(corner.round().as_uvec2().to_array()));
        let picture = URect { min, max };
        if picture.is_empty() {
            return;
        }
        let narrowed = self.0.get_or_insert_with(|| {
            let scale_factor = camera.target_scaling_factor();
            Box::new(Narrowed { given: camera.viewport.clone(), written: None, scale_factor })
        });
        narrowed.written = Some(picture);
        if rect(&camera) != Some(picture) {
            let viewport = camera.viewport.get_or_insert_default();
            (viewport.physical_position, viewport.physical_size) = (min, picture.size());
        }
    }
}

impl Narrowed {
    fn notice_changes(&mut self, camera: &Camera) {
        let now = camera.target_scaling_factor();
        match (std::mem::replace(&mut self.scale_factor, now), now) {
            (Some(was), Some(now)) if was != now => {
                if let Some(given) = &mut self.given {
                    for pixels in [&mut given.physical_position, &mut given.physical_size] {
                        *pixels = (pixels.as_vec2() * (now / was)).as_uvec2();
                    }
                }
            }
            _ if rect(camera) != self.written => self.given = camera.viewport.clone(),
            _ => {}
        }
        self.written = rect(camera);
    }
}

/// Without this a camera that loses its rig would keep the bars, at the size that they had.
pub(crate) fn give_back(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let narrowed =
        world.get_mut::<CameraRig>(entity).and_then(|mut rig| rig.link.letterbox.0.take());
    if let (Some(narrowed), Some(mut camera)) = (narrowed, world.get_mut::<Camera>(entity)) {
        camera.viewport = narrowed.given;
    }
}

fn rect(camera: &Camera) -> Option<URect> {
    camera.viewport.as_ref().and_then(|_| camera.physical_viewport_rect())
}
