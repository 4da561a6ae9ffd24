//! Which objects a view can see.
//!
//! Start at [`Frustum::cull`] for many objects and [`Frustum::sees`] for one.

mod batch;
mod block;
mod detail;
mod exact;
mod frustum;
mod index;
mod instruction_set;
mod kernel;
mod output;
#[cfg(feature = "rayon")]
mod parallel;
mod placed_box;
mod prefetch;
mod rows;
mod set;
mod shapes;
mod sieve;
mod single;
mod stream;

pub use batch::Cullable;
pub use detail::Detail;
pub use frustum::Frustum;
pub use index::{BoxIndex, Picked};
pub use instruction_set::InstructionSet;
pub use output::{CullOutput, VisibleMask};
#[cfg(feature = "rayon")]
pub use parallel::Parallel;
pub use placed_box::PlacedBox;
pub use set::{BoxSet, CullSet, SphereSet};
pub use shapes::CullShape;
pub use single::BoundingVolume;
