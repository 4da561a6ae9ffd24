//! Cameras and rigs as lines.

use camerawork::glam::{Vec3, vec3};
use camerawork::{AnyRig, Camera, Clip, Frame, Rail};

use super::Lines;

const ON_AIR: Vec3 = vec3(1.0, 0.03, 0.03);
const WAITING: Vec3 = vec3(0.0, 0.25, 1.0);
const TRIGGER: Vec3 = vec3(1.0, 0.0, 0.7);
const RAIL: Vec3 = vec3(1.0, 0.8, 0.0);
/// A frustum is drawn this share of the way to its subject.
const FRUSTUM_LENGTH: f64 = 0.4;
const LINES_PER_LEG: usize = 16;
const MOST_LINES_PER_RAIL: usize = 4096;

impl Lines {
    /// Adds a camera's frustum, part of the way to its subject, and its line of sight from there.
    pub fn camera(&mut self, camera: &Camera, frame: &Frame, color: Vec3) {
        if let Ok(view) = camera.view(frame.viewport(), Clip::WGPU) {
            let length = camera.lens.focus * FRUSTUM_LENGTH;
            self.cage(view.frustum().corners(length), color);
            self.line(
                view.point_at(view.picture().center(), length),
                camera.subject(frame.viewport()),
                color,
            );
        }
    }

    /// Adds a rail's path.
    pub fn rail(&mut self, rail: &Rail) {
        let path = rail.course.path();
        let count = (path.points().len() * LINES_PER_LEG).clamp(1, MOST_LINES_PER_RAIL);
        let points =
            (0..=count).filter_map(|index| path.point(path.length() * index as f64 / count as f64));
        self.path(points.map(|point| point + rail.offset), RAIL);
    }

    /// Adds every shot, trigger and rail in a rig.
    pub fn rig(&mut self, rig: &AnyRig, is_on_air: bool, frame: &Frame) {
        match rig {
            AnyRig::Chain(parts) => parts.iter().for_each(|part| self.rig(part, is_on_air, frame)),
            AnyRig::Rail(rail) => self.rail(rail),
            AnyRig::Director(director) => {
                for (id, shot) in director.shots() {
                    let is_on_air = is_on_air && director.on_air() == Some(id);
                    if let Some(camera) = director.preview(id, frame) {
                        self.camera(&camera, frame, if is_on_air { ON_AIR } else { WAITING });
                    }
                    if let Some(trigger) = &shot.trigger {
                        self.cage(trigger.volume.corners(), TRIGGER);
                    }
                    self.rig(&shot.rig, is_on_air, frame);
                }
            }
            _ => {}
        }
    }
}
