//! `transforms.json`, as NeRF, instant-ngp and nerfstudio have it.

mod lens;
mod object;
mod ply;
mod write;

use camerawork::Pose;
use camerawork::glam::{DVec3, UVec2};
use serde_json::value::RawValue;

pub(crate) use write::files;

use crate::error::invalid;
use crate::limits::Budget;
use crate::scene::{find_in, require_in_reach, with_endings};
use crate::source::{Beside, Blob};
use crate::text::{decode, quoted};
use crate::warnings::Warnings;
use crate::{Cause, LoadOptions, Point, Scene, SceneCamera};
use lens::LensKeys;
use object::Object;

/// nerfstudio's key for the file that holds the points.
const POINTS_KEY: &str = "ply_file_path";
/// Unit axes that span less than this do not say which way a camera points.
const LEAST_VOLUME: f64 = 1e-3;

/// Reads a JSON file, or gives `None` if it turns out to be glTF.
pub(crate) fn read(
    file: &Blob,
    beside: &Beside,
    options: &LoadOptions,
) -> Result<Option<Scene>, Cause> {
    let (budget, warnings) = (Budget::new(options.limits), Warnings::default());
    budget.add_input(file.len());
    let bytes = file.bytes()?;
    let text = decode(&bytes)?;
    let mut root = Object::root(&text)?;
    if root.has("asset") && !root.has("frames") {
        return Ok(None);
    }
    let frames: Option<Vec<&RawValue>> = root.take("frames", "a list")?;
    let frames =
        frames.ok_or(invalid!("it has no \"frames\", as a NeRF file would, and is not glTF"))?;
    let shared = LensKeys::take(&mut root)?;

    let mut scene = Scene::default();
    for (index, &frame) in frames.iter().enumerate() {
        options.progress.reach(index as f32 / frames.len() as f32)?;
        let frame = root.child(frame, "a frame")?;
        let camera = camera(frame, &shared, beside, &budget, &warnings);
        budget.push(
            &mut scene.cameras,
            camera.map_err(|cause| cause.at(format_args!("frame {index}")))?,
        )?;
    }
    if let Some(path) = root.take::<String>(POINTS_KEY, "a path")? {
        scene.points = points(&path, beside, &budget, &warnings)?;
    }
    scene.extras.nerf = root.into_rest();
    scene.warnings = warnings.into_list();
    scene.survey();
    Ok(Some(scene))
}

fn camera(
    mut frame: Object,
    shared: &LensKeys,
    beside: &Beside,
    budget: &Budget,
    warnings: &Warnings,
) -> Result<SceneCamera, Cause> {
    let image: Option<String> = frame.take("file_path", "a path")?;
    let name: Option<String> = frame.take("name", "text")?;
    let rows: Option<Vec<[f64; 4]>> = frame.take("transform_matrix", "rows of 4 finite numbers")?;
    let keys = LensKeys::take(&mut frame)?.or(shared);
    let measure = || image_size(image.as_ref()?, beside, budget);
    let camera = pose(rows.as_deref()).and_then(|pose| keys.camera(pose, measure, warnings));
    let mut camera = camera.map_err(|cause| cause.at(frame.place()))?;
    (camera.name, camera.image) = (name.or(image.clone()), image);
    camera.extras.nerf = frame.into_rest();
    Ok(camera)
}

/// From a matrix that takes the camera's axes (right, up and back) to the world, at any scale.
fn pose(rows: Option<&[[f64; 4]]>) -> Result<Pose, Cause> {
    // As in the trainers, only the top three rows count. Scaling often takes the last with it.
    let rows = match rows.ok_or(invalid!("it has no transform_matrix"))? {
        [x, y, z] => [x, y, z],
        [x, y, z, last] if last[..3].iter().all(|value| value.abs() < 1e-4) => [x, y, z],
        [_, _, _, last] => {
            return Err(invalid!(
                "the last row of transform_matrix is {last:?}, but must be [0, 0, 0, 1]; is it transposed?"
            ));
        }
        other => {
            return Err(invalid!("transform_matrix has {} rows, but must have 4", other.len()));
        }
    };
    let column = |index: usize| DVec3::from(rows.map(|row| row[index]));
    let [right, up, back] = [0, 1, 2].map(|index| column(index).normalize_or_zero());
    let position = column(3);
    if right.cross(up).dot(back).abs() < LEAST_VOLUME {
        return Err(invalid!("transform_matrix is singular, or too large to work with"));
    }
    require_in_reach(position)?;
    Ok(Pose::from_axes(position, right, up, -back))
}

/// From the image's header, if it is there.
fn image_size(reference: &str, beside: &Beside, budget: &Budget) -> Option<UVec2> {
    let size = match beside {
        Beside::Disk { model, .. } => imagesize::size(find_in(model.parent()?, reference)?),
        Beside::Memory(_) => {
            let mut given = with_endings(reference).flat_map(|name| beside.open(&name, budget));
            imagesize::blob_size(&given.next()?.into_bytes().ok()?)
        }
    };
    size.ok().and_then(|size| {
        Some(UVec2::new(size.width.try_into().ok()?, size.height.try_into().ok()?))
    })
}

/// The cameras are of use without the points, so a file that is not there is only a warning.
fn points(
    path: &str,
    beside: &Beside,
    budget: &Budget,
    warnings: &Warnings,
) -> Result<Vec<Point>, Cause> {
    match beside.open(path, budget) {
        Ok(file) => ply::read(&file, budget).map_err(|cause| cause.at(quoted(path))),
        Err(cause) => {
            warnings.add(format!("the points in {} are left out: {cause}", quoted(path)));
            Ok(Vec::new())
        }
    }
}
