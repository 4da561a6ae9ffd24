//! The results as a bar chart.

use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

use super::results::Row;
use super::table::{rounded, with_commas};

const WIDTH: f64 = 900.0;
const ROW_HEIGHT: f64 = 20.0;
const TOP: f64 = 56.0;
/// The bars lie between these, with a case's name to the left and its figure to the right.
const BARS: [f64; 2] = [270.0, 680.0];
const TICKS: [f64; 10] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0];

/// A bar for the speedup of each row that has a goal, on a logarithmic scale, as SVG.
pub fn draw(rows: &[Row]) -> String {
    let bars: Vec<_> =
        rows.iter().filter_map(|row| Some((row, row.speedup()?, row.goal?))).collect();
    let bottom = TOP + ROW_HEIGHT * bars.len() as f64;
    let title = "Times as fast as the fastest peer (log scale; a black mark is the goal)";
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, bottom + 10.0))
        .set("font-family", "sans-serif")
        .set("font-size", 12)
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
        .add(text(title, WIDTH / 2.0, 22.0, "middle").set("font-size", 15));
    for tick in TICKS {
        chart = chart.add(upright(x_of(tick), TOP - 4.0, bottom, "#ddd"));
        chart = chart.add(text(&format!("{tick}x"), x_of(tick), TOP - 9.0, "middle"));
    }
    for (index, (row, speedup, goal)) in bars.into_iter().enumerate() {
        let top = TOP + ROW_HEIGHT * index as f64;
        let (even, end) = (x_of(1.0), x_of(speedup));
        let bar = Rectangle::new()
            .set("x", even.min(end))
            .set("y", top + 3.0)
            .set("width", (end - even).abs().round())
            .set("height", ROW_HEIGHT - 6.0)
            .set("fill", if row.misses_its_goal() { "#e69f00" } else { "#0072b2" });
        let name = format!("{}, n = {}", row.case, with_commas(row.n));
        let figure = format!("{}x {}", rounded(speedup), row.peer.as_deref().unwrap_or_default());
        chart = chart
            .add(bar)
            .add(upright(x_of(goal), top + 1.0, top + ROW_HEIGHT - 1.0, "black"))
            .add(text(&name, BARS[0] - 8.0, top + 14.0, "end"))
            .add(text(&figure, end.max(even).max(x_of(goal)) + 6.0, top + 14.0, "start"));
    }
    chart.to_string()
}

fn x_of(speedup: f64) -> f64 {
    let (least, most) = (TICKS[0], TICKS[TICKS.len() - 1]);
    let along = (speedup.clamp(least, most) / least).ln() / (most / least).ln();
    (BARS[0] + (BARS[1] - BARS[0]) * along).round()
}

fn text(words: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(words).set("x", x).set("y", y).set("text-anchor", anchor)
}

fn upright(x: f64, top: f64, bottom: f64, colour: &str) -> Line {
    Line::new().set("x1", x).set("x2", x).set("y1", top).set("y2", bottom).set("stroke", colour)
}
