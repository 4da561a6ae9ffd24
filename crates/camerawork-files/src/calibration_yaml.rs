//! One camera's calibration in YAML, as OpenCV's `FileStorage` and ROS's `camera_info` write it.

use std::fmt;

use camerawork::glam::{DAffine3, UVec2};
use camerawork::{Distortion, Pose};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use crate::error::invalid;
use crate::limits::within_limit;
use crate::scene::Calibration;
use crate::source::Blob;
use crate::text::{Place, decode, quoted};
use crate::{Cause, Scene};

/// A calibration with every corner of a thousand views is smaller.
const LARGEST_FILE: u64 = 16 << 20;
/// These files put the centre of the first pixel at (0, 0), half a pixel from the image's corner.
const HALF_PIXEL: f64 = 0.5;

/// OpenCV has no fixed names; these are those of its samples, its tutorials and ROS's message.
#[derive(Deserialize)]
struct File {
    camera_name: Option<String>,
    #[serde(alias = "width", alias = "image_Width", alias = "imageWidth")]
    image_width: Option<u32>,
    #[serde(alias = "height", alias = "image_Height", alias = "imageHeight")]
    image_height: Option<u32>,
    #[serde(alias = "imageSize", alias = "cameraResolution", alias = "resolution")]
    image_size: Option<[u32; 2]>,
    #[serde(
        alias = "cameraMatrix",
        alias = "Camera_Matrix",
        alias = "K",
        alias = "k",
        alias = "mtx"
    )]
    camera_matrix: Option<Spanned<Matrix>>,
    #[serde(alias = "Distortion_Coefficients", alias = "distCoeffs", alias = "dist_coeffs")]
    #[serde(alias = "dist_coeff", alias = "dist", alias = "D", alias = "d")]
    distortion_coefficients: Option<Spanned<Matrix>>,
    distortion_model: Option<String>,
    #[serde(default)]
    fisheye_model: u8,
}

pub(crate) fn read(file: &Blob) -> Result<Scene, Cause> {
    within_limit("a calibration's size in bytes", file.len(), LARGEST_FILE)?;
    let (bytes, mut scene) = (file.bytes()?, Scene::default());
    // OpenCV's samples write the date in the system's own encoding, and no number depends on it.
    let text = decode(&bytes).unwrap_or_else(|cause| {
        scene.warnings.push(cause.to_string());
        String::from_utf8_lossy(&bytes)
    });
    // OpenCV's first line is not YAML. As a comment, it leaves the lines' numbers as they were.
    let text = text.replacen("%YAML:", "#YAML:", 1);
    let options = serde_saphyr::options! { with_snippet: false, coerce_quoted_scalars: true };
    let file: File =
        serde_saphyr::from_str_with_options(&text, options).map_err(|error| invalid!("{error}"))?;
    let end = Place::Line(text.lines().count().max(1) as u64);
    let lacks =
        |key: &str| invalid!("the file ends with no {key}, which a calibration needs").at(end);

    let matrix = file.camera_matrix.as_ref().ok_or_else(|| lacks("camera_matrix"))?;
    let size = file
        .image_width
        .zip(file.image_height)
        .map(UVec2::from)
        .or(file.image_size.map(UVec2::from));
    let size = size.ok_or_else(|| lacks("image_width and image_height"))?;
    let distortion = match (&file.distortion_coefficients, &file.distortion_model) {
        (Some(terms), _) => {
            file.distortion(&terms.value.0).map_err(|cause| cause.at(place(terms)))?
        }
        (None, Some(_)) => return Err(lacks("distortion_coefficients")),
        (None, None) => {
            scene
                .warnings
                .push("it has no distortion_coefficients, so the lens is taken to be ideal".into());
            None
        }
    };
    let calibration =
        pinhole(&matrix.value.0).and_then(|pinhole| Calibration::new(pinhole, size, distortion));
    let mut camera = calibration
        .map_err(|cause| cause.at(place(matrix)))?
        .camera(Pose::from_opencv(DAffine3::IDENTITY));
    camera.name = file.camera_name.filter(|name| !name.is_empty());
    scene.cameras.push(camera);
    scene.survey();
    Ok(scene)
}

