//! The plugin in a headless `App`.

mod driving;
mod extremes;
mod files;
mod game;
mod input;
mod lenses;
mod smoothing;
