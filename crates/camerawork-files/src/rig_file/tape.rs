//! A rig's settings in the order that it gives them, for the writer to play back.

use camerawork::World;
use camerawork::settings::{Form, List, Value};
use toml_edit::Item;

use super::value::{decode, encode};
use super::{FileForm, MOST_DEPTH, MOST_TABLES};
use crate::Cause;
use crate::error::invalid;

pub enum Entry {
    Value(&'static str, Item),
    Presence(bool),
    /// Where on the tape each of its items starts.
    List(Vec<usize>),
}

/// Fails on whatever the reader would refuse.
pub fn record(fill: &mut dyn FnMut(&mut dyn FileForm)) -> Result<Vec<Entry>, Cause> {
    let mut recorder =
        Recorder { tape: Vec::new(), world: World::Y_UP, path: Vec::new(), tables: 0, fault: None };
    fill(&mut recorder);
    recorder.fault.map_or(Ok(recorder.tape), Err)
}

struct Recorder {
    tape: Vec<Entry>,
    world: World,
    /// The tables that it is inside.
    path: Vec<String>,
    tables: usize,
    fault: Option<Cause>,
}

impl Recorder {
    fn stop(&mut self, fault: String) {
        self.fault.get_or_insert_with(|| invalid!("{}: {fault}", self.path.join(", ")));
    }

    fn within(&mut self, title: String, fill: impl FnOnce(&mut Self)) {
        self.tables += 1;
        if self.path.len() == MOST_DEPTH || self.tables > MOST_TABLES {
            self.stop(format!("a file holds at most {MOST_TABLES} tables, {MOST_DEPTH} deep"));
        }
        if self.fault.is_none() {
            self.path.push(title);
            fill(self);
            self.path.pop();
        }
    }
}

impl Form for Recorder {
    fn world(&self) -> World {
        self.world
    }

    fn value(&mut self, name: &'static str, mut value: Value<'_>) {
        let item = Item::Value(encode(&value));
        if let Err(mismatch) = decode(&item, &mut value) {
            self.stop(mismatch.describe(name));
        }
        self.tape.push(Entry::Value(name, item));
    }

    fn presence(&mut self, _: &'static str, is_present: &mut bool) {
        self.tape.push(Entry::Presence(*is_present));
    }

    fn group(&mut self, name: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        self.within(name.into(), |recorder| fill(recorder));
    }

    fn list(&mut self, name: &'static str, list: &mut dyn List) {
        if list.count() > list.limit() {
            self.fault(name, &format!("given at most {} times", list.limit()));
        }
        let (place, mut starts) = (self.tape.len(), Vec::new());
        self.tape.push(Entry::List(Vec::new()));
        for index in 0..list.count() {
            starts.push(self.tape.len());
            self.within(format!("{name} {}", index + 1), |recorder| list.fill(index, recorder));
        }
        self.tape[place] = Entry::List(starts);
    }

    fn fault(&mut self, name: &'static str, requirement: &str) {
        self.stop(format!("`{name}` must be {requirement}"));
    }
}

impl FileForm for Recorder {
    fn insist(&mut self) {}

    fn set_world(&mut self, world: World) {
        self.world = world;
    }
}
