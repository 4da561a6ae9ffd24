//! A director's frame, split at each moment when the choice of shot can change.

use std::mem;

use super::last_targets::LastTargets;
use super::mix::{Mix, Source};
use super::sight::Lookout;
use super::slots::Slot;
use super::{Blend, BlendRule, Choice, Director};
use crate::camera::Camera;
use crate::input::Input;
use crate::motion::INSTANT;
use crate::rigs::{Frame, Rig, Teleport};

/// Bounds the cost of a very long frame. What is left of it after this many splits runs in one go.
const MAX_SPLITS: usize = 64;

impl<R: Rig> Rig for Director<R> {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        self.has_cut = false;
        let mut last = mem::replace(&mut self.targets, LastTargets(Vec::new()));
        last.begin(frame);
        let wrap = frame.world().wrap();
        let mut left = frame.dt();
        // Presses and mouse motion count once, in the first part.
        let mut held: Option<Input> = None;

        if !(self.is_settled && matches!(self.choice, Choice::Priority)) {
            self.cross_triggers(&last, &frame.with_targets(&last.0), 0.0);
            self.choose(camera, &frame.paused().with_targets(&last.0));
        }
        for _ in 0..MAX_SPLITS {
            let Some(share) = self.next_change(&last, frame, left) else { break };
            // Changes that all but coincide are one change, with no shot flashing up between them.
            let share = (share + INSTANT / left).min(1.0);
            self.cross_triggers(&last, frame, share);
            last.advance(frame.targets(), share, wrap);
            let input = held.as_ref().unwrap_or(frame.input());
            let part = frame.lasting(left * share).with_input(input).with_targets(&last.0);
            self.run(&camera, &part);
            self.choose(camera, &part.paused());
            left -= left * share;
            held.get_or_insert(*frame.input()).end_frame();
        }
        self.run(&camera, &frame.lasting(left).with_input(held.as_ref().unwrap_or(frame.input())));
        last.advance(frame.targets(), 1.0, wrap);
        self.targets = last;
        self.mix.camera().unwrap_or(camera)
    }

    /// Blends from `camera` to the shot that is wanted, even where the rule is to cut. A sequence
    /// starts again.
    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        if camera.pose.is_usable() && camera.lens.is_usable() {
            self.mix.cut_to(Source::Coasting, *camera);
            self.stop_unused();
            self.targets.0.clear();
            self.targets.begin(frame);
            (self.time, self.lookout, self.is_settled) = (0.0, Lookout::default(), false);
            self.slots.all.iter_mut().for_each(|slot| slot.is_playing = false);
        }
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.mix.teleport(teleport);
        self.targets.teleport(teleport);
        for slot in &mut self.slots.all {
            slot.shot.rig.teleport(teleport);
            slot.camera.teleport(teleport);
            if let Some(trigger) = &mut slot.shot.trigger {
                trigger.volume = trigger.volume.translated(teleport.of_world());
            }
        }
    }

    /// Cuts to the shot that is wanted, and starts a sequence again.
    fn reset(&mut self) {
        (self.mix, self.lookout) = (Mix::default(), Lookout::default());
        (self.time, self.is_settled) = (0.0, false);
        self.targets.0.clear();
        for slot in &mut self.slots.all {
            (slot.camera, slot.is_inside, slot.is_playing) = (None, false, false);
        }
    }

    /// Also true of the first update, and when the shot on air has itself cut.
    fn has_cut(&self) -> bool {
        self.has_cut
    }

    fn seconds_left(&self) -> Option<f64> {
        match &self.choice {
            Choice::Sequence(sequence) if !sequence.looping => {
                Some((sequence.seconds() - self.time).max(0.0))
            }
            _ => None,
        }
    }
}

impl<R: Rig> Director<R> {
    /// The share of the `left` seconds of the frame after which a trigger or a timer next acts.
    fn next_change(&self, last: &LastTargets, frame: &Frame, left: f64) -> Option<f64> {
        let wait = match &self.choice {
            Choice::Priority if !self.is_watching => return None,
            Choice::Priority => None,
            Choice::Sequence(sequence) => sequence.at(self.time).1,
            Choice::ClearestSight(_) => Some(self.lookout.next_test - self.time),
        };
        let end = self.playing_once().and_then(|slot| slot.shot.rig.seconds_left());
        let timers =
            wait.into_iter().chain(end).filter(|&wait| left > 0.0 && wait <= left + INSTANT / 2.0);
        let crossings = self.slots.all.iter().filter_map(|slot| crossing(slot, last, frame));
        crossings.chain(timers.map(|wait| (wait / left).clamp(0.0, 1.0))).reduce(f64::min)
    }

    /// The shot on air, if it is to be disabled at its end.
    fn playing_once(&self) -> Option<&Slot<R>> {
        self.slots.get(self.on_air()?).filter(|slot| slot.shot.once)
    }

    /// Notes the triggers that are entered or left within a share of the way to the frame's targets.
    fn cross_triggers(&mut self, last: &LastTargets, frame: &Frame, share: f64) {
        for slot in &mut self.slots.all {
            slot.is_inside ^= crossing(slot, last, frame).is_some_and(|crossing| crossing <= share);
        }
    }

