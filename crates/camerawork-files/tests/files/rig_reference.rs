//! The manual lists every setting's default. Files leave defaults out, so one that changes needs a
//! new version of the format and a migration, or stored files would change their meaning.

use std::collections::HashSet;

use camerawork::settings::{Form, List, Settings, Value};
use camerawork::{AnyRig, Button, World};
use camerawork_files::RigFile;

const MANUAL: &str = include_str!("../../../../docs/rig-files.md");

/// Writes `key = default` for each setting, and for a group, its settings in braces.
#[derive(Default)]
struct Lister {
    entries: Vec<String>,
    types: Vec<String>,
    groups_seen: HashSet<String>,
    depth: usize,
}

impl Form for Lister {
    fn world(&self) -> World {
        World::Y_UP
    }

    fn value(&mut self, name: &'static str, value: Value<'_>) {
        let shown = match value {
            Value::Flag(flag) => flag.to_string(),
            Value::Integer(integer, _) => integer.to_string(),
            Value::Numbers([only], _) => only.to_string(),
            Value::Numbers(numbers, _) | Value::PerAxis(numbers, _) => {
                format!("{numbers:?}").replace(".0,", ",").replace(".0]", "]")
            }
            Value::Rows(numbers, ..) => format!("{numbers:?}"),
            Value::Text(text) => format!("{text:?}"),
            Value::Choice(index, options) if name == "pad" => options[*index].into(),
            Value::Choice(index, options) => {
                [&options[*index..], &options[..*index]].concat().join(" | ")
            }
            Value::Required(_, options) => {
                return self.types = options.iter().map(|&option| option.into()).collect();
            }
            Value::Buttons(buttons) => {
                format!("[{}]", buttons.iter().map(Button::name).collect::<Vec<_>>().join(", "))
            }
        };
        self.entries.push(format!("{name} = {shown}"));
    }

    fn presence(&mut self, name: &'static str, is_present: &mut bool) {
        if !*is_present {
            self.entries.push(format!("{name} = false"));
        }
    }

    fn group(&mut self, name: &'static str, fill: &mut dyn FnMut(&mut dyn Form)) {
        let outer = std::mem::take(&mut self.entries);
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        let inner = std::mem::replace(&mut self.entries, outer);
        let whole = format!("{name} = {{ {} }}", inner.join(", "));
        if self.depth == 1 && inner.len() > 4 && !self.groups_seen.insert(whole.clone()) {
            self.entries.push(format!("{name} (as above)"));
        } else if whole.len() > 96 {
            self.entries.extend(inner.iter().map(|entry| format!("{name}.{entry}")));
        } else {
            self.entries.push(whole);
        }
    }

    fn list(&mut self, name: &'static str, list: &mut dyn List) {
        if self.depth > 0 {
            return self.entries.push(format!("{name} = []"));
        }
        self.depth += 1;
        list.fill(0, self);
        self.depth -= 1;
    }

    fn fault(&mut self, name: &'static str, requirement: &str) {
        panic!("the default of {name} is not {requirement}");
    }
}

/// Every type, with its settings and their defaults.
fn reference() -> String {
    let mut lister = Lister::default();
    AnyRig::from(camerawork::Follow::default()).fill(&mut lister);
    let mut reference = String::new();
    for kind in lister.types.clone() {
        lister.entries.clear();
        RigFile::parse(format!("version = 1\nrig = [{{ type = '{kind}' }}]"))
            .unwrap()
            .rig
            .fill(&mut lister);
        let mut lines = vec![format!("{kind:15}")];
        for entry in &lister.entries {
            if lines.last().is_some_and(|line| line.len() > 15 && line.len() + entry.len() > 108) {
                lines.push(" ".repeat(15));
            }
            lines.last_mut().unwrap().extend([" ", entry, ";"]);
        }
        reference.extend([lines.join("\n").trim_end_matches([';', ' ']), "\n"]);
    }
    reference
}

#[test]
fn the_manual_lists_every_default() {
    let reference = reference();
    assert!(MANUAL.replace('\r', "").contains(&reference), "the manual should have:\n{reference}");
}

/// Types, settings and options can be added, but none that a stored file uses can change.
#[test]
fn every_name_and_default_of_version_1_still_holds() {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split([' ', ';', ',', '\r', '\n']).filter(|word| !word.is_empty())
    }
    let reference = reference();
    let mut present = words(&reference);
    for line in include_str!("stored/settings-1.txt").lines().skip(1) {
        assert!(words(line).all(|word| present.any(|it| it == word)), "this has changed: {line}");
    }
}

#[test]
fn the_manuals_files_are_good() {
    let files: Vec<_> =
        MANUAL.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(files.len(), 2);
    files.into_iter().for_each(|file| _ = RigFile::parse(file).unwrap());
}
