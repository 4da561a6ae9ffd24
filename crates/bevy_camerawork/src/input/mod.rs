//! Bevy's input as the library's, and which camera gets it.

mod cursor;
mod gamepad;
mod translate;
mod wheel;

use bevy_camera::{Camera, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_input::gamepad::Gamepad;
use bevy_window::{WindowEvent, WindowRef};
use camerawork::glam::DVec2;
use camerawork::{Grab, Input, Router, WindowInput};

use self::cursor::Cursors;
use self::wheel::WheelPairs;
use crate::CameraRig;
use crate::gather::Screens;

/// Whose input a [`CameraRig`] gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSource {
    /// The mouse, touches, the keyboard and every gamepad that no other rig has.
    ///
    /// Of the active cameras with this source, the topmost under the pointer gets the input. It
    /// keeps it through a drag, and until the pointer is over another.
    #[default]
    Window,
    /// That of this gamepad entity alone, for one player of several.
    Gamepad(Entity),
    /// None, and the pointer passes through it: for a minimap or a mirror.
    None,
}

/// The window's input on its way to a camera, and where to withhold it.
#[derive(Resource, Clone, Debug, Default)]
pub struct CameraInput {
    /// The pointer is over a UI, so new clicks, touches and the wheel are not the camera's.
    pub ui_has_pointer: bool,
    /// A text field has the keyboard, so new presses of keys are not the camera's.
    pub ui_has_keyboard: bool,
    owner: Option<Entity>,
    pointed_window: Option<Entity>,
    router: Router,
    wheel: WheelPairs,
    input: Input,
    claimed_gamepads: Vec<Entity>,
}

impl CameraInput {
    /// The camera that gets the window's input.
    pub fn owner(&self) -> Option<Entity> {
        self.owner
    }
}

#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    rigs: Query<
        'w,
        's,
        (Entity, &'static CameraRig, Option<(&'static Camera, &'static RenderTarget)>),
    >,
    screens: Screens<'w, 's>,
}

/// A camera that takes the window's input.
struct Listener<'a> {
    entity: Entity,
    rig: &'a CameraRig,
    order: isize,
    window: Option<Entity>,
}

impl Cameras<'_, '_> {
    fn listener(&self, entity: Entity) -> Option<Listener<'_>> {
        let (entity, rig, camera) = self.rigs.get(entity).ok()?;
        let (order, window) = match camera {
            _ if rig.input != InputSource::Window => return None,
            Some((camera, _)) if !camera.is_active => return None,
            Some((camera, &RenderTarget::Window(window))) => (camera.order, Some(window)),
            Some((camera, _)) => (camera.order, None),
            None => (isize::MIN, Some(WindowRef::Primary)),
        };
        let window = window.and_then(|window| self.screens.entity(window));
        Some(Listener { entity, rig, order, window })
    }

    fn listeners(&self) -> impl Iterator<Item = Listener<'_>> {
        let rigs = self.rigs.iter().filter(|(_, rig, _)| rig.input == InputSource::Window);
        rigs.filter_map(|(entity, ..)| self.listener(entity))
    }

    fn under(&self, window: Option<Entity>, pixel: DVec2) -> Option<Entity> {
        let covers = |camera: &Listener| {
            camera.window == window && camera.rig.gathered.viewport.rect().contains(pixel)
        };
        self.listeners().filter(covers).max_by_key(|camera| camera.order).map(|c| c.entity)
    }
}

pub(crate) fn route(
    mut events: MessageReader<WindowEvent>,
    state: ResMut<CameraInput>,
    cameras: Cameras,
    mut cursors: Cursors,
    gamepads: Query<(), With<Gamepad>>,
) {
    let state = state.into_inner();
    state.input.end_frame();
    state.wheel.end_frame();
    (state.router.ui_has_pointer, state.router.ui_has_keyboard) =
        (state.ui_has_pointer, state.ui_has_keyboard);
    if state.owner.and_then(|owner| cameras.listener(owner)).is_none() {
        let main = cameras.listeners().min_by_key(|camera| (camera.window.is_none(), camera.order));
        state.owner = main.map(|camera| camera.entity);
    }
    let grabs = |owner: Option<Entity>| {
        owner.and_then(|owner| cameras.listener(owner)).is_some_and(|owner| owner.rig.grab_on_click)
    };
    if !(grabs(state.owner) && cursors.is_grabbed()) {
        cursors.release();
    }
    cursors.tell(&mut state.router);

    // A drag may have ended over another camera.
    if let (Some(pixel), None) = (state.input.cursor, state.input.drag) {
        state.owner = cameras.under(state.pointed_window, pixel).or(state.owner);
    }

    for event in events.read() {
        let Some((event, window)) = translate::translate(event, &cameras.screens) else { continue };
        if let WindowInput::Lines(lines) = event
            && cursors.is_on_x11()
            && state.wheel.is_echo(lines)
        {
            continue;
        }
        if let WindowInput::Cursor(pixel) | WindowInput::Touch(_, pixel) = event
            && state.input.drag.is_none()
            && state.router.grab() == Grab::Free
        {
            state.pointed_window = window;
            state.owner = cameras.under(window, pixel).or(state.owner);
        }
        state.router.grab_on_click = grabs(state.owner);
        state.router.route(event, &mut state.input);
        cursors.obey(&mut state.router, window);
    }

    state.claimed_gamepads.clear();
    if !gamepads.is_empty() {
        for (_, rig, _) in &cameras.rigs {
            if let InputSource::Gamepad(gamepad) = rig.input {
                state.claimed_gamepads.push(gamepad);
            }
        }
    }
}

/// This frame's input, for whichever rig it belongs to.
#[derive(SystemParam)]
pub(crate) struct Players<'w, 's> {
    window: Res<'w, CameraInput>,
    gamepads: Query<'w, 's, (Entity, &'static Gamepad)>,
}

impl Players<'_, '_> {
    /// Leaves `None` for a camera that gets no input.
    #[inline]
    pub fn fill(&self, slot: &mut Option<Box<Input>>, camera: Entity, source: InputSource) {
        match source {
            InputSource::Window if self.window.owner == Some(camera) => {
                let is_free = |gamepad| !self.window.claimed_gamepads.contains(&gamepad);
                **slot.get_or_insert_default() = self.with_gamepads(self.window.input, is_free);
            }
            InputSource::Gamepad(own) => {
                **slot.get_or_insert_default() = self.with_gamepads(Input::IDLE, |pad| pad == own);
            }
            InputSource::Window | InputSource::None => *slot = None,
        }
    }

    fn with_gamepads(&self, mut input: Input, counts: impl Fn(Entity) -> bool) -> Input {
        for (_, gamepad) in self.gamepads.iter().filter(|&(entity, _)| counts(entity)) {
            gamepad::add(gamepad, &mut input);
        }
        input
    }
}
