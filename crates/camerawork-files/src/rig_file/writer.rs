//! Brings a TOML document into line with a rig, touching only what differs.
//!
//! It plays the rig's tape into a fresh rig, just as the reader would fill one in. So at each setting
//! it has all three things that it must compare: the default, what the document says, and what is
//! wanted.

use std::collections::{HashMap, VecDeque};

use camerawork::World;
use camerawork::settings::{Form, List, Value};
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{DocumentMut, Item, Table};

use super::FileForm;
use super::tape::Entry;
use super::value::{decode, encode, key_of};
use crate::Cause;
use crate::error::invalid;

pub fn write(
    document: &mut DocumentMut,
    tape: &[Entry],
    fill: &mut dyn FnMut(&mut dyn FileForm),
) -> Result<(), Cause> {
    let mut writer = Writer {
        tape,
        next: 0,
        scope: Scope::default(),
        world: World::Y_UP,
        insists: false,
        has_reordered: false,
        fault: None,
    };
    (*document.as_table_mut(), _) =
        writer.within(std::mem::take(document.as_table_mut()), |writer| fill(writer));
    if writer.has_reordered {
        ForgetPositions.visit_document_mut(document);
    }
    writer.fault.map_or(Ok(()), Err)
}

struct Writer<'a> {
    tape: &'a [Entry],
    next: usize,
    scope: Scope,
    world: World,
    insists: bool,
    has_reordered: bool,
    fault: Option<Cause>,
}

/// The table that is being written.
#[derive(Default)]
struct Scope {
    table: Table,
    used_keys: Vec<String>,
    has_changed: bool,
}

impl<'a> Writer<'a> {
    fn play(&mut self) -> Option<&'a Entry> {
        self.next += 1;
        self.tape.get(self.next - 1)
    }

    /// The key for a setting, as the document spells it.
    fn key(&mut self, name: &'static str) -> String {
        let key = key_of(&self.scope.table, name).unwrap_or(name).to_owned();
        self.scope.used_keys.push(key.clone());
        key
    }

    /// Gives a key a new item. The comments before the key and after a value stay.
    fn set(&mut self, key: &str, mut item: Item) {
        self.scope.has_changed = true;
        match (self.scope.table.get_mut(key), &mut item) {
            (Some(Item::Value(old)), Item::Value(new)) => {
                *new.decor_mut() = old.decor().clone();
                std::mem::swap(old, new);
            }
            (Some(old), new) if old.type_name() == new.type_name() => std::mem::swap(old, new),
            _ => {
                self.scope.table.remove(key);
                self.scope.table.insert(key, item);
            }
        }
    }

    /// The table after `fill`, with no keys but those that it used, and whether that changed it.
    fn within(&mut self, table: Table, fill: impl FnOnce(&mut Self)) -> (Table, bool) {
        let outer = std::mem::replace(&mut self.scope, Scope { table, ..Scope::default() });
        fill(self);
        let Scope { mut table, used_keys, has_changed } = std::mem::replace(&mut self.scope, outer);
        let before = table.len();
        table.retain(|key, _| used_keys.iter().any(|used| used == key));
        let has_changed = has_changed || table.len() != before;
        (table, has_changed)
    }

    /// For each item of a list, the index of the old table that held it.
    ///
    /// Items are known by their first setting, a type or a name, so that comments stay with them when
    /// others come and go. One that has no match takes the table in its own place, if that is free.
    fn match_up(&self, starts: &[usize], old: &[Table]) -> Vec<Option<usize>> {
        let title = |start: usize| match self.tape.get(start) {
            Some(Entry::Value(name, item)) => Some((*name, item.as_str()?.to_lowercase())),
            _ => None,
        };
        let mut by_title = HashMap::<String, VecDeque<usize>>::new();
        if let Some((name, _)) = starts.first().and_then(|&start| title(start)) {
            for (index, table) in old.iter().enumerate() {
                let title =
                    key_of(table, name).and_then(|key| table[key].as_str()).unwrap_or_default();
                by_title.entry(title.to_lowercase()).or_default().push_back(index);
            }
        }
        let mut matches: Vec<_> =
            starts.iter().map(|&start| by_title.get_mut(&title(start)?.1)?.pop_front()).collect();
        let mut is_free = vec![true; old.len()];
        matches.iter().flatten().for_each(|&index| is_free[index] = false);
        for (index, found) in matches.iter_mut().enumerate() {
            *found = found.or((is_free.get(index) == Some(&true)).then_some(index));
        }
        matches
    }
}

