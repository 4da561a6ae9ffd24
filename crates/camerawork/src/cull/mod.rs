//! Which objects a view can see.
//!
//! Start at [`Frustum::cull`] for many objects and [`Frustum::sees`] for one.

mod batch;
mod block;
mod detail;
mod exact;
mod frustum;
mod instruction_set;
mod kernel;
mod output;
mod placed_box;
mod set;
mod shapes;
mod single;

pub use batch::Cullable;
pub use detail::Detail;
pub use frustum::Frustum;
pub use instruction_set::InstructionSet;
pub use output::{CullOutput, VisibleMask};
pub use placed_box::PlacedBox;
pub use set::{BoxSet, CullSet, SphereSet};
pub use shapes::CullShape;
pub use single::BoundingVolume;
