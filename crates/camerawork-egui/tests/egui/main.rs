//! The egui adapter's tests, in one program so that they link once.

mod input;
mod lens;
