//! The library's tests, in one program so that they link once.
mod any_view;
mod calibration;
