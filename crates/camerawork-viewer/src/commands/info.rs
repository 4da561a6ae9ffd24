//! `camerawork info`.

use std::io::Write;

use anyhow::{Context, Result};
use camerawork::Viewport;
use camerawork_files::SceneCamera;
use serde_json::{Value, json};

use super::source::Source;
use super::values::seconds;

/// List the cameras, bounds and triangle count
#[derive(clap::Args)]
#[command(mut_group("source", |group| group.required(true)))]
pub struct Info {
    #[command(flatten)]
    source: Source,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Seconds into the animation or demo [default: the rest pose, or the start]
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    time: Option<f64>,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let mut show = self.source.open_bare()?;
        if let Some(time) = self.time {
            show.play_to(time, show.viewport()).with_context(|| self.source.name())?;
        }
        let scene = show.stage.scenery.scene();
        let cameras = match self.source.path {
            Some(_) => scene.cameras.iter().map(|found| describe(found, show.viewport())).collect(),
            None => vec![describe(&show.camera().into(), show.viewport())],
        };
        let bounds = if self.time.is_some() { scene.measure_bounds() } else { scene.bounds };
        let bounds = bounds
            .map(|bounds| json!({"min": bounds.min.to_array(), "max": bounds.max.to_array()}));
        let reprojection = scene.reprojection();
        let report = json!({
            "bounds": bounds,
            "objects": scene.instances.len(),
            "triangles": scene.triangles(),
            "points": Some(scene.points.len()).filter(|&count| count > 0),
            "observations": reprojection.map(|it| it.observations),
            "observations_out_of_view": reprojection.map(|it| it.out_of_view).filter(|&count| count > 0),
            "mean_reprojection_px": reprojection.map(|it| it.mean_error),
            "cameras": cameras,
        });
        let mut out = std::io::stdout().lock();
        if self.json { writeln!(out, "{report:#}") } else { write_text(&mut out, &report, "") }?;
        Ok(())
    }
}

/// A lens whose vertical size depends on the picture's shape is described for `viewport`.
fn describe(found: &SceneCamera, viewport: Viewport) -> Value {
    let (pose, lens) = (found.camera.pose, found.camera.lens);
    let (projection, size_key, size) = if lens.flatness() == 1.0 {
        ("orthographic", "ortho_height", lens.size_at(0.0, viewport).y)
    } else {
        ("perspective", "fov_y_degrees", lens.angles(viewport).y.to_degrees())
    };
    json!({
        "name": found.name,
        "position": pose.position.to_array(),
        "forward": pose.forward().to_array(),
        "up": pose.up().to_array(),
        "projection": projection,
        size_key: size,
        "aspect": lens.aspect,
        "image": found.image,
        "image_size": found.image_size.map(|size| size.to_array()),
        "near": found.has_clip_planes.then_some(lens.near),
        "far": lens.far.filter(|_| found.has_clip_planes),
    })
}

/// The same report for a person: a line for each value, less those that are open.
fn write_text(out: &mut impl Write, report: &Value, indent: &str) -> std::io::Result<()> {
    let deeper = format!("{indent}  ");
    for (key, value) in report.as_object().into_iter().flatten() {
        match value {
            Value::Null => {}
            Value::Object(_) => {
                writeln!(out, "{indent}{key}:")?;
                write_text(out, value, &deeper)?;
            }
            Value::Array(cameras) if key == "cameras" => {
                writeln!(out, "cameras: {}", cameras.len())?;
                for (index, camera) in cameras.iter().enumerate() {
                    write_text(out, &json!({format!("camera {index}"): camera}), &deeper)?;
                }
            }
            _ => writeln!(out, "{indent}{key}: {}", plain(value))?,
        }
    }
    Ok(())
}

fn plain(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::Array(numbers), _) => numbers.iter().map(plain).collect::<Vec<_>>().join(","),
        (Value::String(text), _) => text.escape_debug().to_string(),
        // Adding zero turns -0 into 0.
        (_, Some(number)) => ((number * 1e6).round() / 1e6 + 0.0).to_string(),
        _ => value.to_string(),
    }
}
