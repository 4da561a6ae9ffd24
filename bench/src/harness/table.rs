//! The results as a table, which is also Markdown.

use super::results::Row;

/// Each column's title and width. The first and last hold words, and the rest numbers.
const COLUMNS: [(&str, usize); 9] = [
    ("case", 28),
    ("n", 10),
    ("ours", 9),
    ("AVX2", 7),
    ("read", 7),
    ("peer", 9),
    ("speedup", 8),
    ("goal", 11),
    ("fastest peer", 0),
];

pub fn print_header() {
    print_cells(COLUMNS.map(|(title, _)| title.into()));
    print_cells(COLUMNS.map(|(_, width)| "-".repeat(width.max(3))));
}

pub fn print_row(row: &Row) {
    let time = |ns: Option<f64>| ns.map(rounded).unwrap_or_default();
    let times = |ratio: Option<f64>| ratio.map(|ratio| rounded(ratio) + "x").unwrap_or_default();
    print_cells([
        row.case.clone(),
        with_commas(row.n),
        rounded(row.ours_ns),
        time(row.avx2_ns),
        time(row.read_ns),
        time(row.peer_ns),
        times(row.speedup()),
        times(row.goal) + if row.misses_its_goal() { " MISS" } else { "" },
        row.peer.clone().unwrap_or_default(),
    ]);
}

fn print_cells(cells: [String; COLUMNS.len()]) {
    for (column, (cell, (_, width))) in cells.iter().zip(COLUMNS).enumerate() {
        match column {
            0 => print!("| {cell:<width$} "),
            _ => print!("| {cell:>width$} "),
        }
    }
    println!("|");
}

/// To three significant figures, or to a whole number.
pub fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{number:.decimals$}")
}

pub fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
