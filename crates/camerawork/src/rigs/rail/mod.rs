//! A camera on a path.

mod course;
mod heading;
mod ride;
mod tracker;

pub use course::Course;
pub use ride::{Rail, Travel};
