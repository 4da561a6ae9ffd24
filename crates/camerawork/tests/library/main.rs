//! The library's tests, in one program so that they link once.
mod any_view;
mod calibration;
mod cascades;
mod damping;
mod derived_views;
mod flying;
mod following;
mod founding_scenes;
mod frames;
mod framing;
mod lens;
mod near;
mod pose;
mod view;
