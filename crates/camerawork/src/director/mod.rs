//! Many cameras at once: choosing between shots, and blending from one to the next.

mod any_rig;
mod custom_rig;

pub use any_rig::AnyRig;
pub use custom_rig::CustomRig;
