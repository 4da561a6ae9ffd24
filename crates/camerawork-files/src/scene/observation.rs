use camerawork::glam::DVec2;
use camerawork::{Clip, Viewport};

use super::Scene;

/// A feature that was found in a camera's photograph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Observation {
    /// Where it is, in pixels from the photograph's top-left corner.
    pub pixel: DVec2,
    /// The index into [`Scene::points`] of what it shows, if it was matched.
    pub point: Option<u32>,
}

/// How well a reconstruction's cameras and points agree with its photographs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reprojection {
    /// The mean distance, in pixels, from an observation to where its point lands.
    pub mean_error: f64,
    /// How many observations the mean is over.
    pub observations: usize,
    /// How many more are of a point behind the camera, or beyond where its lens is valid.
    pub out_of_view: usize,
}

impl Scene {
    /// Measures the reprojection error, or gives `None` where no camera sees a point it observed.
    ///
    /// Every observation counts equally. COLMAP reports the mean of each point's own mean, which
    /// differs a little.
    pub fn reprojection(&self) -> Option<Reprojection> {
        let (mut sum, mut observations, mut out_of_view) = (0.0, 0, 0);
        self.for_each_residual(|_, distance| match distance {
            Some(distance) => (sum, observations) = (sum + distance, observations + 1),
            None => out_of_view += 1,
        });
        let mean_error = sum / observations as f64;
        mean_error.is_finite().then_some(Reprojection { mean_error, observations, out_of_view })
    }

    /// Gives each matched observation's point, and how far from the observation that lands.
    pub(crate) fn for_each_residual(&self, mut visit: impl FnMut(usize, Option<f64>)) {
        for camera in self.cameras.iter().filter(|camera| !camera.observations.is_empty()) {
            let viewport = camera.image_size.map(|size| Viewport::new(size.x, size.y));
            let view = viewport.and_then(|whole| camera.camera.view(whole, Clip::OPENGL).ok());
            for observation in &camera.observations {
                let Some(index) = observation.point.map(|index| index as usize) else { continue };
                let Some(point) = self.points.get(index) else { continue };
                let lands = view.as_ref().and_then(|view| view.project(point.position));
                let distance = lands.map(|pixel| pixel.distance(observation.pixel));
                visit(index, distance.filter(|distance| distance.is_finite()));
            }
        }
    }
}
