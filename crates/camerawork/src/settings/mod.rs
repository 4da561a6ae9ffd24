//! Every rig's settings as a form, which rig files and inspectors fill in.
//!
//! A rig [lists its settings](Settings) once, with their names, units and ranges, and any [`Form`]
//! can then read or change them. Names are those of the rig's fields, and angles are in degrees.
//! Implement [`Settings`] for a rig of your own to get an inspector for it.

mod any_rig;
mod camera;
mod controls;
mod directing;
mod effects;
mod following;
mod form;
mod list;
mod navigation;
mod rail;
mod range;

pub use form::{Form, Numbers, Settings, Value};
pub use list::List;
pub use range::Range;
