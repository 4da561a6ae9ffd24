use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Cause;
use crate::error::invalid;
use crate::scene::OtherKeys;
use crate::text::{Place, quoted};

/// A JSON object whose values are parsed as they are taken, so that an error can give the line and
/// what is left over can be written again as it was.
pub(super) struct Object<'a> {
    file: &'a str,
    text: &'a str,
    values: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    pub fn root(file: &'a str) -> Result<Self, Cause> {
        let values = serde_json::from_str(file).map_err(|error| syntax_fault(file, &error))?;
        Ok(Self { file, text: file, values })
    }

    /// An object within this one.
    pub fn child(&self, value: &'a RawValue, what: &str) -> Result<Self, Cause> {
        Ok(Self {
            file: self.file,
            text: value.get(),
            values: self.parse(value, what, "an object")?,
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// Where it begins. The cost is that of the text before it, so it is only for errors.
    pub fn place(&self) -> Place {
        self.place_of(self.text)
    }

    /// A null counts as no value. `wanted` describes a `T` to a person.
    pub fn take<T: Deserialize<'a>>(
        &mut self,
        key: &str,
        wanted: &str,
    ) -> Result<Option<T>, Cause> {
        self.values.remove(key).map_or(Ok(None), |value| self.parse(value, key, wanted))
    }

    /// Some programs write their numbers in quotes. A null is refused: it is how others write NaN.
    pub fn number(&mut self, key: &str) -> Result<Option<f64>, Cause> {
        let in_quotes = self.values.get(key).and_then(|value| {
            let text = value.get().strip_prefix('"')?.strip_suffix('"')?;
            text.trim().parse().ok().filter(|number: &f64| number.is_finite())
        });
        if in_quotes.is_some() {
            self.values.remove(key);
            return Ok(in_quotes);
        }
        self.values.remove(key).map(|value| self.parse(value, key, "a finite number")).transpose()
    }

    pub fn into_rest(self) -> OtherKeys {
        self.values.into_iter().map(|(key, value)| (key, value.get().to_owned())).collect()
    }

    fn parse<T: Deserialize<'a>>(
        &self,
        value: &'a RawValue,
        what: &str,
        wanted: &str,
    ) -> Result<T, Cause> {
        serde_json::from_str(value.get()).map_err(|_| {
            let found =
                quoted(value.get().split_whitespace().take(20).collect::<Vec<_>>().join(" "));
            invalid!("{what} is {found}, but must be {wanted}").at(self.place_of(value.get()))
        })
    }

    fn place_of(&self, part: &str) -> Place {
        Place::line_of(self.file, part.as_ptr().addr() - self.file.as_ptr().addr())
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks, and the parser's own words would not say so.
fn syntax_fault(file: &str, error: &serde_json::Error) -> Cause {
    let line = file.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    match ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word)) {
        Some(word) => invalid!("line {}: {word} is not a finite number", error.line()),
        None if error.is_eof() => invalid!("the file is cut short: {error}"),
        None => invalid!("it is not a JSON object: {error}"),
    }
}
