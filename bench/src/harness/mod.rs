//! Chooses the cases, times them and reports them.

mod case;
mod chart;
mod python;
mod read;
mod results;
mod table;

use std::error::Error;

pub use case::Case;
pub use python::PythonPeer;
#[cfg(feature = "cull")]
pub use read::reader;
use results::Row;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// One run of the benchmarks.
pub struct Bench {
    filter: String,
    only_size: Option<usize>,
    rows: Vec<Row>,
    footnotes: Vec<String>,
}

impl Bench {
    /// Runs the cases whose names start with `filter`, and saves them among the rows saved before.
    pub fn run(topics: &[fn(&mut Self)], filter: &str, only_size: Option<usize>) -> Outcome {
        let mut saved = if filter.is_empty() { Vec::new() } else { results::load()? };
        let mut bench =
            Self { filter: filter.into(), only_size, rows: Vec::new(), footnotes: Vec::new() };
        table::print_header();
        topics.iter().for_each(|topic| topic(&mut bench));
        bench.footnotes.iter().for_each(|footnote| print!("\n{footnote}"));
        if bench.rows.is_empty() && bench.footnotes.is_empty() {
            return Err(format!("no case matches `{filter}`").into());
        }
        results::merge(&mut saved, bench.rows);
        results::save(&saved)
    }

    /// Whether this run includes a case. Ask before making inputs that take long to make.
    pub fn wants(&self, case: &str, n: usize) -> bool {
        case.starts_with(&self.filter) && self.only_size.is_none_or(|only| only == n)
    }

    /// Prints a measurement that is not a time, under the table.
    pub fn footnote(&mut self, text: String) {
        self.footnotes.push(text);
    }

    /// Starts a case in which each call handles `n` items. It ends with [`Case::run`].
    pub fn case(&mut self, name: &str, n: usize) -> Case<'_> {
        Case::new(self, name, n)
    }
}

/// Prints the saved rows and draws their chart again.
pub fn show_saved() -> Outcome {
    let rows = results::load()?;
    table::print_header();
    rows.iter().for_each(table::print_row);
    results::save(&rows)
}
