use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_window::{CursorGrabMode, CursorOptions, RawHandleWrapper};
use camerawork::{Grab, Router};
use raw_window_handle::RawWindowHandle;

/// The windows' `CursorOptions`, which have the last word, so that a game can grab the cursor too.
#[derive(SystemParam)]
pub(crate) struct Cursors<'w, 's> {
    windows: Query<'w, 's, (&'static mut CursorOptions, Option<&'static RawHandleWrapper>)>,
    /// The window in which the plugin, and not the game, has grabbed the cursor.
    grabbed_in: Local<'s, Option<Entity>>,
}

impl Cursors<'_, '_> {
    pub fn is_grabbed(&self) -> bool {
        self.mode() != Grab::Free
    }

    pub fn is_on_x11(&self) -> bool {
        let mut handles = self.windows.iter().filter_map(|(_, it)| Some(it?.get_window_handle()));
        handles.any(|handle| matches!(handle, RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
    }

    pub fn tell(&self, router: &mut Router) {
        let mode = self.mode();
        router.wants_grab = mode != Grab::Free;
        router.update_grab(|asked| asked == mode);
    }

    /// Grabs the cursor in `window`, or lets it go, if an event has made the router ask for that.
    pub fn obey(&mut self, router: &mut Router, window: Option<Entity>) {
        match (router.wants_grab, router.grab(), window) {
            (true, Grab::Free, Some(window)) => self.grab(window),
            (false, Grab::Locked | Grab::Confined, _) => self.release(),
            _ => return,
        }
        self.tell(router);
    }

    /// Bevy falls back to confining by itself, and clears the mode if that fails too.
    fn grab(&mut self, window: Entity) {
        if let Ok((mut options, _)) = self.windows.get_mut(window) {
            (options.grab_mode, options.visible) = (CursorGrabMode::Locked, false);
            *self.grabbed_in = Some(window);
        }
    }

    pub fn release(&mut self) {
        if let Some(window) = self.grabbed_in.take()
            && let Ok((mut options, _)) = self.windows.get_mut(window)
        {
            (options.grab_mode, options.visible) = (CursorGrabMode::None, true);
        }
    }

    fn mode(&self) -> Grab {
        let mut modes = self.windows.iter().map(|(options, _)| {
            match options.grab_mode {
                CursorGrabMode::None => Grab::Free,
                // A cursor that can be seen is kept in the window for pointing, as in a strategy game.
                CursorGrabMode::Confined if options.visible => Grab::Free,
                // Bevy does not say when it has fallen back, which on X11 it always does.
                _ if self.is_on_x11() => Grab::Confined,
                _ => Grab::Locked,
            }
        });
        modes.find(|&mode| mode != Grab::Free).unwrap_or_default()
    }
}
