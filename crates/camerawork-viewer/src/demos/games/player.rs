//! What the games read from the keyboard and the gamepad.

use camerawork::Button::*;
use camerawork::glam::{DVec2, DVec3};
use camerawork::{Axis, Buttons, Input, PadAxis, World};

const SIDEWAYS: Axis = Axis::new(&[KeyA, PadLeft], &[KeyD, PadRight], Some(PadAxis::LeftX));
const FORWARDS: Axis = Axis::new(&[KeyS, PadDown], &[KeyW, PadUp], Some(PadAxis::LeftY));
const ARROWS: [Axis; 2] =
    [Axis::new(&[ArrowLeft], &[ArrowRight], None), Axis::new(&[ArrowDown], &[ArrowUp], None)];
const ACTION: Buttons = Buttons::of(&[Space, PadSouth]);

/// What a player, or the game itself, asks for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Intent {
    /// Right, and up or forward.
    pub push: DVec2,
    /// Jump or fire.
    pub action: bool,
}

impl Intent {
    /// The level way that it pushes, at most one unit long, for a camera with this yaw.
    pub fn way(self, yaw: f64, world: &World) -> DVec3 {
        let way = world.offset_axes() * DVec3::new(self.push.x, 0.0, -self.push.y);
        world.yaw_rotation(yaw) * way.clamp_length_max(1.0)
    }
}

/// The person at the controls, who may not have come yet.
#[derive(Default)]
pub struct Player {
    /// Has the arrows and Enter, and leaves the other keys to the first.
    is_second: bool,
    has_joined: bool,
    /// A tap that came and went between two steps of the game.
    has_tapped: bool,
}

impl Player {
    /// One who is playing from the start.
    pub fn joined() -> Self {
        Self { has_joined: true, ..Self::default() }
    }

    /// The second of two at one keyboard.
    pub fn second() -> Self {
        Self { is_second: true, ..Self::default() }
    }

    /// What they ask for in a frame of this many steps; `None` until they first ask for anything.
    /// In a flat game the arrows move too, since there is no camera to turn.
    pub fn intent(&mut self, input: &Input, is_flat: bool, steps: u32) -> Option<Intent> {
        let arrows = DVec2::from(ARROWS.map(|axis| axis.value(input)));
        let keys = DVec2::new(SIDEWAYS.value(input), FORWARDS.value(input));
        let (push, action) = match self.is_second {
            true => (arrows, Enter.into()),
            false => (keys + arrows * f64::from(is_flat), ACTION),
        };
        let has_tapped = self.has_tapped || input.was_pressed(action);
        self.has_tapped = has_tapped && steps == 0;
        let push = push.clamp(DVec2::NEG_ONE, DVec2::ONE);
        let intent = Intent { push, action: has_tapped || input.is_held(action) };
        self.has_joined |= intent != Intent::default();
        self.has_joined.then_some(intent)
    }
}
