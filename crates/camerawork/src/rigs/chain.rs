//! Rigs made of other rigs, which run in order.

use super::{Frame, Rig, Teleport};
use crate::camera::Camera;

/// Runs one part, which starts afresh if a part before it has `cut`.
#[inline(always)]
fn apply_part<R: Rig + ?Sized>(
    rig: &mut R,
    camera: Camera,
    frame: &Frame,
    cut: &mut bool,
) -> Camera {
    if *cut {
        rig.reset();
    }
    let camera = rig.apply(camera, frame);
    *cut |= rig.has_cut();
    camera
}

/// Implements the trait by running `$each`, in which `$call!(rig)` makes the call on one part.
macro_rules! chain {
    ([$($generics:tt)*] $chain:ty, |$this:ident, $call:ident| $each:block) => {
        impl<$($generics)*> Rig for $chain {
            #[inline]
            fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
                let mut cut = false;
                macro_rules! $call {
                    ($rig:expr) => { camera = apply_part(&mut $rig, camera, frame, &mut cut) }
                }
                let $this = self;
                $each
                camera
            }

            fn take_over(&mut self, camera: &Camera, frame: &Frame) {
                macro_rules! $call { ($rig:expr) => { $rig.take_over(camera, frame) } }
                let $this = self;
                $each
            }

            fn teleport(&mut self, teleport: Teleport) {
                macro_rules! $call { ($rig:expr) => { $rig.teleport(teleport) } }
                let $this = self;
                $each
            }

            fn reset(&mut self) {
                macro_rules! $call { ($rig:expr) => { $rig.reset() } }
                let $this = self;
                $each
            }

            #[inline]
            fn has_cut(&self) -> bool {
                let mut cut = false;
                macro_rules! $call { ($rig:expr) => { cut |= $rig.has_cut() } }
                let $this = self;
                $each
                cut
            }

            fn seconds_left(&self) -> Option<f64> {
                let mut longest = None;
                macro_rules! $call {
                    ($rig:expr) => {
                        longest = $rig.seconds_left().into_iter().chain(longest).reduce(f64::max)
                    }
                }
                let $this = self;
                $each
                longest
            }
        }
    };
}

macro_rules! tuple {
    ($($part:ident $index:tt)*) => {
        chain!([$($part: Rig),*] ($($part,)*), |this, call| { $(call!(this.$index);)* });
    };
}

tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);

chain!([R: Rig] [R], |this, call| { for rig in this { call!(*rig); } });
chain!([R: Rig, const N: usize] [R; N], |this, call| { call!(this[..]); });
chain!([R: Rig] Vec<R>, |this, call| { call!(this[..]); });
chain!([R: Rig] Option<R>, |this, call| { if let Some(rig) = this { call!(*rig); } });
chain!([R: Rig + ?Sized] Box<R>, |this, call| { call!(**this); });
chain!([R: Rig + ?Sized] &mut R, |this, call| { call!(**this); });
