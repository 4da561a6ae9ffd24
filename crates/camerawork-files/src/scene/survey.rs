//! What a reconstruction leaves unsaid: which way is up, and how far away its subject is.

use camerawork::glam::{DMat3, DVec3};
use camerawork::{DAabb, Handedness, Pose, World};

use super::Scene;

/// How much the cameras' own tops count against their level horizons. They settle the tilt when all
/// of the cameras face one way.
const TOP_WEIGHT: f64 = 0.02;
/// An up within 3° of an axis is taken to be that axis.
const SNAP_COSINE: f64 = 0.9986;
/// Lines of sight that spread less than about 10° do not say where they meet.
const LEAST_SPREAD: f64 = 0.02;
/// Enough points to tell where most of them are.
const SAMPLE: usize = 4096;
/// The share of the points, at each end of each axis, that is taken for strays.
const STRAYS: f64 = 0.05;

impl Scene {
    /// The box around most of the points. A reconstruction's [`bounds`](Scene::bounds) are far
    /// larger than its subject, because a few mismatched points land a long way off.
    pub fn core_of_points(&self) -> Option<DAabb> {
        let sample = self.points.iter().step_by(self.points.len().div_ceil(SAMPLE).max(1));
        let sample = sample.filter(|point| point.position.is_finite());
        let (mut min, mut max) = (DVec3::ZERO, DVec3::ZERO);
        for axis in 0..3 {
            let mut values: Vec<f64> = sample.clone().map(|point| point.position[axis]).collect();
            values.sort_unstable_by(f64::total_cmp);
            let strays = (values.len() as f64 * STRAYS) as usize;
            (min[axis], max[axis]) = (*values.get(strays)?, values[values.len() - 1 - strays]);
        }
        Some(DAabb { min, max })
    }

    /// Fills in the bounds, the world and each lens's focus from the cameras and the points.
    pub(crate) fn survey(&mut self) {
        let poses: Vec<Pose> = self.cameras.iter().map(|camera| camera.camera.pose).collect();
        self.bounds = self.measure_bounds();
        self.world = upright(&poses);
        let subject = self.core_of_points().map(|core| core.center()).or_else(|| meeting(&poses));
        for camera in self.cameras.iter_mut().map(|camera| &mut camera.camera) {
            let distance = subject.map(|subject| subject.distance(camera.pose.position));
            let distance = distance.filter(|distance| (1e-9..1e15).contains(distance));
            camera.lens.focus = distance.unwrap_or(camera.lens.focus);
        }
    }
}

/// People tilt a camera up and down freely, but keep its horizon level; so up is the direction most
/// nearly square to every camera's right.
fn upright(poses: &[Pose]) -> World {
    let Some(first) = poses.first() else { return World::Y_DOWN };
    let top = poses.iter().map(Pose::up).sum::<DVec3>().normalize_or(first.up());
    let rights: DMat3 = poses.iter().map(|pose| onto(pose.right())).sum();
    let cost = rights / poses.len() as f64 + DMat3::IDENTITY * TOP_WEIGHT;
    let up = (cost.inverse() * top).normalize_or(top);
    let axis = DVec3::AXES[up.abs().max_position()];
    let up = if up.dot(axis).abs() > SNAP_COSINE { axis * up.dot(axis).signum() } else { up };
    World::new(up, first.forward(), Handedness::Right)
}

/// The point nearest to all of the lines of sight, if the cameras look in at it.
fn meeting(poses: &[Pose]) -> Option<DVec3> {
    let across = |pose: &Pose| (DMat3::IDENTITY - onto(pose.forward())) / poses.len() as f64;
    let spread: DMat3 = poses.iter().map(across).sum();
    let pull: DVec3 = poses.iter().map(|pose| across(pose) * pose.position).sum();
    let point = (spread.determinant() > LEAST_SPREAD).then(|| spread.inverse() * pull)?;
    let ahead = poses.iter().filter(|pose| (point - pose.position).dot(pose.forward()) > 0.0);
    (2 * ahead.count() > poses.len()).then_some(point)
}

/// The projection onto a unit direction.
fn onto(direction: DVec3) -> DMat3 {
    DMat3::from_cols(direction * direction.x, direction * direction.y, direction * direction.z)
}
