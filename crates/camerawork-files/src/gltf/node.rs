//! A node, held compactly: a level can have millions.

use std::sync::Arc;

use camerawork::glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use serde::Deserialize;

use super::json::{Int, NodeExtensions, Text};
use crate::animation::{Placement, unit_rotation};

pub struct Node {
    pub name: Option<Arc<str>>,
    pub mesh: Option<Int>,
    transform: Transform,
    rest: Option<Box<Uncommon>>,
}

enum Transform {
    Parts { translation: DVec3, rotation: [f64; 4], scale: DVec3 },
    Matrix(Box<DAffine3>),
}

/// What most leaves of a hierarchy lack.
#[derive(Default)]
struct Uncommon {
    children: Box<[Int]>,
    camera: Option<Int>,
    skin: Option<Int>,
    weights: Option<Box<[f32]>>,
    extensions: NodeExtensions,
}

impl Node {
    pub fn children(&self) -> &[Int] {
        self.rest.as_ref().map_or(&[], |rest| &rest.children)
    }

    pub fn camera(&self) -> Option<Int> {
        self.rest.as_ref()?.camera
    }

    pub fn skin(&self) -> Option<Int> {
        self.rest.as_ref()?.skin
    }

    pub fn weights(&self) -> Option<&[f32]> {
        self.rest.as_ref()?.weights.as_deref()
    }

    pub fn extensions(&self) -> Option<&NodeExtensions> {
        self.rest.as_ref().map(|rest| &rest.extensions)
    }

    pub fn parent_from_node(&self) -> DAffine3 {
        match &self.transform {
            Transform::Parts { .. } => self.placement().matrix(),
            Transform::Matrix(matrix) => **matrix,
        }
    }

    /// The transform as the parts that an animation replaces.
    pub fn placement(&self) -> Placement {
        let (scale, rotation, translation) = match &self.transform {
            Transform::Parts { translation, rotation, scale } => {
                (*scale, DQuat::from_array(*rotation), *translation)
            }
            Transform::Matrix(matrix) => matrix.to_scale_rotation_translation(),
        };
        Placement { translation, rotation: unit_rotation(DVec4::from(rotation)), scale }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a node")]
        struct Written<'a> {
            #[serde(borrow)]
            name: Option<Text<'a>>,
            mesh: Option<Int>,
            matrix: Option<Box<[f64; 16]>>,
            translation: Option<[f64; 3]>,
            rotation: Option<[f64; 4]>,
            scale: Option<[f64; 3]>,
            children: Option<Box<[Int]>>,
            camera: Option<Int>,
            skin: Option<Int>,
            weights: Option<Box<[f32]>>,
            extensions: Option<NodeExtensions>,
        }

        let node = Written::deserialize(deserializer)?;
        let matrix = node.matrix.map(|matrix| DMat4::from_cols_array(&matrix));
        // Some exporters write an identity matrix beside the real parts.
        let transform = match matrix.filter(|matrix| *matrix != DMat4::IDENTITY) {
            Some(matrix) => Transform::Matrix(Box::new(DAffine3::from_mat4(matrix))),
            None => Transform::Parts {
                translation: node.translation.unwrap_or_default().into(),
                rotation: node.rotation.unwrap_or_default(),
                scale: node.scale.map_or(DVec3::ONE, DVec3::from),
            },
        };
        let Written { children, camera, skin, weights, extensions, .. } = node;
        let has_more = children.is_some()
            || camera.or(skin).is_some()
            || weights.is_some()
            || extensions.is_some();
        let rest = has_more.then(|| {
            let (children, extensions) =
                (children.unwrap_or_default(), extensions.unwrap_or_default());
            Box::new(Uncommon { children, camera, skin, weights, extensions })
        });
        Ok(Self { name: node.name.map(|name| name.0.into()), mesh: node.mesh, transform, rest })
    }
}
