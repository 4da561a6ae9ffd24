use std::ops::{Index, IndexMut};

use super::last_targets::LastTargets;
use super::mix::{Mix, Source};
use super::sight::Lookout;
use super::slots::Slots;
use super::{AnyRig, Blend, BlendRule, Choice, Shot, ShotId};
use crate::camera::Camera;
use crate::rigs::{Frame, Rig};

/// Keeps many shots, puts the most wanted on air, and blends from one to the next.
///
/// Only the shots in the picture run; one that comes into it is first [reset](Rig::reset). Each
/// starts from the camera that the director is given, and with no shot wanted that is what it
/// passes on. What you change between two updates happens at the start of the second; triggers and
/// timers act at their exact moment within it.
///
/// ```
/// # use camerawork::*;
/// let mut director = Director::new(Blend::ease(0.8));
/// director.add(Fly::at([0.0, 2.0, 5.0]), 0);
/// let map = director.add(Pose::looking_at([0.0, 50.0, 0.0], [0.0; 3], World::Y_UP), -1);
/// let frame = Frame::new(1.0 / 60.0, Viewport::new(800, 600));
/// director.update(&frame);
///
/// director[map].priority = 1;
/// let camera = director.update(&frame);
/// assert!(director.is_blending() && director.on_air() == Some(map));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Director<R = AnyRig> {
    /// The blend for every change of shot that has no rule.
    pub blend: Blend,
    /// The blends for particular shots.
    pub rules: Vec<BlendRule>,
    /// How it picks a shot.
    pub choice: Choice,
    pub(super) slots: Slots<R>,
    pub(super) mix: Mix,
    pub(super) targets: LastTargets,
    pub(super) lookout: Lookout,
    pub(super) time: f64,
    pub(super) has_cut: bool,
    /// No shot has been touched since the one on air won by priority, so none needs a look.
    pub(super) is_settled: bool,
    /// A trigger, or the end of the shot on air, could change the choice within a frame.
    pub(super) is_watching: bool,
}

impl Director {
    /// A director with no shots yet. For shots of your own type, see [`Director::default`].
    pub fn new(blend: Blend) -> Self {
        Self { blend, ..Self::default() }
    }
}

/// A director with no shots yet, for rigs of any one type: `Director::<MyRig>::default()`.
impl<R> Default for Director<R> {
    fn default() -> Self {
        Self {
            blend: Blend::default(),
            rules: Vec::new(),
            choice: Choice::Priority,
            slots: Slots::EMPTY,
            mix: Mix::default(),
            targets: Vec::new().into(),
            lookout: Lookout::default(),
            time: 0.0,
            has_cut: false,
            is_settled: false,
            is_watching: false,
        }
    }
}

impl<R> Director<R> {
    /// Adds a rig as a shot. The one with the highest priority goes on air.
    pub fn add(&mut self, rig: impl Into<R>, priority: i32) -> ShotId {
        self.add_shot(Shot::new(rig, priority))
    }

    /// Adds a shot that has a name, a trigger or the like.
    pub fn add_shot(&mut self, shot: Shot<R>) -> ShotId {
        self.is_settled = false;
        self.slots.add(shot)
    }

    /// Takes a shot out, with its rules and steps. If it is in the picture, that blends away smoothly.
    pub fn remove(&mut self, id: ShotId) -> Option<Shot<R>> {
        let slot = self.slots.all.remove(self.slots.index_of(id)?);
        self.rules.retain(|rule| rule.from != Some(id) && rule.to != Some(id));
        if let Choice::Sequence(sequence) = &mut self.choice {
            sequence.steps.retain(|&(shot, _)| shot != id);
        }
        self.mix.let_go(Source::Shot(id));
        self.is_settled = false;
        Some(slot.shot)
    }

    /// Adds a rule for getting from one shot to another. `None` stands for any shot.
    pub fn blend_between(
        &mut self,
        from: impl Into<Option<ShotId>>,
        to: impl Into<Option<ShotId>>,
        blend: Blend,
    ) {
        let (from, to) = (from.into(), to.into());
        self.rules.retain(|rule| (rule.from, rule.to) != (from, to));
        self.rules.push(BlendRule { from, to, blend });
    }

    /// A shot, unless it has been removed. `director[id]` is the same, but panics if it has.
    pub fn get(&self, id: ShotId) -> Option<&Shot<R>> {
        self.slots.get(id).map(|slot| &slot.shot)
    }

    /// Like [`Director::get`], for changing it.
    pub fn get_mut(&mut self, id: ShotId) -> Option<&mut Shot<R>> {
        self.is_settled = false;
        self.slots.get_mut(id).map(|slot| &mut slot.shot)
    }

    /// The first shot with this name.
    pub fn find(&self, name: &str) -> Option<ShotId> {
        self.shots().find(|(_, shot)| shot.name == name).map(|(id, _)| id)
    }

    /// Every shot, in the order that they were added.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = (ShotId, &Shot<R>)> {
        self.slots.all.iter().map(|slot| (slot.id, &slot.shot))
    }

    /// Like [`Director::shots`], for changing them.
    pub fn shots_mut(&mut self) -> impl ExactSizeIterator<Item = (ShotId, &mut Shot<R>)> {
        self.is_settled = false;
        self.slots.all.iter_mut().map(|slot| (slot.id, &mut slot.shot))
    }

    /// The shot that was on air after the last update, or was being blended to.
    pub fn on_air(&self) -> Option<ShotId> {
        self.mix.newest()?.shot()
    }

    /// Whether the picture is still on its way to the shot on air.
    pub fn is_blending(&self) -> bool {
        self.mix.is_blending()
    }

    /// A shot's own camera, for drawing it from outside: where it is, or where it would start.
    ///
    /// For a shot that is not running this clones its rig, and starts from the default camera.
    pub fn preview(&self, id: ShotId, frame: &Frame) -> Option<Camera>
    where
        R: Rig + Clone,
    {
        let slot = self.slots.get(id)?;
        slot.camera.or_else(|| {
            let mut rig = slot.shot.rig.clone();
            rig.reset();
            Some(rig.update(&frame.paused()))
        })
    }
}

impl<R> Index<ShotId> for Director<R> {
    type Output = Shot<R>;

    fn index(&self, id: ShotId) -> &Shot<R> {
        self.get(id).expect("the shot should be one of this director's")
    }
}

impl<R> IndexMut<ShotId> for Director<R> {
    fn index_mut(&mut self, id: ShotId) -> &mut Shot<R> {
        self.get_mut(id).expect("the shot should be one of this director's")
    }
}
