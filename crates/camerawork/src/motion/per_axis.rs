use glam::{DVec2, DVec3};

/// A setting given as one number for all axes, or as one for each: `0.2` or `[0.2, 0.5]`.
pub trait PerAxis<Vector> {
    /// The number for each axis.
    fn per_axis(self) -> Vector;
}

macro_rules! per_axis {
    ($vector:ty, $axes:literal) => {
        impl PerAxis<$vector> for f64 {
            fn per_axis(self) -> $vector {
                <$vector>::splat(self)
            }
        }

        impl PerAxis<$vector> for [f64; $axes] {
            fn per_axis(self) -> $vector {
                self.into()
            }
        }

        impl PerAxis<$vector> for $vector {
            fn per_axis(self) -> $vector {
                self
            }
        }
    };
}

per_axis!(DVec2, 2);
per_axis!(DVec3, 3);
