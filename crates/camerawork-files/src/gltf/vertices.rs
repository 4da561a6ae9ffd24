//! A primitive's vertex attributes, from accessors or from Draco, with morph targets applied.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};

use super::Reader;
use super::accessor::{Rows, all_finite};
use super::attributes::Semantic;
use super::json::{Draco, Int, Primitive};
use crate::Cause;
use crate::error::invalid;

pub struct Vertices<'a, 'r> {
    reader: &'a Reader<'r>,
    primitive: &'a Primitive,
    morph_weights: &'a [f32],
    pub rows: Rows,
    draco: Option<(&'a Draco, draco_core::Mesh)>,
}

impl<'a, 'r> Vertices<'a, 'r> {
    /// The vertices that the primitive uses, and its indices into them.
    ///
    /// Many primitives can share one large accessor, so each keeps only its own part of it.
    pub fn open(
        reader: &'a Reader<'r>,
        primitive: &'a Primitive,
        positions: Int,
        morph_weights: &'a [f32],
    ) -> Result<(Self, Vec<u32>), Cause> {
        let draco = match &primitive.extensions.draco {
            Some(draco) => Some((&**draco, decode_draco(reader, draco)?)),
            None => None,
        };
        let (count, indices) = match &draco {
            Some((_, mesh)) => {
                let corners = mesh.faces().as_flattened().iter().map(|point| point.0);
                (mesh.num_points() as u32, (corners.len() > 0).then(|| corners.collect()))
            }
            None => {
                let indices = primitive.indices.map(|index| reader.indices(index)).transpose()?;
                (reader.accessor(positions)?.count.0, indices)
            }
        };
        let mut vertices =
            Self { reader, primitive, morph_weights, rows: Rows::Span(0..count), draco };
        let Some(mut indices) = indices else {
            if vertices.draco.is_none() {
                reader.check_count(positions)?;
            }
            let mut all = reader.budget.with_capacity(count.into())?;
            all.extend(0..count);
            return Ok((vertices, all));
        };

        let extremes =
            |(least, most): (u32, u32), &index: &u32| (least.min(index), most.max(index));
        let (least, most) = indices.iter().fold((u32::MAX, 0), extremes);
        if indices.is_empty() {
            vertices.rows = Rows::Span(0..0);
        } else if most >= count {
            return Err(invalid!("index {most} is past its {count} vertices"));
        } else if vertices.draco.is_none() {
            vertices.rows = narrow(&mut indices, least..most + 1);
        }
        Ok((vertices, indices))
    }

    /// One attribute of every vertex, or an empty list where the primitive lacks it.
    ///
    /// `T` is made of `f32`s. Of those, the file may leave out a colour's alpha.
    pub fn attribute<T: Pod>(&self, semantic: Semantic) -> Result<Vec<T>, Cause> {
        let Some(index) = self.primitive.attributes.get(semantic) else { return Ok(Vec::new()) };
        let (reader, accessor) = (self.reader, self.reader.accessor(index)?);
        let width = size_of::<T>() / size_of::<f32>();
        let least = if semantic == Semantic::Color { 3 } else { width };
        let compressed = self.draco.as_ref().and_then(|(draco, mesh)| {
            Some(mesh.attribute_by_unique_id(draco.attributes.get(semantic)?.0))
        });
        let mut values: Vec<T> = match compressed {
            None => reader.floats(index, &self.rows, least)?,
            Some(None) => return Err(invalid!("its Draco data lacks the attribute {semantic:?}")),
            Some(Some(attribute)) => {
                let mut values = reader.budget.zeroed(self.rows.len() as u64)?;
                let lanes = cast_slice_mut(&mut values);
                lanes.copy_from_slice(&attribute.read_f32s(self.rows.len(), width));
                accessor.normalize(lanes);
                values
            }
        };

        let lanes: &mut [f32] = cast_slice_mut(&mut values);
        if semantic == Semantic::Color && accessor.components() == 3 {
            lanes.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 1.0);
        }
        for (target, &weight) in self.primitive.targets.iter().zip(self.morph_weights) {
            if let Some(index) = target.get(semantic).filter(|_| weight != 0.0) {
                let changes: Vec<T> = reader.floats(index, &self.rows, least)?;
                for (lane, change) in lanes.iter_mut().zip(cast_slice::<T, f32>(&changes)) {
                    *lane += weight * change;
                }
            }
        }
        Ok(values)
    }

    /// Zeroes what is not finite in an attribute that only shades; exporters do write NaN normals.
    pub fn repair<T: Pod>(&self, mut values: Vec<T>) -> Vec<T> {
        if !all_finite(&values) {
            let warning = "some normals, colours or texture coordinates are not finite numbers";
            self.reader.warnings.add(warning.into());
            let lanes = cast_slice_mut::<T, f32>(&mut values).iter_mut();
            lanes.filter(|lane| !lane.is_finite()).for_each(|lane| *lane = 0.0);
        }
        values
    }
}

/// Renumbers indices that lie in `span` so that they count from the first vertex in use.
fn narrow(indices: &mut [u32], span: std::ops::Range<u32>) -> Rows {
    if span.len() <= indices.len() {
        if span.start > 0 {
            indices.iter_mut().for_each(|index| *index -= span.start);
        }
        return Rows::Span(span);
    }
    let mut picked = indices.to_vec();
    picked.sort_unstable();
    picked.dedup();
    for index in indices {
        *index = picked.partition_point(|row| row < index) as u32;
    }
    Rows::Picked(picked)
}

fn decode_draco(reader: &Reader, draco: &Draco) -> Result<draco_core::Mesh, Cause> {
    /// Roughly what the decoder's tables take for each face or point.
    const WORKING_BYTES: u64 = 64;

    let view = reader.buffers.view(draco.buffer_view)?;
    reader.budget.spend::<u8>(view.len())?;
    let bytes = view.into_bytes()?;
    let left = reader.budget.left();
    let limits = DecodeLimits::default()
        .with_max_decoded_bytes(left)
        .with_max_faces(left / WORKING_BYTES)
        .with_max_points(left / WORKING_BYTES);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(&bytes).with_limits(limits), &mut mesh)
        .map_err(|error| invalid!("its Draco data cannot be decoded: {error}"))?;
    reader.budget.spend::<[u32; 3]>(mesh.num_faces() as u64)?;
    Ok(mesh)
}
