//! Bends a mesh into the rest pose of its skeleton.

use camerawork::glam::{Affine3A, DAffine3, DMat4, DVec3, Mat3A, Mat4, Vec3, Vec3A};

use super::Reader;
use super::attributes::Semantic;
use super::json::Int;
use super::vertices::Vertices;
use crate::Cause;
use crate::error::invalid;

pub struct Skin {
    /// Where the bent mesh stands: near its skeleton, so that `f32` holds it far from the origin.
    pub world_from_mesh: DAffine3,
    mesh_from_bound: Vec<Mat4>,
}

impl Skin {
    /// Reads a skin, given where every node is.
    pub fn read(reader: &Reader, index: Int, world_from_node: &[DAffine3]) -> Result<Self, Cause> {
        let skin = index.of("skin", &reader.document.skins)?.get();
        let skin = skin.map_err(|cause| cause.at(format_args!("skin {index}")))?;
        let joint_from_bound = match skin.inverse_bind_matrices {
            Some(accessor) => reader.finite_floats::<[f32; 16]>(accessor.into(), 16)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        if joint_from_bound.len() < skin.joints.len() {
            return Err(invalid!("skin {index} has fewer inverse bind matrices than joints"));
        }
        let world_from_bound = skin.joints.iter().zip(joint_from_bound).map(|(joint, matrix)| {
            let matrix = DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from)));
            Ok(*Int::from(*joint).of("node", world_from_node)? * matrix)
        });
        let world_from_bound: Vec<_> = world_from_bound.collect::<Result<_, Cause>>()?;

        let first = world_from_bound.first().copied().unwrap_or_default();
        // A mirrored skeleton leaves its mirroring in the instance, where a renderer looks for it.
        let mirror = DVec3::ONE.with_x(first.matrix3.determinant().signum());
        let world_from_mesh =
            DAffine3::from_translation(first.translation) * DAffine3::from_scale(mirror);
        let mesh_from_world = world_from_mesh.inverse();
        let in_mesh = |matrix| DMat4::from(mesh_from_world * matrix).as_mat4();
        Ok(Self {
            world_from_mesh,
            mesh_from_bound: world_from_bound.into_iter().map(in_mesh).collect(),
        })
    }

    pub fn apply(
        &self,
        vertices: &Vertices,
        positions: &mut [Vec3],
        normals: &mut [Vec3],
    ) -> Result<(), Cause> {
        let mut sets = Vec::new();
        for set in 0.. {
            let joints: Vec<[f32; 4]> = vertices.attribute(Semantic::Joints(set))?;
            let weights: Vec<[f32; 4]> = vertices.attribute(Semantic::Weights(set))?;
            if joints.is_empty() || weights.is_empty() {
                break;
            }
            sets.push((joints, weights));
        }

        for (vertex, position) in positions.iter_mut().enumerate() {
            let pulls = sets.iter().flat_map(|(joints, weights)| {
                joints[vertex].into_iter().zip(weights[vertex]).filter(|&(_, weight)| weight > 0.0)
            });
            let (mut sum, mut total) = (Mat4::ZERO, 0.0);
            for (joint, weight) in pulls {
                sum += *Int(joint as u32).of("joint", &self.mesh_from_bound)? * weight;
                total += weight;
            }
            // A vertex that no joint pulls goes with the first.
            let unpulled = self.mesh_from_bound.first().copied().unwrap_or_default();
            let matrix = Affine3A::from_mat4(if total > 0.0 { sum / total } else { unpulled });
            *position = matrix.transform_point3(*position);
            if let Some(normal) = normals.get_mut(vertex) {
                let turned = Mat3A::inverse(&matrix.matrix3).transpose() * Vec3A::from(*normal);
                *normal = turned.normalize_or_zero().into();
            }
        }
        Ok(())
    }
}
