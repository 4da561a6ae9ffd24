//! Reads cameras, with what this crate's writer adds to them.

use camerawork::glam::{DVec2, UVec2};
use camerawork::{Camera, Distortion, Lens, World};
use gltf::json::camera::Type;
use serde::{Deserialize, Serialize};

use super::Reader;
use super::channels::{Channels, Property};
use super::json::{Document, Int, known};
use crate::animation::{Anchor, LensNumber, LensNumbers, Motion};
use crate::error::invalid;
use crate::scene::require_drawable;
use crate::{Cause, Scene, SceneCamera};

/// The property of a camera's or a scene's `extras` that holds what glTF has no place for.
pub const EXTRAS: &str = "camerawork";
/// The layout of that property.
pub const VERSION: u32 = 1;

/// What a camera has beyond glTF's numbers.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Extras {
    pub version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shift: Option<DVec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixel_aspect: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distortion: Option<Distortion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image_size: Option<UVec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The clip planes are there only because glTF must have them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub open_planes: bool,
}

impl Extras {
    fn read(camera: &gltf::json::Camera) -> Result<Self, Cause> {
        let all = camera.extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
        let all: serde_json::Value = all.unwrap_or_default();
        let Some(ours) = all.get(EXTRAS) else { return Ok(Self::default()) };
        let extras = Self::deserialize(ours).map_err(|error| invalid!("its extras: {error}"))?;
        if extras.version != VERSION {
            return Err(invalid!("its extras are version {}, not {VERSION}", extras.version));
        }
        let camera = Camera { lens: extras.lens(), ..Camera::default() };
        require_drawable(&camera).map(|()| extras).map_err(|cause| cause.at("its extras"))
    }

    /// The default lens, with these.
    fn lens(&self) -> Lens {
        Lens {
            shift: self.shift.unwrap_or_default(),
            pixel_aspect: self.pixel_aspect.unwrap_or(1.0),
            distortion: self.distortion,
            ..Lens::default()
        }
    }
}

/// A camera definition, as every node that refers to it gets it.
pub struct Definition {
    listed: SceneCamera,
    numbers: LensNumbers,
}

/// The number that was written, where it had no more digits than an `f32`: 0.1, not 0.10000000149.
fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

fn numbers(camera: &gltf::json::Camera) -> Result<LensNumbers, Cause> {
    let numbers = match (known(camera.type_), &camera.perspective, &camera.orthographic) {
        (Some(Type::Perspective), Some(it), _) => {
            [Some(it.yfov), it.aspect_ratio, None, None, Some(it.znear), it.zfar]
        }
        (Some(Type::Orthographic), _, Some(it)) => {
            [None, None, Some(it.xmag.abs()), Some(it.ymag.abs()), Some(it.znear), Some(it.zfar)]
        }
        _ => return Err(invalid!("it needs a perspective or orthographic type, and its numbers")),
    };
    Ok(LensNumbers(numbers.map(|number| number.map(widen))))
}

impl Reader<'_> {
    /// A camera with no usable field of view is a warning, and is left out.
    pub fn camera_definition(&self, index: Int) -> Option<Definition> {
        let place = format!("camera {index}");
        let read = || {
            let written = index.of("camera", &self.document.cameras)?.get()?;
            let numbers = numbers(written)?;
            let extras = self.or_warn(&place, Extras::read(written)).unwrap_or_default();
            let lens = numbers.with_size(extras.lens()).map_err(|error| invalid!("{error}"))?;
            let clipped = numbers.with_planes(lens);
            let clipped = clipped.map_err(|why| invalid!("its znear and zfar are ignored: {why}"));
            let clipped = self.or_warn(&place, clipped);
            // An orthographic lens needs some far plane, which flattening makes up.
            let usual = Lens::default().flattened(lens.flatness());
            let mut listed = SceneCamera {
                name: written.name.clone(),
                has_clip_planes: clipped.is_some() && !extras.open_planes,
                image_size: extras.image_size.filter(|size| size.min_element() > 0),
                image: extras.image,
                ..SceneCamera::default()
            };
            listed.camera.lens = clipped.unwrap_or(Lens { far: usual.far, ..lens });
            Ok(Definition { listed, numbers })
        };
        self.or_warn(format_args!("{place} is left out"), read())
    }

    /// Adds the camera of a node.
    pub fn add_camera(
        &self,
        scene: &mut Scene,
        channels: &mut Channels,
        (node, index, place): (Int, Int, Anchor),
        Definition { listed, numbers }: &Definition,
    ) -> Result<(), Cause> {
        let texts = [&listed.name, &listed.image].into_iter().flatten();
        self.budget.spend::<u8>(texts.map(|text| text.len() as u64).sum())?;
        self.budget.spend::<(SceneCamera, Motion)>(1)?;
        let present = LensNumber::ALL.into_iter().filter(|&it| numbers.0[it as usize].is_some());
        let curves =
            present.filter_map(|it| Some((it, channels.curve(Property::Lens(index, it))?)));
        let motion = Motion { place, lens: listed.camera.lens, curves: curves.collect() };
        // Its place at rest was checked on the walk through the nodes.
        let camera = motion.camera(&scene.animation.world(&place), None).unwrap_or(listed.camera);
        let name = self.document.nodes[node.index()].name.as_deref().or(listed.name.as_deref());
        scene.animation.attach_camera(scene.cameras.len(), motion);
        scene.cameras.push(SceneCamera { name: name.map(String::from), camera, ..listed.clone() });
        Ok(())
    }
}

/// glTF's own, unless the file was converted from a format with another up axis.
pub fn world(document: &Document) -> World {
    let stated = || {
        let extras =
            &document.scenes.get(document.scene.unwrap_or_default().index())?.extras[EXTRAS];
        let axis = |name| <[f64; 3]>::deserialize(&extras[name]).ok();
        let world = World::new(axis("up")?, axis("forward")?, Default::default());
        (extras["version"] == VERSION).then_some(world)
    };
    stated().unwrap_or_default()
}
