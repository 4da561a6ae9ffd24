//! The scene as it is to be written.

use std::borrow::Cow;

use camerawork::glam::{UVec2, Vec4};

use crate::error::invalid;
use crate::scene::require_drawable;
use crate::{Cause, Point, Scene, Topology};

/// With an image size for the cameras that lack one, and its meshes of points as points.
pub(super) fn completed(scene: &Scene, image_size: Option<UVec2>) -> Result<Cow<'_, Scene>, Cause> {
    let mut drawn_points = drawn_points(scene).peekable();
    let needs_size = image_size.is_some() && scene.cameras.iter().any(|it| it.image_size.is_none());
    if !needs_size && drawn_points.peek().is_none() {
        return require_writable(scene).map(|()| Cow::Borrowed(scene));
    }
    let mut cameras = scene.cameras.clone();
    for camera in cameras.iter_mut().filter(|camera| camera.image_size.is_none()) {
        camera.image_size = image_size;
        if let Some(size) = image_size.filter(|_| camera.extras.is_shape_guessed) {
            camera.camera.lens.aspect = Some(f64::from(size.x) / f64::from(size.y));
        }
    }
    let completed = Scene {
        cameras,
        points: scene.points.iter().copied().chain(drawn_points).collect(),
        world: scene.world,
        animation: scene.animation.clone(),
        extras: scene.extras.clone(),
        ..Scene::default()
    };
    require_writable(&completed).map(|()| Cow::Owned(completed))
}

/// glTF holds a cloud as a mesh.
fn drawn_points(scene: &Scene) -> impl Iterator<Item = Point> {
    let clouds = scene.instances.iter().filter_map(|instance| {
        let mesh =
            scene.meshes.get(instance.mesh).filter(|mesh| mesh.topology == Topology::Points)?;
        Some((instance, mesh))
    });
    clouds.flat_map(|(instance, mesh)| {
        let tint = scene.materials.get(mesh.material).map_or(Vec4::ONE, |it| it.base_color);
        mesh.indices.iter().filter_map(move |&index| {
            let position = *mesh.positions.get(index as usize)?;
            let color = mesh.colors.get(index as usize).map_or(tint, |&color| color * tint);
            Some(Point {
                position: instance.world_from_mesh.transform_point3(position.into()),
                color: color.truncate().to_array().map(srgb_from_linear),
                ..Point::default()
            })
        })
    })
}

fn srgb_from_linear(level: f32) -> u8 {
    let encoded =
        if level <= 0.003_130_8 { level * 12.92 } else { 1.055 * level.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}

/// A scene is plain data, so it may hold numbers that no reader would take.
fn require_writable(scene: &Scene) -> Result<(), Cause> {
    for (index, camera) in scene.cameras.iter().enumerate() {
        require_drawable(&camera.camera)
            .map_err(|cause| cause.at(format_args!("camera {index}")))?;
        if camera.image_size.is_some_and(|size| size.min_element() == 0) {
            return Err(invalid!("the image size of camera {index} must be at least 1x1"));
        }
        if !camera.observations.iter().all(|observation| observation.pixel.is_finite()) {
            return Err(invalid!("camera {index} has an observation that is not finite"));
        }
    }
    let stray = scene.points.iter().position(|point| !point.position.is_finite());
    stray.map_or(Ok(()), |index| Err(invalid!("point {index} is not finite")))
}
