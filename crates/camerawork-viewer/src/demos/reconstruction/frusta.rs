//! A small pyramid for each camera, and finding the one under the cursor.

use camerawork::glam::{DVec2, DVec3, Vec3, vec3};
use camerawork::{Camera, Clip, DAabb, Lens, View, Viewport};
use camerawork_files::{Instance, Mesh, Scene, Topology};

const COLOR: Vec3 = vec3(1.0, 0.45, 0.05);
/// How far a click may miss a camera by, in logical pixels.
const SLACK: f64 = 10.0;
/// Any will do: a real camera's picture has a shape of its own.
const VIEWPORT: Viewport = Viewport::new(1024, 768);

/// Places in a picture, from its top left: the corners, and a peak that shows which side is up.
const PLACES: [[f64; 2]; 7] =
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.3, 0.0], [0.5, -0.25], [0.7, 0.0]];
/// Pairs of those, and of the eye, which comes after them.
const EDGES: [u32; 20] = [0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6, 7, 0, 7, 1, 7, 2, 7, 3];

pub(super) struct Frusta {
    /// From an eye to the corners of its picture.
    pub length: f64,
    pub instance: Instance,
}

impl Frusta {
    /// With their lines, which are measured from the middle of `subject`.
    pub fn new(scene: &Scene, subject: DAabb) -> (Self, Mesh) {
        // The more there are, the smaller they must be to stay apart.
        let share = (0.7 / (scene.cameras.len() as f64).sqrt()).clamp(0.025, 0.15);
        let length = Some(share * subject.half_size().length()).filter(|&length| length > 0.0);
        let frusta = Self { length: length.unwrap_or(1.0), instance: Instance::default() };

        let (mut positions, mut indices) = (Vec::new(), Vec::new());
        for view in scene.cameras.iter().filter_map(|it| without_distortion(it.camera)) {
            let depth = frusta.depth(&view.camera().lens);
            let corners = PLACES.map(|place| view.point_at(view.picture().at(place), depth));
            indices.extend(EDGES.map(|corner| positions.len() as u32 + corner));
            let vertices = corners.into_iter().chain([view.camera().pose.position]);
            positions.extend(vertices.map(|vertex| (vertex - subject.center()).as_vec3()));
        }
        let colors = vec![COLOR.extend(1.0); positions.len()];
        (frusta, Mesh { colors, ..Mesh::new(Topology::Lines, positions, indices) })
    }

    /// How far ahead of its eye the picture of a lens is drawn.
    pub fn depth(&self, lens: &Lens) -> f64 {
        self.length / (lens.size_at(1.0, VIEWPORT) / 2.0).extend(1.0).length()
    }

    /// The camera whose pyramid is nearest to a pixel, if that is on or near it.
    pub fn at(&self, pixel: DVec2, view: &View, scene: &Scene) -> Option<usize> {
        let miss = |point: DVec3| {
            let reach = 0.6 * self.length / view.pixel_size(view.distance_to(point));
            let miss = view.project(point)?.distance(pixel);
            (miss < reach + SLACK * view.viewport().scale_factor).then_some(miss)
        };
        let misses = scene.cameras.iter().enumerate().filter_map(|(index, it)| {
            let Camera { pose, lens } = it.camera;
            Some((index, miss(pose.position + pose.forward() * 0.6 * self.depth(&lens))?))
        });
        misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

/// What the renderer draws of a camera: its matrices know nothing of distortion.
pub(super) fn without_distortion(camera: Camera) -> Option<View> {
    with_distortion(Camera { lens: Lens { distortion: None, ..camera.lens }, ..camera })
}

pub(super) fn with_distortion(camera: Camera) -> Option<View> {
    camera.view(VIEWPORT, Clip::WGPU).ok()
}
