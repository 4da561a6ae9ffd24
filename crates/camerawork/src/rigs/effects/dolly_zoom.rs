use crate::camera::Camera;
use crate::rigs::{Frame, Rig};

/// Zooms so that a target keeps its size while the camera moves, and the background seems to slide.
///
/// Put it after the rigs that move and aim: `(Rail::through(..), LookAt::new(), DollyZoom::new())`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DollyZoom {
    /// The index of the target among the frame's. While there is none, the subject stands in.
    pub target: usize,
    /// The height of the picture at the target, in world units. `None` keeps the one it starts with.
    pub height: Option<f64>,
    first_height: Option<f64>,
}

/// The picture is never higher than this many times its distance: about 157°.
const WIDEST: f64 = 10.0;
/// Keeps the lens drawable, whatever the height.
const MOST_ZOOM: f64 = 1e6;

impl DollyZoom {
    /// Keeping the target at the size that it starts with.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeping the picture this many world units high at the target.
    pub fn height(height: f64) -> Self {
        Self { height: Some(height), ..Self::default() }
    }

    /// How far ahead the target is, and how high the picture is there.
    fn measure(&mut self, camera: &Camera, frame: &Frame) -> (f64, f64) {
        let ahead = frame.target(self.target).map_or(camera.lens.focus, |target| {
            let subject = camera.subject(frame.viewport());
            let target = frame.world().wrap().nearest(target.position, subject);
            (target - camera.pose.position).dot(camera.pose.forward())
        });
        let ahead = ahead.max(camera.lens.near).max(f64::EPSILON);
        let height = camera.lens.size_at(ahead, frame.viewport()).y;
        if self.first_height.is_none()
            && height.is_normal()
            && camera.pose.is_usable()
            && frame.target(self.target).is_some()
        {
            self.first_height = Some(height);
        }
        (ahead, height)
    }
}

impl Rig for DollyZoom {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        let (ahead, height) = self.measure(&camera, frame);
        let Some(wanted) = self.height.or(self.first_height).filter(|&wanted| wanted > 0.0) else {
            return camera;
        };
        let is_orthographic = camera.lens.flatness() == 1.0;
        let wanted = if is_orthographic { wanted } else { wanted.min(ahead * WIDEST) };
        let wanted = wanted.max(height / MOST_ZOOM).min(height * MOST_ZOOM);
        Camera { lens: camera.lens.zoomed(height / wanted), ..camera }
    }

    fn take_over(&mut self, camera: &Camera, frame: &Frame) {
        self.reset();
        self.measure(camera, frame);
    }

    fn reset(&mut self) {
        self.first_height = None;
    }
}