impl Form for Writer<'_> {
    fn world(&self) -> World {
        self.world
    }

    fn value(&mut self, name: &'static str, mut value: Value<'_>) {
        let Some(Entry::Value(_, wanted)) = self.play() else {
            return self.fault(name, "given in the same order each time");
        };
        let insists = std::mem::take(&mut self.insists) || matches!(value, Value::Required(..));
        let key = self.key(name);
        let is_usable =
            self.scope.table.get(&key).map_or(!insists, |item| decode(item, &mut value).is_ok());
        if !is_usable || encode(&value).to_string() != wanted.to_string() {
            self.set(&key, wanted.clone());
        }
        if let Err(mismatch) = decode(wanted, &mut value) {
            self.fault(name, &mismatch.requirement);
        }
    }

    fn presence(&mut self, name: &'static str, is_present: &mut bool) {
        let Some(&Entry::Presence(wanted)) = self.play() else {
            return self.fault(name, "given in the same order each time");
        };
        let key = self.key(name);
        let said =
            self.scope.table.get(&key).map_or(*is_present, |item| item.as_bool() != Some(false));
        if said && !wanted {
            self.set(&key, false.into());
        }
        self.insists = wanted && !said;
        *is_present = wanted;
    }

    fn group(&mut self, name: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        let insists = std::mem::take(&mut self.insists);
        let key = self.key(name);
        let old = self.scope.table.get(&key).cloned().unwrap_or_default();
        let has_header = old.is_table();
        let (table, has_changed) =
            self.within(old.into_table().unwrap_or_default(), |writer| fill(writer));
        if has_changed || insists {
            self.set(
                &key,
                if has_header { table.into() } else { table.into_inline_table().into() },
            );
        }
    }

    fn list(&mut self, name: &'static str, list: &mut dyn List) {
        let Some(Entry::List(starts)) = self.play() else {
            return self.fault(name, "given in the same order each time");
        };
        let key = self.key(name);
        let old = self.scope.table.get(&key).cloned().unwrap_or_default();
        let is_inline = old.is_array();
        let mut old: Vec<Table> =
            old.into_array_of_tables().unwrap_or_default().into_iter().collect();
        let matches = self.match_up(starts, &old);
        let mut has_changed = !matches.iter().copied().eq((0..old.len()).map(Some));
        self.has_reordered |= has_changed;
        let mut tables = toml_edit::ArrayOfTables::new();
        for (index, found) in matches.into_iter().enumerate() {
            list.push();
            let table = found.map(|found| std::mem::take(&mut old[found])).unwrap_or_default();
            let (table, differs) = self.within(table, |writer| list.fill(index, writer));
            tables.push(table);
            has_changed |= differs;
        }
        if has_changed {
            self.set(&key, if is_inline { tables.into_array().into() } else { tables.into() });
        }
    }

    fn fault(&mut self, name: &'static str, requirement: &str) {
        self.fault.get_or_insert_with(|| invalid!("`{name}` must be {requirement}"));
    }
}

impl FileForm for Writer<'_> {
    fn insist(&mut self) {
        self.insists = true;
    }

    fn set_world(&mut self, world: World) {
        self.world = world;
    }
}

/// Makes tables print in the order that they are nested in, not the one that they were read in.
struct ForgetPositions;

impl VisitMut for ForgetPositions {
    fn visit_table_mut(&mut self, table: &mut Table) {
        table.set_position(None);
        visit_table_mut(self, table);
    }
}
