//! Rigs made of other rigs, which run in order.

use super::{Frame, Rig, Teleport};
use crate::camera::Camera;

/// Implements the trait by running `$each`, in which `$call!(rig)` makes the call on one part.
macro_rules! chain {
    ([$($generics:tt)*] $chain:ty, |$this:ident, $call:ident| $each:block) => {
        impl<$($generics)*> Rig for $chain {
            #[inline]
            fn apply(&mut self, mut camera: Camera, frame: &Frame) -> Camera {
                macro_rules! $call { ($rig:expr) => { camera = $rig.apply(camera, frame) } }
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
chain!([R: Rig] [R], |this, call| { for rig in this { call!(rig); } });
chain!([R: Rig, const N: usize] [R; N], |this, call| { call!(this.as_mut_slice()); });
chain!([R: Rig] Vec<R>, |this, call| { call!(this.as_mut_slice()); });
chain!([R: Rig] Option<R>, |this, call| { call!(this.as_mut_slice()); });
chain!([R: Rig + ?Sized] Box<R>, |this, call| { call!(**this); });
chain!([R: Rig + ?Sized] &mut R, |this, call| { call!(**this); });
