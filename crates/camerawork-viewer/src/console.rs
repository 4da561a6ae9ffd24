//! Lines for the terminal, or for a browser's console. Unlike `println!`, they do not panic when
//! nobody is reading.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

/// Prints a result.
pub fn print(line: impl Display) {
    write(stdout(), line);
}

/// Prints a remark of a kind, such as `error` or `warning`.
pub fn remark(kind: &str, text: impl Display) {
    write(stderr(), format_args!("{kind}: {text}"));
}

fn write(mut out: impl Write, line: impl Display) {
    #[cfg(target_arch = "wasm32")]
    web_sys::console::log_1(&line.to_string().into());
    _ = writeln!(out, "{line}");
}
