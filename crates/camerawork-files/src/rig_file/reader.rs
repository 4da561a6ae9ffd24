//! Fills in settings from a TOML document, and stops at the first fault.

use camerawork::World;
use camerawork::settings::{Form, List, Value};
use toml_edit::{Item, Table, TableLike};

use super::text::what_would_do;
use super::value::{decode, key_of};
use super::{FileForm, MOST_DEPTH, MOST_TABLES};
use crate::Cause;
use crate::text::{Place, quoted};

pub fn read(top: &Table, text: &str, fill: &mut dyn FnMut(&mut dyn FileForm)) -> Result<(), Cause> {
    let scope = Scope { table: top, offset: 0, depth: 0, known: Vec::new() };
    let mut reader = Reader { scope, world: World::Y_UP, insists: false, tables: 0, fault: None };
    fill(&mut reader);
    reader.refuse_unknown_keys();
    reader.fault.map_or(Ok(()), |(offset, fault)| {
        Err(Cause::Invalid(fault).at(Place::line_of(text, offset)))
    })
}

struct Reader<'a> {
    scope: Scope<'a>,
    world: World,
    insists: bool,
    tables: usize,
    fault: Option<(usize, String)>,
}

/// The table that is being read.
struct Scope<'a> {
    table: &'a dyn TableLike,
    offset: usize,
    depth: usize,
    known: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    /// The item for a setting, unless it is left out or reading has stopped.
    fn item(&mut self, name: &'static str) -> Option<&'a Item> {
        if !self.scope.known.contains(&name) {
            self.scope.known.push(name);
        }
        let table = self.scope.table;
        table.get(key_of(table, name)?).filter(|_| self.fault.is_none())
    }

    fn offset_of(&self, key: Option<&str>) -> usize {
        let span = key.and_then(|key| self.scope.table.key(key)?.span());
        span.map_or(self.scope.offset, |span| span.start)
    }

    fn stop_at(&mut self, name: &str, fault: String) {
        let offset = self.offset_of(key_of(self.scope.table, name));
        self.fault.get_or_insert((offset, fault));
    }

    fn within(&mut self, table: &'a dyn TableLike, offset: usize, fill: impl FnOnce(&mut Self)) {
        self.tables += 1;
        if self.scope.depth == MOST_DEPTH {
            self.fault.get_or_insert((
                offset,
                format!("tables lie more than {MOST_DEPTH} deep, which is past the limit"),
            ));
        } else if self.tables > MOST_TABLES {
            self.fault.get_or_insert((
                offset,
                format!("there are more than {MOST_TABLES} tables, which is past the limit"),
            ));
        } else {
            let inner = Scope { table, offset, depth: self.scope.depth + 1, known: Vec::new() };
            let outer = std::mem::replace(&mut self.scope, inner);
            fill(self);
            self.refuse_unknown_keys();
            self.scope = outer;
        }
    }

    fn refuse_unknown_keys(&mut self) {
        let Scope { table, ref known, .. } = self.scope;
        let read: Vec<_> = known.iter().filter_map(|name| key_of(table, name)).collect();
        if let Some((key, _)) = table.iter().find(|(key, _)| !read.contains(key)) {
            let fault = if known.iter().any(|name| name.eq_ignore_ascii_case(key)) {
                format!("`{key}` is given twice")
            } else {
                format!("{} is not a setting here; use {}", quoted(key), what_would_do(key, known))
            };
            let offset = self.offset_of(Some(key));
            self.fault.get_or_insert((offset, fault));
        }
    }
}

/// The tables of a list, each with its offset, whether they have headers or are in braces.
fn tables_of(item: &Item) -> Option<Vec<(&dyn TableLike, usize)>> {
    let start = |span: Option<std::ops::Range<usize>>| span.map_or(0, |span| span.start);
    if let Some(tables) = item.as_array_of_tables() {
        return Some(tables.iter().map(|table| (table as _, start(table.span()))).collect());
    }
    item.as_array()?
        .iter()
        .map(|value| Some((value.as_inline_table()? as _, start(value.span()))))
        .collect()
}

impl Form for Reader<'_> {
    fn world(&self) -> World {
        self.world
    }

    fn value(&mut self, name: &'static str, mut value: Value<'_>) {
        let insists = std::mem::take(&mut self.insists);
        match (self.item(name), &value) {
            (Some(item), _) => {
                if let Err(mismatch) = decode(item, &mut value) {
                    let span = mismatch.found.and_then(|found| found.span());
                    let offset = span
                        .map_or(self.offset_of(key_of(self.scope.table, name)), |span| span.start);
                    self.fault = Some((offset, mismatch.describe(name)));
                }
            }
            (None, _) if self.fault.is_some() => {}
            (None, Value::Required(_, options)) => {
                self.stop_at(
                    name,
                    format!("`{name}` is missing; it must be {}", what_would_do("", options)),
                );
            }
            (None, _) if insists => {
                self.stop_at(
                    name,
                    format!(
                        "`{name}` is missing; begin the file with `{name} = {}`",
                        super::value::encode(&value)
                    ),
                );
            }
            (None, _) => {}
        }
    }

    fn presence(&mut self, name: &'static str, is_present: &mut bool) {
        if let Some(item) = self.item(name) {
            *is_present = item.as_bool() != Some(false);
        }
    }

    fn group(&mut self, name: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        match self.item(name).map(Item::as_table_like) {
            Some(Some(table)) => {
                self.within(table, self.offset_of(key_of(self.scope.table, name)), |reader| {
                    fill(reader)
                })
            }
            Some(None) => self
                .stop_at(name, format!("`{name}` must be a table: `{name} = {{ key = value }}`")),
            None => {}
        }
    }

    fn list(&mut self, name: &'static str, list: &mut dyn List) {
        let Some(item) = self.item(name) else { return };
        let Some(tables) = tables_of(item) else {
            return self.stop_at(
                name,
                format!("`{name}` must be a list of tables, whose headers have double brackets"),
            );
        };
        if tables.len() > list.limit() {
            let (count, limit) = (tables.len(), list.limit());
            return self.stop_at(
                name,
                format!("`{name}` is given {count} times, which is past the limit of {limit}"),
            );
        }
        for (index, (table, offset)) in tables.into_iter().enumerate() {
            if self.fault.is_none() {
                list.push();
                self.within(table, offset, |reader| list.fill(index, reader));
            }
        }
    }

    fn fault(&mut self, name: &'static str, requirement: &str) {
        self.stop_at(name, format!("`{name}` must be {requirement}"));
    }
}

impl FileForm for Reader<'_> {
    fn insist(&mut self) {
        self.insists = true;
    }

    fn set_world(&mut self, world: World) {
        self.world = world;
    }
}
