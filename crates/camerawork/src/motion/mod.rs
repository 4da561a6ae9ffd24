//! Smoothing that gives the same result at any frame rate.

mod damper;
mod decay;
mod ease;
mod leg;
mod lens_blend;
mod noise;
mod path;
mod per_axis;
mod smooth;
mod spring;
mod stepped;
mod substeps;
mod target;
mod taylor;
mod trail;
mod upright;

pub use damper::Damper;
pub(crate) use decay::{Decay, lag_per_axis};
pub use ease::Ease;
pub(crate) use noise::noise;
pub use path::Path;
pub(crate) use path::PathPlace;
pub use per_axis::PerAxis;
pub(crate) use smooth::short_way;
pub use smooth::{Angle, Smooth};
pub use spring::Spring;
pub use stepped::Stepped;
pub(crate) use substeps::{TURN_PER_STEP, steps_for_time, steps_for_turn};
pub use target::Target;
pub(crate) use taylor::taylor_terms;
pub(crate) use trail::{INSTANT, is_time};
pub(crate) use upright::half_turn;
