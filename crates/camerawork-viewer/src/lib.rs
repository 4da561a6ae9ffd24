//! The `camerawork` program: a glTF viewer, camera demos and a command line.
//!
//! Each module uses only those before it: [`stage`], [`render`], [`demos`], [`show`], [`app`], and
//! the command line.

pub mod app;
#[cfg(not(target_arch = "wasm32"))]
mod commands;
pub mod demos;
pub mod render;
pub mod show;
pub mod stage;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use commands::run_command_line;
#[cfg(target_arch = "wasm32")]
pub use web::run_in_page;
#[cfg(target_os = "android")]
pub use window::run_activity;
