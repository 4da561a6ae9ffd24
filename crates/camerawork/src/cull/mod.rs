//! Which objects a view can see.

mod frustum;

pub use frustum::Frustum;