    /// Decides what should be on air at one `moment`, and starts the change if that is one.
    fn choose(&mut self, incoming: Camera, moment: &Frame) {
        self.stop_unused();
        let (on_air, showing) = (self.on_air(), self.mix.camera());
        if let Some(slot) = on_air.and_then(|id| self.slots.get_mut(id)) {
            slot.is_playing = slot.shot.once && slot.shot.rig.seconds_left().is_some();
            slot.shot.enabled &= !(slot.is_playing && slot.shot.rig.is_finished());
        }
        let by_priority = || self.slots.best(on_air, |_| ());
        let wanted = match &self.choice {
            Choice::Priority => by_priority(),
            Choice::Sequence(sequence) => {
                let is_wanted = |&id: &_| self.slots.get(id).is_some_and(Slot::is_wanted);
                sequence.at(self.time).0.filter(is_wanted).or_else(by_priority)
            }
            Choice::ClearestSight(sight) => {
                for slot in self.slots.all.iter_mut().filter(|slot| slot.is_wanted()) {
                    start(slot, incoming, None, moment);
                }
                self.lookout.choose(sight, &self.slots, on_air, self.time, moment)
            }
        };
        self.is_settled = matches!(self.choice, Choice::Priority);
        self.is_watching =
            self.slots.all.iter().any(|slot| {
                slot.shot.trigger.is_some() || slot.shot.once && Some(slot.id) == wanted
            });

        let source = wanted.map_or(Source::Incoming, Source::Shot);
        let before = self.mix.newest();
        if before == Some(source) {
            return;
        }
        if let Some(left) = on_air.and_then(|id| self.slots.get_mut(id)) {
            left.is_playing = false;
            left.shot.enabled &= !left.shot.once;
        }
        let mut slot = wanted.and_then(|id| self.slots.get_mut(id));
        if let Some(slot) = slot.as_mut().filter(|slot| slot.shot.once) {
            // It starts from the top even if its last showing is still fading out.
            self.mix.let_go(source);
            slot.camera = None;
        }
        let camera = slot.map_or(incoming, |slot| start(slot, incoming, showing, moment));
        let mut blend = BlendRule::best(&self.rules, on_air, wanted).unwrap_or(self.blend);
        if before == Some(Source::Coasting) && blend.is_cut() {
            blend = Blend::default();
        }
        if before.is_none() || blend.is_cut() || moment.comfort().cut_blends {
            self.mix.cut_to(source, camera);
            self.has_cut = true;
        } else {
            self.mix.blend_to(source, blend);
        }
        self.stop_unused();
    }

    /// Runs the live shots and the blends, for a frame in which the choice does not change.
    fn run(&mut self, incoming: &Camera, frame: &Frame) {
        self.time += frame.dt();
        let advance = |slot: &mut Slot<R>| {
            slot.camera = Some(slot.shot.rig.apply(*incoming, frame));
        };
        if matches!(self.choice, Choice::ClearestSight(_)) {
            self.slots.all.iter_mut().filter(|slot| slot.camera.is_some()).for_each(advance);
        } else {
            for (index, source) in self.mix.sources().enumerate() {
                let has_run = self.mix.sources().take(index).any(|earlier| earlier == source);
                if !has_run && let Some(slot) = source.shot().and_then(|id| self.slots.get_mut(id))
                {
                    advance(slot);
                }
            }
        }
        let mut shown = self.mix.sources().filter_map(|source| self.slots.get(source.shot()?));
        self.has_cut |= shown.any(|slot| slot.shot.rig.has_cut());
        drop(shown);

        let has_ended = self.mix.advance(frame, |source| match source {
            Source::Shot(id) => self.slots.get(id)?.camera.as_ref(),
            Source::Incoming => Some(incoming),
            Source::Coasting => None,
        });
        if has_ended {
            self.stop_unused();
        }
    }

    fn stop_unused(&mut self) {
        let runs_all = matches!(self.choice, Choice::ClearestSight(_));
        for slot in self.slots.all.iter_mut().filter(|slot| slot.camera.is_some()) {
            let is_shown = self.mix.sources().any(|source| source == Source::Shot(slot.id));
            if !(is_shown || runs_all && slot.is_wanted()) {
                slot.camera = None;
            }
        }
    }
}

/// The camera of a shot at one `moment`, at which it starts unless it is running already.
fn start<R: Rig>(
    slot: &mut Slot<R>,
    incoming: Camera,
    showing: Option<Camera>,
    moment: &Frame,
) -> Camera {
    *slot.camera.get_or_insert_with(|| {
        match showing.filter(|_| slot.shot.take_over && !slot.shot.once) {
            Some(showing) => slot.shot.rig.take_over(&showing, moment),
            None => slot.shot.rig.reset(),
        }
        slot.shot.rig.apply(incoming, moment)
    })
}

/// The share of the way to the frame's targets at which a shot's trigger is entered or left.
#[inline]
fn crossing<R>(slot: &Slot<R>, last: &LastTargets, frame: &Frame) -> Option<f64> {
    let trigger = slot.shot.trigger.as_ref()?;
    let (from, to) = (last.0.get(trigger.target)?, frame.target(trigger.target)?);
    trigger.crossing(slot.is_inside, [from.position, to.position], frame.world().wrap())
}
