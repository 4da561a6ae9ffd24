//! Projecting many points at once.

use glam::{Vec2, Vec3};

use super::View;

impl View {
    /// Writes the pixel of each point; one behind the camera gets infinity for both x and y.
    pub fn project_many(&self, points: &[Vec3], pixels: &mut [Vec2]) {
        for (&point, pixel) in points.iter().zip(pixels) {
            *pixel = self.project(point).map_or(Vec2::INFINITY, |pixel| pixel.as_vec2());
        }
    }
}
