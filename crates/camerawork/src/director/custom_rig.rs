use std::any::Any;
use std::fmt::Debug;

use crate::rigs::Rig;

/// A rig of your own inside an [`AnyRig`](super::AnyRig).
///
/// It clones and compares like the rest, but serde cannot know its type. To save a director with
/// rigs of your own, make it a director of your own enum.
#[derive(Debug)]
pub struct CustomRig(pub(super) Box<dyn Erased>);

impl CustomRig {
    /// The rig, if it has this type.
    pub fn get<R: Any>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Like [`CustomRig::get`], for changing its settings.
    pub fn get_mut<R: Any>(&mut self) -> Option<&mut R> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }
}

impl Clone for CustomRig {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl PartialEq for CustomRig {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

/// `Clone` and `PartialEq` in a form that can be boxed.
pub(super) trait Erased: Rig + Any + Debug + Send + Sync {
    fn duplicate(&self) -> CustomRig;
    fn equals(&self, other: &CustomRig) -> bool;
}

impl<R: Rig + Any + Clone + Debug + PartialEq + Send + Sync> Erased for R {
    fn duplicate(&self) -> CustomRig {
        CustomRig(Box::new(self.clone()))
    }

    fn equals(&self, other: &CustomRig) -> bool {
        other.get() == Some(self)
    }
}
