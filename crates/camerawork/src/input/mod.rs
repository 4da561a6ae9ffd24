//! What the player is doing, and what is bound to what.

mod axis;
mod button;
mod drag;
mod echo;
mod gamepad;
mod router;
mod state;

pub use axis::Axis;
pub use button::{Button, Buttons};
pub use drag::{Drag, Pointer, Touch};
pub use echo::WheelEcho;
pub use gamepad::{Gamepad, PadAxis};
pub use router::{Grab, Router, WindowInput};
pub use state::Input;
