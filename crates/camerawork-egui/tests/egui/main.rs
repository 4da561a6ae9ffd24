//! The egui adapter's tests, in one program so that they link once.

mod bad_numbers;
mod input;
mod lens;
