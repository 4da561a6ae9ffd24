//! The saved results.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};

use serde::{Deserialize, Serialize};

use super::{Outcome, chart};

const FOLDER: &str = "target";
const RESULTS: &str = "target/bench.json";
const CHART: &str = "target/bench.svg";

/// One case at one size. Times are nanoseconds an item.
#[derive(Serialize, Deserialize)]
pub struct Row {
    pub case: String,
    pub n: usize,
    pub ours_ns: f64,
    /// The fastest peer's, if the case has one.
    pub peer_ns: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub slower_peers_ns: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avx2_ns: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_ns: Option<f64>,
    /// The least speedup that is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<f64>,
}

impl Row {
    pub fn speedup(&self) -> Option<f64> {
        self.peer_ns.map(|peer_ns| peer_ns / self.ours_ns)
    }

    pub fn misses_its_goal(&self) -> bool {
        self.speedup().zip(self.goal).is_some_and(|(speedup, goal)| speedup < goal)
    }
}

pub fn load() -> Outcome<Vec<Row>> {
    match std::fs::read(RESULTS) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => serde_json::from_slice(&bytes?).map_err(|error| {
            format!("{RESULTS}: {error}; a run with no filter writes it afresh").into()
        }),
    }
}

/// Puts each new row in the place of the saved one for its case and size, or else at the end.
pub fn merge(saved: &mut Vec<Row>, rows: Vec<Row>) {
    for row in rows {
        match saved.iter_mut().find(|old| (&old.case, old.n) == (&row.case, row.n)) {
            Some(old) => *old = row,
            None => saved.push(row),
        }
    }
}

pub fn save(rows: &[Row]) -> Outcome {
    std::fs::create_dir_all(FOLDER)?;
    let json = serde_json::to_string_pretty(rows)?;
    for (path, text) in [(RESULTS, json), (CHART, chart::draw(rows))] {
        let mut file = tempfile::NamedTempFile::new_in(FOLDER)?;
        writeln!(file, "{text}")?;
        file.persist(path)?;
    }
    println!("\nTimes are nanoseconds an item. Wrote {RESULTS} and {CHART}.");
    Ok(())
}
