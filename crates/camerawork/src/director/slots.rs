use super::{Shot, ShotId};
use crate::camera::Camera;

/// A shot, with what the director knows about it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Slot<R> {
    pub id: ShotId,
    pub is_inside: bool,
    /// It plays once and is on its way to its end, which it gets to even if its trigger is left.
    pub is_playing: bool,
    /// Its latest camera, for as long as it is running.
    pub camera: Option<Camera>,
    pub shot: Shot<R>,
}

impl<R> Slot<R> {
    /// Whether it may go on air.
    #[inline]
    pub fn is_wanted(&self) -> bool {
        self.shot.enabled && (self.is_inside || self.is_playing || self.shot.trigger.is_none())
    }
}

/// A director's shots, in the order that they were added, which is also that of their ids.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Slots<R> {
    pub all: Vec<Slot<R>>,
    added: usize,
}

impl<R> Slots<R> {
    pub const EMPTY: Self = Self { all: Vec::new(), added: 0 };

    pub fn add(&mut self, shot: Shot<R>) -> ShotId {
        let id = ShotId(self.added);
        self.added += 1;
        self.all.push(Slot { id, is_inside: false, is_playing: false, camera: None, shot });
        id
    }

    #[inline]
    pub fn index_of(&self, id: ShotId) -> Option<usize> {
        if self.all.get(id.0).is_some_and(|slot| slot.id == id) {
            return Some(id.0);
        }
        self.all.binary_search_by_key(&id, |slot| slot.id).ok()
    }

    #[inline]
    pub fn get(&self, id: ShotId) -> Option<&Slot<R>> {
        self.index_of(id).map(|index| &self.all[index])
    }

    #[inline]
    pub fn get_mut(&mut self, id: ShotId) -> Option<&mut Slot<R>> {
        self.index_of(id).map(|index| &mut self.all[index])
    }

    /// The wanted shot that ranks highest, then has the highest priority, then is `on_air`, then is first.
    pub fn best<Rank: Ord>(
        &self,
        on_air: Option<ShotId>,
        rank: impl Fn(&Slot<R>) -> Rank,
    ) -> Option<ShotId> {
        let wanted = self.all.iter().rev().filter(|slot| slot.is_wanted());
        let best =
            wanted.max_by_key(|slot| (rank(slot), slot.shot.priority, Some(slot.id) == on_air));
        best.map(|slot| slot.id)
    }
}
