use camerawork::DAabb;
use camerawork::glam::Vec3;
use gltf::json::accessor::{FLOAT, UNSIGNED_SHORT};
use gltf::json::buffer::ARRAY_BUFFER;
use serde_json::json;

use super::Writer;
use crate::error::invalid;
use crate::{Cause, Point};

impl Writer {
    /// Adds a cloud as one mesh, on a node in its middle so that `f32` holds it far from the origin.
    pub(super) fn add_points(&mut self, points: &[Point]) -> Result<(), Cause> {
        let Some(bounds) = DAabb::around(points.iter().map(|point| point.position)) else {
            return Ok(());
        };
        let center = bounds.center();
        let positions = points.iter().map(|point| (point.position - center).as_vec3());
        if let Some(index) = positions.clone().position(|position| !position.is_finite()) {
            return Err(invalid!("point {index} is too far out for glTF"));
        }
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| positions.clone().reduce(pick));
        let bytes = positions.flat_map(|position| position.to_array()).flat_map(f32::to_le_bytes);
        let accessor = json!({
            "type": "VEC3", "componentType": FLOAT, "count": points.len(), "min": min, "max": max,
        });
        let position = self.add_accessor(accessor, &bytes.collect::<Vec<_>>(), Some(ARRAY_BUFFER));

        // glTF's colours are linear, where eight bits would lose the dark ones.
        let linear: [u16; 256] = std::array::from_fn(|level| {
            (linear_from_srgb(level as f64 / 255.0) * f64::from(u16::MAX)).round() as u16
        });
        let colors = points.iter().flat_map(|point| {
            let [red, green, blue] = point.color.map(|level| linear[usize::from(level)]);
            [red, green, blue, u16::MAX]
        });
        let bytes: Vec<u8> = colors.flat_map(u16::to_le_bytes).collect();
        let accessor = json!({
            "type": "VEC4", "componentType": UNSIGNED_SHORT, "normalized": true, "count": points.len(),
        });
        let color = self.add_accessor(accessor, &bytes, Some(ARRAY_BUFFER));

        let attributes = json!({"POSITION": position, "COLOR_0": color});
        let primitive = json!({"attributes": attributes, "mode": gltf::json::mesh::POINTS});
        let mesh = self.add("meshes", json!({"primitives": [primitive]}));
        self.add_node(json!({"name": "Points", "mesh": mesh, "translation": center}), None);
        Ok(())
    }
}

fn linear_from_srgb(level: f64) -> f64 {
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}
