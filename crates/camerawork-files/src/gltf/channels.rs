//! Which of a file's animations play, what each channel drives, and its keys.

use std::collections::HashMap;
use std::sync::Arc;

use camerawork::glam::Vec4;
use gltf::json::animation::{self, Sampler as Keys};

use super::Reader;
use super::json::{Int, Target, known};
use crate::Cause;
use crate::animation::{Curve, Interpolation, LensNumber};
use crate::error::invalid;

/// The names of a node's parts, in the order of a joint's curves, with their component counts.
pub const PARTS: [(&str, usize); 3] = [("translation", 3), ("rotation", 4), ("scale", 3)];

/// Something that moves a node or changes a lens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Property {
    /// A node, and an index into [`PARTS`].
    Node(Int, usize),
    /// A camera definition, and one of its numbers.
    Lens(Int, LensNumber),
}

impl Property {
    /// What a channel drives, or `None` for what is not played: materials, lights and morphs.
    fn of(target: &Target) -> Option<Self> {
        let part = |node, name| Some(Self::Node(node, PARTS.iter().position(|it| it.0 == name)?));
        let Some(pointer) = &target.extensions.pointer else {
            return part(target.node?, target.path.as_str());
        };
        match pointer.pointer.split('/').collect::<Vec<_>>()[..] {
            ["", "nodes", node, name] => part(Int(node.parse().ok()?), name),
            ["", "cameras", camera, "perspective" | "orthographic", name] => {
                let which = LensNumber::ALL.into_iter().find(|which| which.name() == name)?;
                Some(Self::Lens(Int(camera.parse().ok()?), which))
            }
            _ => None,
        }
    }
}

/// The channels that play.
pub struct Channels<'a, 'r> {
    reader: &'a Reader<'r>,
    /// With the index of the animation that each is from.
    keys: HashMap<Property, (usize, &'a Keys)>,
    /// Channels mostly share their times, and cameras can share their curves.
    times: HashMap<Int, Arc<[f32]>>,
    curves: HashMap<Property, Option<Curve>>,
}

impl<'a, 'r> Channels<'a, 'r> {
    /// Exporters write an animation for each object, and those belong together. One that drives
    /// what an earlier one does is another take (walk, then run), and is left out.
    pub fn choose(reader: &'a Reader<'r>) -> Result<Self, Cause> {
        let document = reader.document;
        let chosen = reader.options.animation;
        if let Some(chosen) = chosen {
            Int(chosen.try_into().unwrap_or(u32::MAX)).of("animation", &document.animations)?;
        }
        let mut keys = HashMap::new();
        for (index, animation) in document.animations.iter().enumerate() {
            let channels = animation.channels.iter().filter_map(|channel| {
                let property = Property::of(&channel.target)?;
                let exists = match property {
                    Property::Node(node, _) => node.of("node", &document.nodes).map(drop),
                    Property::Lens(camera, _) => camera.of("camera", &document.cameras).map(drop),
                };
                let keys = exists.and(channel.sampler.of("sampler", &animation.samplers));
                let keys = keys.and_then(|keys| keys.get());
                Some((property, (index, reader.or_warn(format_args!("animation {index}"), keys)?)))
            });
            let is_new = || channels.clone().all(|(property, _)| !keys.contains_key(&property));
            if chosen.map_or_else(is_new, |chosen| chosen == index) {
                keys.extend(channels);
            }
        }
        Ok(Self { reader, keys, times: HashMap::new(), curves: HashMap::new() })
    }

    pub fn moves(&self, node: Int) -> bool {
        (0..PARTS.len()).any(|part| self.keys.contains_key(&Property::Node(node, part)))
    }

    /// The curve that drives a property. A broken one is a warning, and drives nothing.
    pub fn curve(&mut self, property: Property) -> Option<Curve> {
        let (animation, keys) = *self.keys.get(&property)?;
        if !self.curves.contains_key(&property) {
            let components = if let Property::Node(_, part) = property { PARTS[part].1 } else { 1 };
            let curve = self.read(keys, components);
            let curve = self.reader.or_warn(format_args!("animation {animation}"), curve);
            self.curves.insert(property, curve);
        }
        self.curves[&property].clone()
    }

    fn read(&mut self, keys: &Keys, components: usize) -> Result<Curve, Cause> {
        let (input, output) = (Int::from(keys.input), Int::from(keys.output));
        let (interpolation, per_key) = match known(keys.interpolation) {
            Some(animation::Interpolation::Linear) => (Interpolation::Linear, 1),
            Some(animation::Interpolation::Step) => (Interpolation::Step, 1),
            Some(animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
            None => return Err(invalid!("its interpolation must be LINEAR, STEP or CUBICSPLINE")),
        };
        if !self.times.contains_key(&input) {
            let times = self.reader.finite_floats::<f32>(input, 1)?;
            if times.is_empty() || !times.is_sorted() {
                return Err(invalid!("the times in accessor {input} must rise"));
            }
            self.times.insert(input, times.into());
        }
        let times = self.times[&input].clone();
        let (found, needed) = (self.reader.accessor(output)?.count, times.len() * per_key);
        if found.index() != needed {
            return Err(invalid!("accessor {output} has {found} values, of {needed} needed"));
        }
        let values = self.reader.finite_floats::<Vec4>(output, components)?.into();
        Ok(Curve { times, values, interpolation })
    }
}
