//! What is laid over a camera for the feel of it. Put these after all following and aiming.

mod dolly_zoom;
mod fov_kick;
mod impulse;
mod roll;
mod shake;

pub use dolly_zoom::DollyZoom;
pub use fov_kick::FovKick;
pub use impulse::Impulse;
pub use roll::Roll;
pub use shake::{Shake, Wobble};
