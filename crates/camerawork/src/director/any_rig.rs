use super::{CustomRig, Director};
use crate::camera::{Camera, Lens, Pose};
use crate::rigs::*;

/// Declares the enum with a variant for each of these rigs, named after its type.
macro_rules! any_rig {
    ($($rig:ident,)*) => {
        /// Any rig at all, as one type: what a director's shots, rig files and inspectors hold.
        ///
        /// Every built-in rig converts to it with `into`, and so does a tuple of them. To reach a
        /// setting afterwards, match on its [parts](AnyRig::parts_mut):
        ///
        /// ```
        /// # use camerawork::*;
        /// let mut rig = AnyRig::from((Lens::default(), Fly::at([0.0, 2.0, 5.0])));
        /// if let [_, AnyRig::Fly(fly)] = rig.parts_mut() {
        ///     fly.walk = true;
        /// }
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[allow(clippy::large_enum_variant, reason = "a box would be in the way of every match")]
        #[non_exhaustive]
        pub enum AnyRig {
            $(
                #[doc = concat!("A [`", stringify!($rig), "`].")]
                $rig($rig),
            )*
            /// Rigs that run in order.
            Chain(Vec<AnyRig>),
            /// A director, which may itself be a shot of another.
            Director(Box<Director>),
            /// A rig of your own, from [`AnyRig::custom`]. Serialising it is an error.
            #[cfg_attr(feature = "serde", serde(skip))]
            Custom(CustomRig),
        }

        $(
            impl From<$rig> for AnyRig {
                fn from(rig: $rig) -> Self {
                    Self::$rig(rig)
                }
            }
        )*

        /// Evaluates `$call` with `$inner` bound to the rig inside.
        macro_rules! with_inner {
            ($any:expr, |$inner:ident| $call:expr) => {
                match $any {
                    $(AnyRig::$rig($inner) => $call,)*
                    AnyRig::Chain($inner) => $call,
                    AnyRig::Director($inner) => $call,
                    AnyRig::Custom(CustomRig($inner)) => $call,
                }
            };
        }
    };
}

any_rig! {
    Avoid,
    Bounds,
    Camera,
    Confine,
    DollyZoom,
    FirstPerson,
    Fly,
    Follow,
    Follow2d,
    FovKick,
    Free,
    Group,
    KeepVerticals,
    Lens,
    LookAt,
    Orbit,
    PanZoom,
    Parallax,
    PixelExact,
    Pose,
    Rail,
    Roll,
    Rooms,
    Shake,
    ThirdPerson,
}

impl AnyRig {
    /// Wraps a rig of your own, so that it can stand among the built-in ones.
    pub fn custom<R>(rig: R) -> Self
    where
        R: Rig + Clone + std::fmt::Debug + PartialEq + Send + Sync + 'static,
    {
        Self::Custom(CustomRig(Box::new(rig)))
    }

    /// The rigs of a chain, in order; any other rig is its own one part.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Chain(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// Like [`AnyRig::parts`], for changing their settings.
    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Chain(parts) => parts,
            _ => std::slice::from_mut(self),
        }
    }

    /// Calls `visit` on this rig, and then on every rig inside it: parts and shots, at any depth.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Chain(parts) => parts.iter_mut().for_each(|part| part.visit_mut(visit)),
            Self::Director(director) => {
                director.shots_mut().for_each(|(_, shot)| shot.rig.visit_mut(visit));
            }
            _ => {}
        }
    }
}

impl AnyRig {
    /// [`Rig::apply`] and then [`Rig::has_cut`]. A camera is large, and this never copies it whole.
    fn apply_in_place(&mut self, camera: &mut Camera, frame: &Frame) -> bool {
        let Self::Chain(parts) = self else {
            return with_inner!(self, |rig| {
                *camera = rig.apply(*camera, frame);
                rig.has_cut()
            });
        };
        parts.iter_mut().fold(false, |is_after_cut, part| {
            if is_after_cut {
                part.reset();
            }
            part.apply_in_place(camera, frame) || is_after_cut
        })
    }
}

impl Rig for AnyRig {
    #[inline]
    fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
        self.apply_in_place(&mut camera, frame);
        camera
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        with_inner!(self, |rig| rig.take_over(camera, frame));
    }

    fn teleport(&mut self, teleport: Teleport) {
        with_inner!(self, |rig| rig.teleport(teleport));
    }

    fn reset(&mut self) {
        with_inner!(self, |rig| rig.reset());
    }

    fn has_cut(&self) -> bool {
        with_inner!(self, |rig| rig.has_cut())
    }

    fn seconds_left(&self) -> Option<f64> {
        with_inner!(self, |rig| rig.seconds_left())
    }
}

/// A chain of no rigs, which leaves the camera as it is.
impl Default for AnyRig {
    fn default() -> Self {
        Self::Chain(Vec::new())
    }
}

impl From<Director> for AnyRig {
    fn from(director: Director) -> Self {
        Self::Director(Box::new(director))
    }
}

impl<R: Into<Self>> From<Vec<R>> for AnyRig {
    fn from(parts: Vec<R>) -> Self {
        Self::Chain(parts.into_iter().map(Into::into).collect())
    }
}

macro_rules! from_tuple {
    ($($part:ident $index:tt)*) => {
        impl<$($part: Into<AnyRig>),*> From<($($part,)*)> for AnyRig {
            fn from(parts: ($($part,)*)) -> Self {
                Self::Chain(vec![$(parts.$index.into()),*])
            }
        }
    };
}

from_tuple!(A 0 B 1);
from_tuple!(A 0 B 1 C 2);
from_tuple!(A 0 B 1 C 2 D 3);
from_tuple!(A 0 B 1 C 2 D 3 E 4);
from_tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
from_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
from_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
