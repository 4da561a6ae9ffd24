//! The `camerawork` program.

fn main() {}
