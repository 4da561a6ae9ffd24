//! Writing a `transforms.json` that both nerfstudio and instant-ngp read.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use camerawork::glam::DVec2;
use camerawork::{Distortion, Intrinsics};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::{POINTS_KEY, ply};
use crate::Scene;
use crate::save::{Calibrated, Losses, NewFile};
use crate::scene::{OtherKeys, find_in};

/// nerfstudio reads the model from the file alone, and never from a frame.
const MODEL_KEYS: [&str; 2] = ["camera_model", "is_fisheye"];

#[derive(Serialize)]
struct Object {
    #[serde(flatten)]
    keys: Map<String, Value>,
    #[serde(flatten)]
    others: BTreeMap<String, Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Object>>,
}

/// The JSON file at `path`, and beside it the points if there are any.
pub(crate) fn files<'a>(
    scene: &'a Scene,
    cameras: &'a [Calibrated<'a>],
    path: &Path,
    losses: &mut Losses,
) -> Vec<NewFile<'a>> {
    let mut lenses: Vec<_> = cameras.iter().map(|camera| lens_keys(camera, losses)).collect();
    let mut shared = lenses.first().cloned().unwrap_or_default();
    if !lenses.iter().all(|lens| *lens == shared) {
        let is_common =
            |key: &String, value: &Value| lenses.iter().all(|lens| lens.get(key) == Some(value));
        shared.retain(|key, value| MODEL_KEYS.contains(&key.as_str()) && is_common(key, value));
    }
    lenses.iter_mut().for_each(|lens| lens.retain(|key, _| !shared.contains_key(key)));

    let points_name = format!("{}_points.ply", path.file_stem().unwrap_or_default().display());
    let points = (!scene.points.is_empty()).then(|| {
        shared.insert(POINTS_KEY.into(), points_name.as_str().into());
        NewFile::new(points_name, |out| ply::write(&scene.points, out))
    });
    let paths = Paths { scene, folder: path.with_file_name("") };
    let json = NewFile::new(path.file_name().unwrap_or_default(), move |out| {
        let frames = cameras.iter().zip(lenses).map(|(camera, lens)| frame(camera, lens, &paths));
        let frames = Some(frames.collect::<io::Result<_>>()?);
        let root = Object { keys: shared, others: paths.moved(&scene.extras.nerf)?, frames };
        serde_json::to_writer_pretty(&mut *out, &root)?;
        writeln!(out)
    });
    std::iter::once(json).chain(points).collect()
}

fn lens_keys(camera: &Calibrated, losses: &mut Losses) -> Map<String, Value> {
    let Intrinsics { fx, fy, cx, cy, width, height, .. } = camera.calibration.intrinsics;
    let half_span = DVec2::new(f64::from(width) / fx, f64::from(height) / fy) / 2.0;
    let mut numbers = vec![("camera_angle_x", 2.0 * half_span.x.atan())];
    if camera.has_size {
        let angle_y = 2.0 * half_span.y.atan();
        numbers.extend([
            ("camera_angle_y", angle_y),
            ("fl_x", fx),
            ("fl_y", fy),
            ("cx", cx),
            ("cy", cy),
        ]);
    }
    let distortion = camera.calibration.distortion.unwrap_or(Distortion::radial(0.0, 0.0));
    match distortion {
        Distortion::Fisheye { k } => numbers.extend(["k1", "k2", "k3", "k4"].into_iter().zip(k)),
        Distortion::RadialTangential { k: [k1, k2, k3, divisor @ ..], p: [p1, p2] } => {
            if divisor != [0.0; 3] {
                losses.add(camera.index, "rational distortion (k4, k5 and k6)");
            }
            numbers.extend([("k1", k1), ("k2", k2), ("k3", k3), ("p1", p1), ("p2", p2)]);
        }
    }
    let is_fisheye = matches!(distortion, Distortion::Fisheye { .. });
    let model = [json!(if is_fisheye { "OPENCV_FISHEYE" } else { "OPENCV" }), json!(is_fisheye)];
    let size = [("w", json!(width)), ("h", json!(height))].into_iter().filter(|_| camera.has_size);
    let numbers = numbers.into_iter().map(|(key, number)| (key, json!(number)));
    let keys = MODEL_KEYS.into_iter().zip(model).chain(size).chain(numbers);
    keys.map(|(key, value)| (key.to_owned(), value)).collect()
}

fn frame(camera: &Calibrated, mut keys: Map<String, Value>, paths: &Paths) -> io::Result<Object> {
    let pose = camera.source.camera.pose;
    let columns = [pose.right(), pose.up(), -pose.forward(), pose.position];
    let [x, y, z] = [0, 1, 2].map(|row| columns.map(|column| column[row]));
    keys.insert("transform_matrix".into(), json!([x, y, z, [0.0, 0.0, 0.0, 1.0]]));

    let reference = camera.reference();
    let found = paths.scene.find_photograph(camera.source);
    let path = found.and_then(|file| paths.leading_to(&file, &reference)).unwrap_or(reference);
    if let Some(name) = camera.source.name.as_ref().filter(|name| **name != path) {
        keys.insert("name".into(), json!(name));
    }
    keys.insert("file_path".into(), json!(path));
    Ok(Object { keys, others: paths.moved(&camera.source.extras.nerf)?, frames: None })
}

/// Keeps references leading to the same files from the new file's folder.
struct Paths<'a> {
    scene: &'a Scene,
    folder: PathBuf,
}

impl Paths<'_> {
    /// A new reference, unless the old one still leads to the file.
    fn leading_to(&self, file: &Path, reference: &str) -> Option<String> {
        let folder = self.folder.join(".").canonicalize().ok()?;
        let target = file.canonicalize().ok()?;
        if find_in(&folder, reference)
            .is_some_and(|at| at.canonicalize().is_ok_and(|at| at == target))
        {
            return None;
        }
        // A reader that is given no ending adds its own, so none is added here.
        let name = Path::new(reference.rsplit(['/', '\\']).next()?);
        let path = pathdiff::diff_paths(file.parent()?.canonicalize().ok()?.join(name), folder)?;
        Some(path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// The keys as they were, but for those like `mask_path` that name a file.
    fn moved(&self, keys: &OtherKeys) -> io::Result<BTreeMap<String, Box<RawValue>>> {
        let moved = |(key, value): &(String, String)| {
            let path = key.ends_with("_path").then(|| {
                let reference: String = serde_json::from_str(value).ok()?;
                let file = find_in(self.scene.extras.folder.as_ref()?, &reference)?;
                self.leading_to(&file, &reference)
            });
            let value =
                path.flatten().map_or_else(|| value.clone(), |path| json!(path).to_string());
            Ok((key.clone(), RawValue::from_string(value)?))
        };
        keys.iter().map(moved).collect()
    }
}
