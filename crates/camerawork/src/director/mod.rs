//! Many cameras at once: choosing between shots, and blending from one to the next.

mod any_rig;
mod blend;
mod choice;
mod custom_rig;
mod directing;
mod drift;
mod last_targets;
mod merging_split;
mod mix;
mod passage;
mod recording;
mod shot;
mod sight;
mod slots;
mod split;
mod trigger;
mod update;

pub use any_rig::AnyRig;
pub use blend::{Blend, BlendRule, Route};
pub use choice::{Choice, Sequence};
pub use custom_rig::CustomRig;
pub use directing::Director;
pub use merging_split::{Divider, MergingSplit, SplitScreen};
pub use recording::{RecordedFrame, Recording};
pub use shot::{Shot, ShotId};
pub use sight::ClearestSight;
pub use split::SplitLayout;
pub use trigger::Trigger;
