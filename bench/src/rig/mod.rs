//! One update of a rig, beside the same rig in dolly.

mod agreement;
mod follow;
mod lag;
mod orbit;

use crate::harness::Bench;

pub fn run(bench: &mut Bench) {
    follow::run(bench);
    orbit::run(bench);
    if bench.wants("rig/lag", 1) {
        bench.footnote(lag::table());
        bench.footnote(agreement::table());
    }
}
