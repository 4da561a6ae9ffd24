//! Walks the hierarchy once, leaving flat instances, cameras, and the joints that move them.

use std::collections::HashMap;

use camerawork::glam::DAffine3;

use super::Reader;
use super::channels::{Channels, Property};
use super::hierarchy::{Visit, visits};
use super::json::Int;
use super::meshes::Meshes;
use super::node::Node;
use crate::animation::{Anchor, Joint};
use crate::error::invalid;
use crate::limits::within_limit;
use crate::scene::require_in_reach;
use crate::{Cause, Instance, Scene};

struct Flattener<'a, 'r> {
    reader: &'a Reader<'r>,
    meshes: Meshes<'a, 'r>,
    channels: Channels<'a, 'r>,
    scene: Scene,
    /// For each joint, its node, until its curves have been read.
    unread_joints: Vec<Option<Int>>,
    /// Each camera's node, its definition and its place.
    cameras: Vec<(Int, Int, Anchor)>,
}

impl Reader<'_> {
    /// The scene, but for its materials and bounds.
    pub fn flatten(&self) -> Result<Scene, Cause> {
        let visits = visits(self.document)?;
        let levels = visits.iter().map(|visit| u64::from(visit.depth) + 1).max().unwrap_or(0);
        within_limit("the depth of the nodes' hierarchy", levels, self.options.limits.depth)?;
        let mut flattener = Flattener {
            reader: self,
            meshes: Meshes::new(self, &visits),
            channels: Channels::choose(self)?,
            scene: Scene::default(),
            unread_joints: Vec::new(),
            cameras: Vec::new(),
        };
        let instances = self.count_instances(&visits)? as usize;
        flattener.scene.instances.try_reserve_exact(instances).map_err(std::io::Error::from)?;

        let mut ancestors: Vec<Anchor> = Vec::new();
        for visit in &visits {
            ancestors.truncate(visit.depth as usize);
            let place = flattener.visit(visit, ancestors.last().copied().unwrap_or_default());
            ancestors.push(place.map_err(|cause| cause.at(format_args!("node {}", visit.node)))?);
        }
        flattener.finish()
    }

    /// The most instances that there can be, checked against the limits before any is made.
    fn count_instances(&self, visits: &[Visit]) -> Result<u64, Cause> {
        let mut total = 0_u64;
        for visit in visits.iter().filter(|visit| visit.in_scene && !visit.hidden) {
            let node = &self.document.nodes[visit.node.index()];
            let Some(mesh) = node.mesh else { continue };
            let count = || {
                let primitives = mesh.of("mesh", &self.document.meshes)?.primitives.len() as u64;
                let copies = node.copies().map_or(Ok(1), |copies| self.count_copies(copies))?;
                Ok(primitives.saturating_mul(copies))
            };
            let count =
                count().map_err(|why: Cause| why.at(format_args!("node {}", visit.node)))?;
            total = total.saturating_add(count);
        }
        within_limit("the number of instances", total, self.options.limits.instances)?;
        self.budget.spend::<Instance>(total)?;
        Ok(total)
    }
}

impl Flattener<'_, '_> {
    /// Adds what a node shows, and returns its place.
    fn visit(&mut self, visit: &Visit, parent: Anchor) -> Result<Anchor, Cause> {
        let node = &self.reader.document.nodes[visit.node.index()];
        let place = if self.channels.moves(visit.node) {
            self.unread_joints.push(Some(visit.node));
            let curves = Default::default();
            self.scene.animation.add_joint(Joint { parent, rest: node.placement(), curves })
        } else {
            parent.then(node.parent_from_node())
        };
        if visit.in_scene {
            if let Some(camera) = node.camera() {
                camera.of("camera", &self.reader.document.cameras)?;
                require_in_reach(self.at_rest(&place)?.translation)?;
                self.cameras.push((visit.node, camera, place));
            }
            if let Some(mesh) = node.mesh.filter(|_| !visit.hidden) {
                self.add_instances(node, mesh, place)?;
            }
        }
        Ok(place)
    }

    fn add_instances(&mut self, node: &Node, mesh: Int, place: Anchor) -> Result<(), Cause> {
        let reader = self.reader;
        let (meshes, skinned) = self.meshes.of(node, mesh)?;
        let place = skinned.map_or(place, |offset| Anchor { joint: None, offset });
        let name = node.name.as_ref().or(reader.document.meshes[mesh.index()].name.as_ref());
        let mut add = |place: Anchor| {
            let world_from_mesh = self.at_rest(&place)?;
            for mesh in meshes.clone() {
                self.scene.animation.attach_instance(self.scene.instances.len(), place);
                self.scene.instances.push(Instance { mesh, world_from_mesh, name: name.cloned() });
            }
            Ok(())
        };
        match node.copies() {
            _ if meshes.is_empty() => Ok(()),
            Some(copies) => reader.copies(copies)?.try_for_each(|copy| add(place.then(copy))),
            None => add(place),
        }
    }

    /// Where something that is seen stands at rest. It also reads the curves that move it: those
    /// of a skeleton, which is most of a character's file, are never needed.
    fn at_rest(&mut self, place: &Anchor) -> Result<DAffine3, Cause> {
        let mut next = place.joint;
        while let Some((index, node)) =
            next.and_then(|at| Some((at, self.unread_joints[at].take()?)))
        {
            let joint = &mut self.scene.animation.joints[index];
            joint.curves =
                std::array::from_fn(|part| self.channels.curve(Property::Node(node, part)));
            next = joint.parent.joint;
        }
        let world = self.scene.animation.world(place);
        // The product of any two such numbers, and of one with an `f32`, is still finite.
        if !world.to_cols_array().iter().all(|number| number.abs() <= f32::MAX.into()) {
            return Err(invalid!("its transform is too large to compute with"));
        }
        Ok(world)
    }

    fn finish(mut self) -> Result<Scene, Cause> {
        self.cameras.sort_by_key(|(node, ..)| node.0);
        let mut definitions = HashMap::new();
        for camera @ (_, index, _) in self.cameras {
            let read = || self.reader.camera_definition(index);
            if let Some(definition) = definitions.entry(index).or_insert_with(read) {
                self.reader.add_camera(&mut self.scene, &mut self.channels, camera, definition)?;
            }
        }
        let names = self.reader.document.animations.iter().map(|it| it.name.clone());
        self.scene.animation.names = names.collect();
        self.scene.animation.measure_duration();
        Ok(Scene { meshes: self.meshes.decoded, ..self.scene })
    }
}
