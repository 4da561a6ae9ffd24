//! The `camerawork` program: a glTF viewer, camera demos and a command line.
//!
//! This crate is a program, and has no API to depend on. Its library is there for the tests, the
//! benchmark and Android, and may change in any release. The camera system is the
//! [`camerawork`] crate.

// Each layer uses only those before it: console, stage, render, demos, show, app, and then the
// window, the web page and the command line.
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod commands;
mod console;
#[doc(hidden)]
pub mod demos;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod show;
#[doc(hidden)]
pub mod stage;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use commands::run_command_line;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use web::run_in_page;
#[cfg(target_os = "android")]
#[doc(hidden)]
pub use window::run_activity;
