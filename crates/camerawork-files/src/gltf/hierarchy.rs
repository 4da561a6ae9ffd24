//! Checks that the nodes form trees, and lists them with parents first.

use camerawork::glam::DAffine3;

use super::json::{Document, Int};
use crate::Cause;
use crate::error::invalid;

/// A node's place in the hierarchy.
#[derive(Clone, Copy)]
pub struct Visit {
    pub node: Int,
    /// The number of its ancestors.
    pub depth: u32,
    /// Whether it is in the default scene.
    pub in_scene: bool,
    /// Whether it or an ancestor hides its meshes.
    pub hidden: bool,
}

/// Every node once, depth first. A file with no scenes has all of its nodes in the scene.
///
/// glTF gives a node at most one parent. Holding to that also means that a few nodes cannot
/// stand for exponentially many.
pub fn visits(document: &Document) -> Result<Vec<Visit>, Cause> {
    let nodes = &document.nodes;
    let mut parents: Vec<Option<Int>> = vec![None; nodes.len()];
    for (parent, node) in (0..).map(Int).zip(nodes) {
        for &child in node.children() {
            let known =
                child.of("node", &parents).map_err(|why| why.at(format_args!("node {parent}")))?;
            if let Some(other) = known {
                return Err(invalid!(
                    "node {child} is a child twice, of nodes {other} and {parent}"
                ));
            }
            parents[child.index()] = Some(parent);
        }
    }

    let mut is_listed = vec![document.scenes.is_empty(); nodes.len()];
    if document.scene.is_some() || !document.scenes.is_empty() {
        for root in &document.scene.unwrap_or_default().of("scene", &document.scenes)?.nodes {
            root.of("node", nodes).map_err(|cause| cause.at("the scene"))?;
            is_listed[root.index()] = true;
        }
    }

    let mut visits = Vec::with_capacity(nodes.len());
    let mut waiting = Vec::new();
    let all = (0..nodes.len() as u32).map(Int);
    for node in all.clone().filter(|node| parents[node.index()].is_none()) {
        waiting.push(Visit { node, depth: 0, in_scene: false, hidden: false });
        while let Some(mut visit) = waiting.pop() {
            let node = &nodes[visit.node.index()];
            visit.in_scene |= is_listed[visit.node.index()];
            visit.hidden |=
                node.extensions().is_some_and(|it| it.visibility.visible == Some(false));
            visits.push(visit);
            let children = node.children().iter().rev();
            waiting.extend(children.map(|&node| Visit { node, depth: visit.depth + 1, ..visit }));
        }
    }

    if visits.len() < nodes.len() {
        // Going up from a node that no root leads to ends in a cycle.
        visits.iter().for_each(|visit| parents[visit.node.index()] = None);
        let lost = all.clone().find(|node| parents[node.index()].is_some());
        let ancestor = std::iter::successors(lost, |node| parents[node.index()]).nth(nodes.len());
        return Err(invalid!("node {} is its own ancestor", ancestor.unwrap_or_default()));
    }
    Ok(visits)
}

/// Where every node is in the rest pose, by index.
pub fn world_from_nodes(document: &Document, visits: &[Visit]) -> Vec<DAffine3> {
    let mut worlds = vec![DAffine3::IDENTITY; document.nodes.len()];
    for visit in visits {
        let node = &document.nodes[visit.node.index()];
        let world = worlds[visit.node.index()] * node.parent_from_node();
        worlds[visit.node.index()] = world;
        node.children().iter().for_each(|child| worlds[child.index()] = world);
    }
    worlds
}
