use camerawork::Projection;
use camerawork::glam::UVec2;

use super::Losses;
use crate::scene::Calibration;
use crate::{Cause, Scene, SceneCamera};

/// A camera as the formats of real cameras see it: a calibrated lens that took one photograph.
pub(crate) struct Calibrated<'a> {
    /// Its place among the scene's cameras.
    pub index: usize,
    pub source: &'a SceneCamera,
    pub calibration: Calibration,
    /// If not, the calibration is of an image one pixel square, and only its angles mean anything.
    pub has_size: bool,
}

impl<'a> Calibrated<'a> {
    /// Every camera that has perspective. One that a NeRF file gave only an angle may stay without
    /// an image size if `may_lack_size`.
    pub fn all(
        scene: &'a Scene,
        may_lack_size: bool,
        losses: &mut Losses,
    ) -> Result<Vec<Self>, Cause> {
        let mut calibrated = Vec::new();
        for (index, source) in scene.cameras.iter().enumerate() {
            if !matches!(source.camera.lens.projection, Projection::Perspective(_)) {
                losses.add(index, "an orthographic lens (the whole camera is lost)");
                continue;
            }
            if scene.animation.moves_camera(index) {
                losses.add(index, "animation");
            }
            let nominal = (may_lack_size && source.extras.is_shape_guessed).then_some(UVec2::ONE);
            let calibration =
                source.image_size.or(nominal).and_then(|size| Calibration::of(source, size));
            let calibration = calibration.ok_or(Cause::NoImageSize { camera: index })?;
            calibrated.push(Self {
                index,
                source,
                calibration,
                has_size: source.image_size.is_some(),
            });
        }
        Ok(calibrated)
    }

    /// What to give as its photograph. Every camera needs one, even where there is no such file.
    pub fn reference(&self) -> String {
        let given = [&self.source.image, &self.source.name].into_iter().flatten();
        let given = given.map(String::as_str).find(|text| !text.trim().is_empty());
        given.map_or_else(|| format!("camera_{}", self.index), String::from)
    }

    /// The ending that its photograph's file has and its reference leaves out, or nothing.
    pub fn missing_ending(&self, scene: &Scene) -> String {
        let ending = scene.find_photograph(self.source).and_then(|file| {
            let ending = format!(".{}", file.extension()?.to_str()?);
            (!self.reference().ends_with(&ending)).then_some(ending)
        });
        ending.unwrap_or_default()
    }
}
