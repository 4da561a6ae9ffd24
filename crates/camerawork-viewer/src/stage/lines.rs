//! Lines to draw over a scene: frusta, boxes and paths.

use camerawork::DAabb;
use camerawork::glam::{DVec3, Vec3};

/// Coloured lines in the world, which nothing hides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lines {
    ends: Vec<(DVec3, Vec3)>,
}

impl Lines {
    /// Adds one line, in linear RGB.
    pub fn line(&mut self, from: DVec3, to: DVec3, color: Vec3) {
        self.ends.extend([(from, color), (to, color)]);
    }

    /// Adds the twelve edges of a box or a frustum, whose corners are numbered by three bits, one
    /// for each axis.
    pub fn cage(&mut self, corners: [DVec3; 8], color: Vec3) {
        for corner in 0..8 {
            for axis in [1, 2, 4].into_iter().filter(|axis| corner & axis == 0) {
                self.line(corners[corner], corners[corner | axis], color);
            }
        }
    }

    /// Adds lines from each point to the next.
    pub fn path(&mut self, points: impl IntoIterator<Item = DVec3>, color: Vec3) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, color);
            to
        });
    }

    /// Adds all of another's lines.
    pub fn append(&mut self, other: &Self) {
        self.ends.extend(&other.ends);
    }

    /// The box around them, if there are any.
    pub fn bounds(&self) -> Option<DAabb> {
        DAabb::around(self.ends.iter().map(|&(end, _)| end))
    }

    /// The position and colour of each end, with `eye` as the origin.
    pub(crate) fn vertices(&self, eye: DVec3) -> Vec<[Vec3; 2]> {
        self.ends.iter().map(|&(end, color)| [(end - eye).as_vec3(), color]).collect()
    }
}
