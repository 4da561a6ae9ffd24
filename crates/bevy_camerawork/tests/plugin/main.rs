//! The plugin in a headless `App`.

mod driving;
mod files;
mod game;
mod input;
mod lenses;
mod smoothing;
