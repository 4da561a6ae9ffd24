//! Writes cameras, the joints that carry them, and their curves.

use std::collections::HashMap;

use camerawork::glam::{DAffine3, DMat3, DQuat, DVec2, DVec3};
use camerawork::{Handedness, Projection, Viewport};
use gltf::json::accessor::FLOAT;
use serde_json::{Value, json};

use super::Writer;
use crate::animation::{Curve, Interpolation, LensNumber, LensNumbers, Placement, unit_rotation};
use crate::error::invalid;
use crate::gltf::cameras::{EXTRAS, Extras, VERSION};
use crate::gltf::channels::PARTS;
use crate::{Cause, Scene, SceneCamera};

/// What other programs will miss in a camera's picture once it is written, if anything.
pub(crate) fn losses(listed: &SceneCamera) -> Option<&'static str> {
    let lens = &listed.camera.lens;
    if lens.distortion.is_some() {
        Some("lens distortion")
    } else if lens.shift.abs().max_element() > 1e-9 {
        Some("a principal point off the picture's centre")
    } else if (lens.pixel_aspect - 1.0).abs() > 1e-9 {
        Some("pixels that are not square")
    } else if matches!(lens.projection, Projection::Flattened { .. }) {
        Some("a lens between perspective and orthographic")
    } else if listed.camera.pose.handedness == Handedness::Left {
        Some("a mirrored picture")
    } else {
        None
    }
}

/// The one animation, in the making.
#[derive(Default)]
struct Keyframes {
    channels: Vec<Value>,
    samplers: Vec<Value>,
    /// The accessor of each list of times or values, by its address: curves share them.
    written: HashMap<*const (), usize>,
}

impl Writer {
    pub(super) fn add_cameras(&mut self, scene: &Scene) -> Result<(), Cause> {
        let mut keyframes = Keyframes::default();
        let joint_nodes = self.add_joints(scene, &mut keyframes)?;
        for (index, listed) in scene.cameras.iter().enumerate() {
            let motion = scene.animation.motion(index);
            let (definition, kind) =
                definition(listed).map_err(|why| why.at(format_args!("camera {index}")))?;
            let camera = self.add("cameras", definition);
            for (which, curve) in motion.iter().flat_map(|motion| &motion.curves) {
                self.extensions.insert("KHR_animation_pointer");
                let pointer =
                    json!({"pointer": format!("/cameras/{camera}/{kind}/{}", which.name())});
                let target =
                    json!({"path": "pointer", "extensions": {"KHR_animation_pointer": pointer}});
                self.add_channel(&mut keyframes, target, curve, 1);
            }

            let pose = listed.camera.pose;
            let (up, back) = (pose.up(), -pose.forward());
            let axes = DMat3::from_cols(up.cross(back), up, back);
            let still = (DAffine3::from_mat3_translation(axes, pose.position), None);
            let carried =
                motion.and_then(|it| Some((it.place.offset, joint_nodes[it.place.joint?])));
            let (offset, parent) = carried.unwrap_or(still);
            // Tools show a camera that is itself animated better than one on a moving parent.
            let last = self.lists.get_mut("nodes").and_then(|nodes| {
                let is_last = scene.cameras.len() == 1 && offset == DAffine3::IDENTITY;
                nodes.get_mut(parent.filter(|_| is_last)?)
            });
            let (placed, mut own) = (node_at(parts(offset)?), None);
            let node = last.unwrap_or_else(|| own.insert(placed));
            node["camera"] = camera.into();
            if let Some(name) = &listed.name {
                node["name"] = name.as_str().into();
            }
            if let Some(node) = own {
                self.add_node(node, parent);
            }
        }
        let Keyframes { channels, samplers, .. } = keyframes;
        if !channels.is_empty() {
            self.add("animations", json!({"channels": channels, "samplers": samplers}));
        }
        Ok(())
    }

    /// Adds the joints that carry cameras, and returns the node of each.
    fn add_joints(
        &mut self,
        scene: &Scene,
        keyframes: &mut Keyframes,
    ) -> Result<Vec<Option<usize>>, Cause> {
        let joints = &scene.animation.joints;
        let mut carries = vec![false; joints.len()];
        for motion in (0..scene.cameras.len()).filter_map(|index| scene.animation.motion(index)) {
            let mut next = motion.place.joint;
            while let Some(joint) = next.filter(|&joint| !carries[joint]) {
                (carries[joint], next) = (true, joints[joint].parent.joint);
            }
        }
        let mut nodes: Vec<Option<usize>> = vec![None; joints.len()];
        for (index, joint) in joints.iter().enumerate().filter(|(index, _)| carries[*index]) {
            let mut parent = joint.parent.joint.and_then(|outer| nodes[outer]);
            if joint.parent.offset != DAffine3::IDENTITY {
                parent = Some(self.add_node(node_at(parts(joint.parent.offset)?), parent));
            }
            let node = self.add_node(node_at(joint.rest), parent);
            nodes[index] = Some(node);
            for ((path, components), curve) in PARTS.into_iter().zip(&joint.curves) {
                if let Some(curve) = curve {
                    self.add_channel(
                        keyframes,
                        json!({"node": node, "path": path}),
                        curve,
                        components,
                    );
                }
            }
        }
        Ok(nodes)
    }

