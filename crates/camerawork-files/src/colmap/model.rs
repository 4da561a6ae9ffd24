//! COLMAP's camera models, and their lists of parameters.

use camerawork::Distortion;
use camerawork::glam::UVec2;

use crate::Cause;
use crate::scene::Calibration;
use crate::text::quoted;

/// Every model's parameters are its focal lengths, its centre, and the first few distortion terms
/// of one of two families.
#[derive(Debug, PartialEq)]
pub(crate) struct Model {
    /// What a binary file calls it.
    pub number: u32,
    pub name: &'static str,
    pub is_fisheye: bool,
    focal_lengths: usize,
    terms: usize,
}

/// From the simplest up, within each family.
const MODELS: [Model; 11] = [
    model(0, "SIMPLE_PINHOLE", false, 1, 0),
    model(1, "PINHOLE", false, 2, 0),
    model(2, "SIMPLE_RADIAL", false, 1, 1),
    model(3, "RADIAL", false, 1, 2),
    model(4, "OPENCV", false, 2, 4),
    model(6, "FULL_OPENCV", false, 2, 8),
    model(14, "SIMPLE_FISHEYE", true, 1, 0),
    model(15, "FISHEYE", true, 2, 0),
    model(8, "SIMPLE_RADIAL_FISHEYE", true, 1, 1),
    model(9, "RADIAL_FISHEYE", true, 1, 2),
    model(5, "OPENCV_FISHEYE", true, 2, 4),
];

/// What a camera from another format is written as: the models that the most programs read.
const WIDELY_READ: [u32; 4] = [1, 4, 6, 5];

/// So that an error can name the model in a binary file.
const LACKED: [(u32, &str); 7] = [
    (7, "FOV"),
    (10, "THIN_PRISM_FISHEYE"),
    (11, "RAD_TAN_THIN_PRISM_FISHEYE"),
    (12, "SIMPLE_DIVISION"),
    (13, "DIVISION"),
    (16, "EUCM"),
    (17, "EQUIRECTANGULAR"),
];

const fn model(
    number: u32,
    name: &'static str,
    is_fisheye: bool,
    focal_lengths: usize,
    terms: usize,
) -> Model {
    Model { number, name, is_fisheye, focal_lengths, terms }
}

impl Model {
    pub fn named(name: &[u8]) -> Result<&'static Self, Cause> {
        let found = MODELS.iter().find(|model| model.name.as_bytes().eq_ignore_ascii_case(name));
        found.ok_or_else(|| lacked(&quoted(name)))
    }

    pub fn numbered(number: u32) -> Result<&'static Self, Cause> {
        MODELS.iter().find(|model| model.number == number).ok_or_else(|| {
            let known = LACKED.iter().find(|(lacked, _)| *lacked == number);
            lacked(&known.map_or(format!("number {number}"), |(_, name)| quoted(name)))
        })
    }

    /// The model to write a calibration as, with its parameters: the one that it was read as, if
    /// that still holds it.
    pub fn holding(calibration: &Calibration, read_as: Option<u32>) -> (&'static Self, Vec<f64>) {
        let models = read_as.into_iter().chain(WIDELY_READ).flat_map(Self::numbered);
        let mut fitting = models.filter_map(|model| Some((model, model.parameters(calibration)?)));
        fitting.next().expect("FULL_OPENCV and OPENCV_FISHEYE have every term of their families")
    }

    pub fn parameter_count(&self) -> usize {
        self.focal_lengths + 2 + self.terms
    }

    /// `parameters` has [`Model::parameter_count`] numbers.
    pub fn calibration(&self, size: UVec2, parameters: &[f64]) -> Result<Calibration, Cause> {
        let (focal, rest) = parameters.split_at(self.focal_lengths);
        let (center, terms) = rest.split_at(2);
        let distortion = if self.is_fisheye {
            let k = std::array::from_fn(|index| terms.get(index).copied().unwrap_or(0.0));
            Some(Distortion::Fisheye { k })
        } else {
            Distortion::from_opencv(terms)
        };
        Calibration::new([focal[0], focal[focal.len() - 1], center[0], center[1]], size, distortion)
    }

    /// `None` if this model cannot hold the calibration.
    fn parameters(&self, Calibration { intrinsics, distortion }: &Calibration) -> Option<Vec<f64>> {
        let (is_fisheye, terms) = match distortion.unwrap_or(Distortion::radial(0.0, 0.0)) {
            Distortion::RadialTangential { k: [k1, k2, k3, k4, k5, k6], p: [p1, p2] } => {
                (false, [k1, k2, p1, p2, k3, k4, k5, k6])
            }
            Distortion::Fisheye { k: [k1, k2, k3, k4] } => {
                (true, [k1, k2, k3, k4, 0.0, 0.0, 0.0, 0.0])
            }
        };
        let (held, left_out) = terms.split_at(self.terms);
        let fits = is_fisheye == self.is_fisheye
            && left_out.iter().all(|&term| term == 0.0)
            && (self.focal_lengths == 2 || intrinsics.fx == intrinsics.fy);
        let focal = &[intrinsics.fx, intrinsics.fy][..self.focal_lengths];
        fits.then(|| [focal, &[intrinsics.cx, intrinsics.cy], held].concat())
    }
}

fn lacked(model: &str) -> Cause {
    let known = MODELS.map(|model| model.name).join(", ");
    Cause::Unsupported(format!("the camera model {model} is not supported; these are: {known}"))
}
