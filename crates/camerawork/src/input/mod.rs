//! What the player is doing, and what is bound to what.

mod axis;
mod button;
mod drag;
mod gamepad;
mod state;

pub use axis::Axis;
pub use button::{Button, Buttons};
pub use drag::{Drag, Pointer, Touch};
pub use gamepad::{Gamepad, PadAxis};
pub use state::Input;
