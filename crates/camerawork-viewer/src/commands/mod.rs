//! The command line: one file for each subcommand.

mod clip;
mod convert;
mod framing;
mod info;
mod project;
mod render;
mod simulate;
mod source;
mod values;
mod view;

use std::process::ExitCode;

use clap::Parser;

use crate::console;

/// A glTF viewer, camera demos and tools for camera files.
///
/// With no command it opens the viewer; with no source either, on the built-in level.
#[derive(Parser)]
#[command(name = "camerawork", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::View,
}

#[derive(clap::Subcommand)]
enum Command {
    Render(render::Render),
    Info(info::Info),
    Project(project::Project),
    Simulate(simulate::Simulate),
    Convert(convert::Convert),
}

/// Does what the program's arguments say.
///
/// The status is 0, or 1 for a bad file or value, or 2 for a wrong call.
pub fn run_command_line() -> ExitCode {
    let line = match CommandLine::try_parse() {
        Ok(line) => line,
        Err(error) if error.kind() == clap::error::ErrorKind::ValueValidation => {
            _ = error.print();
            return ExitCode::FAILURE;
        }
        Err(error) => error.exit(),
    };
    let result = match line.command {
        None => line.view.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Info(command)) => command.run(),
        Some(Command::Project(command)) => command.run(),
        Some(Command::Simulate(command)) => command.run(),
        Some(Command::Convert(command)) => command.run(),
    };
    // A reader such as `head` may stop early.
    let is_closed = |error: &std::io::Error| error.kind() == std::io::ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_closed) => {
            console::remark("error", format!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