fn place(matrix: &Spanned<Matrix>) -> Place {
    Place::Line(matrix.referenced.line())
}

/// fx, fy, cx and cy, counted from the image's corner.
fn pinhole(matrix: &[f64]) -> Result<[f64; 4], Cause> {
    match *matrix {
        [fx, 0.0, cx, 0.0, fy, cy, 0.0, 0.0, 1.0] => Ok([fx, fy, cx + HALF_PIXEL, cy + HALF_PIXEL]),
        [_, skew, _, 0.0, _, _, 0.0, 0.0, 1.0] => Err(Cause::Unsupported(format!(
            "a camera_matrix with skew ({skew:?}) is not supported"
        ))),
        _ => Err(invalid!("camera_matrix must be [fx, 0, cx, 0, fy, cy, 0, 0, 1]")),
    }
}

impl File {
    fn distortion(&self, terms: &[f64]) -> Result<Option<Distortion>, Cause> {
        let model = self.distortion_model.as_deref().unwrap_or_default().trim().to_lowercase();
        let lacked = |what: &str| {
            Cause::Unsupported(format!("the distortion model {what} is not supported"))
        };
        let is_fisheye = match model.as_str() {
            "" => self.fisheye_model != 0,
            "plumb_bob" | "rational_polynomial" | "radtan" => false,
            "equidistant" | "fisheye" => true,
            _ => return Err(lacked(&quoted(model))),
        };
        match (is_fisheye, terms.len()) {
            // Some drivers pad a fisheye's four to the five of the usual model.
            (true, 4..) if terms[4..].iter().all(|&term| term == 0.0) => {
                Ok(terms.first_chunk().map(|&k| Distortion::Fisheye { k }))
            }
            (true, count) => Err(invalid!("a fisheye has 4 distortion coefficients, not {count}")),
            (false, 0 | 4 | 5 | 8 | 12 | 14) => Distortion::from_opencv(terms)
                .map(Some)
                .ok_or_else(|| lacked("with a thin prism or a tilted sensor")),
            (false, count) => {
                Err(invalid!("there are {count} distortion coefficients, not 4, 5, 8, 12 or 14"))
            }
        }
    }
}

/// The numbers, row by row, of a map with `rows`, `cols` and `data`, or of a list, or a list of rows.
struct Matrix(Vec<f64>);

impl<'de> Deserialize<'de> for Matrix {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Numbers).map(Self)
    }
}

struct Numbers;

impl<'de> Visitor<'de> for Numbers {
    type Value = Vec<f64>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a matrix of finite numbers")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Vec<f64>, E> {
        let fault = || E::invalid_value(de::Unexpected::Float(number), &self);
        number.is_finite().then(|| vec![number]).ok_or_else(fault)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Vec<f64>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Vec<f64>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<f64>, E> {
        let number = text
            .trim()
            .parse()
            .map_err(|_| E::invalid_value(de::Unexpected::Other(&quoted(text)), &self));
        self.visit_f64(number?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<f64>, A::Error> {
        let mut numbers = Vec::new();
        while let Some(Matrix(item)) = items.next_element()? {
            numbers.extend(item);
        }
        Ok(numbers)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<f64>, A::Error> {
        #[derive(Deserialize)]
        struct Shaped {
            rows: Option<u64>,
            cols: Option<u64>,
            data: Matrix,
        }
        let Shaped { rows, cols, data: Matrix(data) } =
            Shaped::deserialize(MapAccessDeserializer::new(map))?;
        match rows.zip(cols) {
            Some((rows, cols)) if rows.saturating_mul(cols) != data.len() as u64 => {
                Err(de::Error::custom(format!(
                    "a matrix claims {rows}x{cols} numbers, but has {}",
                    data.len()
                )))
            }
            _ => Ok(data),
        }
    }
}
