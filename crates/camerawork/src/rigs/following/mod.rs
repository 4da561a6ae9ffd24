//! Rigs that keep up with a target.

mod aim;
mod first_person;
mod follow;
mod follow_2d;
mod gaze;
mod look_ahead;
mod look_at;
mod rooms;
mod tether;
mod third_person;
mod zones;

pub use first_person::FirstPerson;
pub use follow::{Follow, FollowAxes};
pub use follow_2d::Follow2d;
pub use look_ahead::LookAhead;
pub use look_at::LookAt;
pub use rooms::Rooms;
pub use third_person::{Recenter, ThirdPerson};
pub use zones::Zones;
