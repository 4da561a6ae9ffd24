//! The values that options take.
//!
//! An option that takes one allows a hyphen in it, so that `-inf` is a bad value and not a wrong call.

use camerawork::Viewport;
use camerawork::glam::DVec3;

/// Thirty years. Much later, one frame's time cannot be told from the next.
const LATEST: f64 = 1e9;

pub fn size(text: &str) -> Result<Viewport, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = sides.ok_or("a size is two whole numbers above zero, such as 800x600")?;
    Ok(Viewport::new(width, height))
}

pub fn point(text: &str) -> Result<DVec3, &'static str> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok()).map(DVec3::from);
    point
        .filter(|point| point.abs().cmple(DVec3::splat(1e30)).all())
        .ok_or("a point is three finite numbers within 1e30, such as 1,2.5,-3")
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=LATEST).contains(seconds));
    seconds.ok_or("a time is a number of seconds, zero or more and at most 1e9")
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.trim().parse().ok().filter(|rate| (0.01..=1e6).contains(rate));
    rate.ok_or("a frame rate is a number from 0.01 to 1e6")
}

pub fn index(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "a camera's number is a whole number, from 0")
}
