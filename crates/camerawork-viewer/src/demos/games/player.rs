//! What the games read from the keyboard and the gamepad.

use camerawork::Button::*;
use camerawork::glam::DVec2;
use camerawork::{Axis, Buttons, Input, PadAxis};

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

/// The person at the controls, who may not have come yet.
#[derive(Default)]
pub struct Player {
    has_joined: bool,
    /// A tap that came and went between two steps of the game.
    has_tapped: bool,
}

impl Player {
    /// One who is playing from the start.
    pub fn joined() -> Self {
        Self { has_joined: true, ..Self::default() }
    }

    /// What they ask for in a frame of this many steps; `None` until they first ask for anything.
    /// In a flat game the arrows move too, since there is no camera to turn.
    pub fn intent(&mut self, input: &Input, is_flat: bool, steps: u32) -> Option<Intent> {
        let arrows = DVec2::from(ARROWS.map(|axis| axis.value(input))) * f64::from(is_flat);
        let push = DVec2::new(SIDEWAYS.value(input), FORWARDS.value(input)) + arrows;
        let has_tapped = self.has_tapped || input.was_pressed(ACTION);
        self.has_tapped = has_tapped && steps == 0;
        let push = push.clamp(DVec2::NEG_ONE, DVec2::ONE);
        let intent = Intent { push, action: has_tapped || input.is_held(ACTION) };
        self.has_joined |= intent != Intent::default();
        self.has_joined.then_some(intent)
    }
}
