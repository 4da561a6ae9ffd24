//! One setting to and from TOML.

use camerawork::settings::{Range, Value};
use camerawork::{Button, Buttons};
use toml_edit::{Array, Item, TableLike, Value as Toml};

use super::text::what_would_do;
use crate::text::quoted;

/// The key under which a table has a setting, in whatever letter case.
pub fn key_of<'a>(table: &'a dyn TableLike, name: &str) -> Option<&'a str> {
    table.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(name))
}

pub fn encode(value: &Value) -> Toml {
    match value {
        Value::Flag(flag) => (**flag).into(),
        Value::Integer(integer, _) => (**integer).into(),
        Value::PerAxis([first, rest @ ..], range) if rest.iter().all(|number| number == first) => {
            encode_row(&[*first], range)
        }
        Value::Numbers(numbers, range) | Value::PerAxis(numbers, range) => {
            encode_row(numbers, range)
        }
        Value::Rows(numbers, width, range) => {
            let mut rows: Array =
                numbers.chunks(*width).map(|row| encode_row(row, range)).collect();
            if *width > 1 && !rows.is_empty() {
                rows.iter_mut().for_each(|row| row.decor_mut().set_prefix("\n    "));
                rows.set_trailing_comma(true);
                rows.set_trailing("\n");
            }
            rows.into()
        }
        Value::Text(text) => text.as_str().into(),
        Value::Choice(index, options) | Value::Required(index, options) => {
            options.get(**index).copied().unwrap_or_default().into()
        }
        Value::Buttons(buttons) => buttons.iter().map(Button::name).collect(),
    }
}

fn encode_row(numbers: &[f64], range: &Range) -> Toml {
    let encode = |&number: &f64| {
        if range.is_whole { Toml::from(number as i64) } else { Toml::from(number + 0.0) }
    };
    match numbers {
        [only] => encode(only),
        _ => numbers.iter().map(encode).collect(),
    }
}

/// What a setting must be, and the part of it that is not.
pub struct Mismatch<'a> {
    pub found: Option<&'a Toml>,
    pub requirement: String,
}

impl Mismatch<'_> {
    pub fn describe(&self, name: &str) -> String {
        let found = match self.found {
            Some(Toml::String(text)) => format!(" ({})", quoted(text.value())),
            Some(Toml::Float(number)) => format!(" ({:?})", number.value()),
            Some(Toml::Integer(number)) => format!(" ({})", number.value()),
            _ => String::new(),
        };
        format!("`{name}`{found} must be {}", self.requirement)
    }
}

fn mismatch<T>(found: &Toml, requirement: impl Into<String>) -> Result<T, Mismatch<'_>> {
    Err(Mismatch { found: Some(found), requirement: requirement.into() })
}

pub fn decode<'a>(item: &'a Item, value: &mut Value) -> Result<(), Mismatch<'a>> {
    let not_a_table = || Mismatch { found: None, requirement: "a value, not a table".into() };
    let toml = item.as_value().ok_or_else(not_a_table)?;
    match (value, toml) {
        (Value::Flag(flag), Toml::Boolean(given)) => **flag = *given.value(),
        (Value::Flag(_), _) => return mismatch(toml, "true or false"),
        (Value::Integer(integer, range), _) => match toml.as_integer() {
            Some(given) if range.contains(&given) => **integer = given,
            _ if range.start() == range.end() => {
                return mismatch(toml, format!("the number {}", range.start()));
            }
            _ => {
                return mismatch(
                    toml,
                    format!("a whole number from {} to {}", range.start(), range.end()),
                );
            }
        },
        (Value::PerAxis(numbers, range), Toml::Float(_) | Toml::Integer(_)) => {
            numbers.fill(decode_number(toml, range)?)
        }
        (Value::PerAxis(numbers, _), _)
            if toml.as_array().is_none_or(|given| given.len() != numbers.len()) =>
        {
            return mismatch(
                toml,
                format!("a number, or a list of {}: one for each axis", numbers.len()),
            );
        }
        (Value::Numbers(numbers, range) | Value::PerAxis(numbers, range), _) => {
            decode_row(toml, numbers, range)?
        }
        (Value::Rows(numbers, width, range), Toml::Array(rows)) => {
            **numbers = vec![0.0; rows.len() * *width];
            for (row, numbers) in rows.iter().zip(numbers.chunks_mut(*width)) {
                decode_row(row, numbers, range)?;
            }
        }
        (Value::Rows(..), _) => return mismatch(toml, "a list in square brackets"),
        (Value::Text(text), Toml::String(given)) => given.value().clone_into(text),
        (Value::Text(_), _) => return mismatch(toml, "a name in quotes"),
        (Value::Choice(index, options) | Value::Required(index, options), _) => {
            let given = toml.as_str().unwrap_or_default();
            let exactly = options.iter().position(|&option| option == given);
            let loosely =
                || options.iter().position(|option| option.eq_ignore_ascii_case(given.trim()));
            match exactly.or_else(loosely) {
                Some(chosen) => **index = chosen,
                None => return mismatch(toml, what_would_do(given, options)),
            }
        }
        (Value::Buttons(buttons), Toml::Array(names)) => {
            **buttons =
                Buttons::from(names.iter().map(decode_button).collect::<Result<Vec<_>, _>>()?);
        }
        (Value::Buttons(_), _) => {
            return mismatch(toml, "a list of buttons, such as [\"KeyW\", \"MouseLeft\"]");
        }
    }
    Ok(())
}

fn decode_row<'a>(toml: &'a Toml, numbers: &mut [f64], range: &Range) -> Result<(), Mismatch<'a>> {
    match (numbers, toml.as_array()) {
        ([only], _) => *only = decode_number(toml, range)?,
        (numbers, Some(given)) if given.len() == numbers.len() => {
            for (number, given) in numbers.iter_mut().zip(given) {
                *number = decode_number(given, range)?;
            }
        }
        (numbers, _) => return mismatch(toml, format!("a list of {} numbers", numbers.len())),
    }
    Ok(())
}

fn decode_number<'a>(toml: &'a Toml, range: &Range) -> Result<f64, Mismatch<'a>> {
    match toml.as_float().or(toml.as_integer().map(|integer| integer as f64)) {
        Some(number) if range.contains(number) => Ok(number),
        Some(_) => mismatch(toml, range.to_string()),
        None => mismatch(toml, format!("a number: {range}")),
    }
}

fn decode_button(toml: &Toml) -> Result<Button, Mismatch<'_>> {
    let name = toml.as_str().unwrap_or_default().trim();
    let names = || Button::ALL.iter().map(|button| button.name()).collect::<Vec<_>>();
    Button::from_name(name).map_or_else(|| mismatch(toml, what_would_do(name, &names())), Ok)
}
