//! Times camerawork against its peers. `scripts/bench` runs it, from the top of the repository.
//!
//! A topic is a module with a `run` function, a cargo feature of the same name that turns on its
//! peers, and a line in `TOPICS`. The names of its cases start with the topic and a slash.

// With some topics turned off, parts of the harness go unused.
#[allow(dead_code, unused_imports)]
mod harness;

#[cfg(feature = "bevy")]
mod bevy;
#[cfg(feature = "c")]
mod c;
#[cfg(feature = "colmap")]
mod colmap;
#[cfg(feature = "cull")]
mod cull;
#[cfg(feature = "director")]
mod director;
#[cfg(feature = "distort")]
mod distort;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "program")]
mod program;
#[cfg(feature = "project")]
mod project;
#[cfg(feature = "rig")]
mod rig;
#[cfg(feature = "view")]
mod view;
#[cfg(feature = "viewer")]
mod viewer;

use std::process::ExitCode;

use harness::Bench;

const TOPICS: &[fn(&mut Bench)] = &[
    #[cfg(feature = "bevy")]
    bevy::run,
    #[cfg(feature = "c")]
    c::run,
    #[cfg(feature = "colmap")]
    colmap::run,
    #[cfg(feature = "cull")]
    cull::run,
    #[cfg(feature = "director")]
    director::run,
    #[cfg(feature = "distort")]
    distort::run,
    #[cfg(feature = "gltf")]
    gltf::run,
    #[cfg(feature = "program")]
    program::run,
    #[cfg(feature = "project")]
    project::run,
    #[cfg(feature = "rig")]
    rig::run,
    #[cfg(feature = "view")]
    view::run,
    #[cfg(feature = "viewer")]
    viewer::run,
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--saved"] => harness::show_saved(),
        #[cfg(feature = "gltf")]
        ["--peak-of-load", whose, file] => {
            gltf::print_peak(whose, file.as_ref()).ok_or("peak memory cannot be read here".into())
        }
        [] => Bench::run(TOPICS, "", None),
        [filter] => Bench::run(TOPICS, filter, None),
        [filter, n] if n.parse::<usize>().is_ok() => Bench::run(TOPICS, filter, n.parse().ok()),
        _ => Err("usage: scripts/bench [FILTER [N]] | --saved".into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