    fn add_channel(
        &mut self,
        keyframes: &mut Keyframes,
        target: Value,
        curve: &Curve,
        components: usize,
    ) {
        let Curve { times, values, interpolation } = curve;
        let input = *keyframes.written.entry(times.as_ptr().cast()).or_insert_with(|| {
            let bytes: Vec<u8> = times.iter().flat_map(|time| time.to_le_bytes()).collect();
            let accessor = json!({
                "type": "SCALAR", "componentType": FLOAT, "count": times.len(),
                "min": [times.first()], "max": [times.last()],
            });
            self.add_accessor(accessor, &bytes, None)
        });
        let output = *keyframes.written.entry(values.as_ptr().cast()).or_insert_with(|| {
            let lanes =
                values.iter().flat_map(|value| value.to_array().into_iter().take(components));
            let shape = if components == 1 { "SCALAR".into() } else { format!("VEC{components}") };
            let accessor = json!({"type": shape, "componentType": FLOAT, "count": values.len()});
            self.add_accessor(accessor, &lanes.flat_map(f32::to_le_bytes).collect::<Vec<_>>(), None)
        });
        let interpolation = match interpolation {
            Interpolation::Step => "STEP",
            Interpolation::Linear => "LINEAR",
            Interpolation::Cubic => "CUBICSPLINE",
        };
        keyframes.channels.push(json!({"sampler": keyframes.samplers.len(), "target": target}));
        keyframes
            .samplers
            .push(json!({"input": input, "output": output, "interpolation": interpolation}));
    }
}

/// A node can be moved, turned and scaled, but several still ones can add up to a shear.
fn parts(transform: DAffine3) -> Result<Placement, Cause> {
    let (scale, rotation, translation) = transform.to_scale_rotation_translation();
    let scale = if scale.abs_diff_eq(DVec3::ONE, 1e-12) { DVec3::ONE } else { scale };
    let parts = Placement { translation, rotation: unit_rotation(rotation.into()), scale };
    if !parts.matrix().matrix3.abs_diff_eq(transform.matrix3, 1e-5 * scale.abs().max_element()) {
        let fault =
            "an animated camera that hangs from sheared or flattened nodes cannot be written";
        return Err(Cause::Unsupported(fault.into()));
    }
    Ok(parts)
}

fn node_at(Placement { translation, rotation, scale }: Placement) -> Value {
    let mut node = json!({"translation": translation});
    if rotation != DQuat::IDENTITY {
        node["rotation"] = json!(rotation);
    }
    if scale != DVec3::ONE {
        node["scale"] = json!(scale);
    }
    node
}

/// A camera's entry in `cameras`, and its type.
fn definition(listed: &SceneCamera) -> Result<(Value, &'static str), Cause> {
    let lens = listed.camera.lens;
    let [width, height] = listed.image_size.map_or([16, 9], |size| size.to_array());
    let numbers = LensNumbers::of(&lens, Viewport::new(width, height));
    numbers.with_all(lens).map_err(|error| invalid!("{error}"))?;
    let named = LensNumber::ALL.into_iter().zip(numbers.0);
    let named: Value = named.filter_map(|(which, value)| Some((which.name(), value?))).collect();
    let kind = numbers.kind();
    let mut definition = json!({"type": kind, kind: named});
    if let Some(name) = &listed.name {
        definition["name"] = name.as_str().into();
    }
    let extras = Extras {
        version: 0,
        shift: Some(lens.shift).filter(|shift| *shift != DVec2::ZERO),
        pixel_aspect: Some(lens.pixel_aspect).filter(|aspect| *aspect != 1.0),
        distortion: lens.distortion,
        image_size: listed.image_size,
        image: listed.image.clone(),
        open_planes: !listed.has_clip_planes,
    };
    if extras != Extras::default() {
        definition["extras"] = json!({EXTRAS: Extras { version: VERSION, ..extras }});
    }
    Ok((definition, kind))
}
