use camerawork::glam::DVec3;

/// One point of a reconstruction's cloud.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// In the world.
    pub position: DVec3,
    /// sRGB.
    pub color: [u8; 3],
    /// What COLMAP calls it. Points are numbered afresh when written, unless all ids differ.
    pub id: u64,
}
