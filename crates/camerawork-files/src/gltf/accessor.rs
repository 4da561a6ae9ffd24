//! Turns accessors into lists of numbers: strided, quantised or sparse.
//!
//! The `gltf` crate's readers do not take quantised positions or compressed views, panic on some
//! wrong counts, and need a whole buffer in memory beside what is made from it.

use std::ops::Range;

use bytemuck::{Pod, cast_slice_mut};
use gltf::json::accessor::{BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::validation::USize64;

use super::Reader;
use super::json::{Accessor, Int, known};
use crate::Cause;
use crate::error::invalid;

/// Which elements of an accessor are wanted.
pub enum Rows {
    Span(Range<u32>),
    /// In rising order, and not empty.
    Picked(Vec<u32>),
}

impl Rows {
    pub fn len(&self) -> usize {
        match self {
            Self::Span(span) => span.len(),
            Self::Picked(picked) => picked.len(),
        }
    }

    fn span(&self) -> Range<u32> {
        match self {
            Self::Span(span) => span.clone(),
            Self::Picked(picked) => picked[0]..picked[picked.len() - 1] + 1,
        }
    }

    /// The element that is at a position among the wanted ones.
    fn row(&self, position: usize) -> u32 {
        match self {
            Self::Span(span) => span.start + position as u32,
            Self::Picked(picked) => picked[position],
        }
    }

    /// Where an element is among the wanted ones.
    fn position(&self, row: u32) -> Option<usize> {
        match self {
            Self::Span(span) => span.contains(&row).then(|| (row - span.start) as usize),
            Self::Picked(picked) => picked.binary_search(&row).ok(),
        }
    }
}

/// Where elements lie in a buffer view.
#[derive(Clone, Copy)]
struct Layout {
    view: Int,
    offset: Int,
    /// Zero when they follow one another.
    stride: Int,
    component_type: u32,
    components: usize,
    count: Int,
}

/// A type that components are turned into.
trait Lane: Pod {
    /// The component type that needs no turning.
    const NATIVE: u32;

    fn convert(component_type: u32, bytes: &[u8], out: &mut [Self]);
}

fn each<const SIZE: usize, L>(bytes: &[u8], out: &mut [L], convert: impl Fn([u8; SIZE]) -> L) {
    for (out, bytes) in out.iter_mut().zip(bytes.as_chunks().0) {
        *out = convert(*bytes);
    }
}

impl Lane for f32 {
    const NATIVE: u32 = FLOAT;

    #[inline]
    fn convert(component_type: u32, bytes: &[u8], out: &mut [Self]) {
        match component_type {
            BYTE => each(bytes, out, |bytes| i8::from_le_bytes(bytes).into()),
            UNSIGNED_BYTE => each(bytes, out, |[byte]| byte.into()),
            SHORT => each(bytes, out, |bytes| i16::from_le_bytes(bytes).into()),
            UNSIGNED_SHORT => each(bytes, out, |bytes| u16::from_le_bytes(bytes).into()),
            UNSIGNED_INT => each(bytes, out, |bytes| u32::from_le_bytes(bytes) as f32),
            _ => each(bytes, out, f32::from_le_bytes),
        }
    }
}

impl Lane for u32 {
    const NATIVE: u32 = UNSIGNED_INT;

    #[inline]
    fn convert(component_type: u32, bytes: &[u8], out: &mut [Self]) {
        match component_type {
            BYTE | UNSIGNED_BYTE => each(bytes, out, |[byte]| byte.into()),
            SHORT | UNSIGNED_SHORT => each(bytes, out, |bytes| u16::from_le_bytes(bytes).into()),
            _ => each(bytes, out, u32::from_le_bytes),
        }
    }
}

fn component_size(component_type: u32) -> Result<usize, Cause> {
    match component_type {
        BYTE | UNSIGNED_BYTE => Ok(1),
        SHORT | UNSIGNED_SHORT => Ok(2),
        UNSIGNED_INT | FLOAT => Ok(4),
        other => Err(invalid!("{other} is not a component type")),
    }
}

impl Accessor {
    /// The numbers in an element; none, for a type that glTF lacks.
    pub fn components(&self) -> usize {
        known(self.r#type).map_or(0, |shape| shape.multiplicity())
    }

    /// Brings whole numbers that stand for fractions into 0..=1 or -1..=1.
    pub fn normalize(&self, lanes: &mut [f32]) {
        let most = match self.component_type.0 {
            BYTE if self.normalized => 127.0,
            UNSIGNED_BYTE if self.normalized => 255.0,
            SHORT if self.normalized => 32767.0,
            UNSIGNED_SHORT if self.normalized => 65535.0,
            _ => return,
        };
        for lane in lanes {
            *lane = (*lane / most).max(-1.0);
        }
    }
}

/// Whether every number is finite. It has no early exit, so that it is vectorised.
pub fn all_finite<T: Pod>(values: &[T]) -> bool {
    bytemuck::cast_slice::<T, f32>(values).iter().fold(true, |all, lane| all & lane.is_finite())
}

impl Reader<'_> {
    pub fn accessor(&self, index: Int) -> Result<&Accessor, Cause> {
        index.of("accessor", &self.document.accessors)
    }

    /// Some elements of an accessor, as `T`, which is made of `f32`s. A `T` with more of them than
    /// an element has gets zeros for the rest; `least` is how many an element must have.
    pub fn floats<T: Pod>(&self, index: Int, rows: &Rows, least: usize) -> Result<Vec<T>, Cause> {
        let mut values = self.elements::<T, f32>(index, rows, least)?;
        self.accessor(index)?.normalize(cast_slice_mut(&mut values));
        Ok(values)
    }

    /// All the elements of an accessor, which must be finite.
    pub fn finite_floats<T: Pod>(&self, index: Int, least: usize) -> Result<Vec<T>, Cause> {
        let rows = Rows::Span(0..self.accessor(index)?.count.0);
        let values = self.floats(index, &rows, least)?;
        self.check_finite(index, &values, &rows)?;
        Ok(values)
    }

    /// Says where the first number that is not finite is, in some elements of an accessor.
    pub fn check_finite<T: Pod>(&self, index: Int, values: &[T], rows: &Rows) -> Result<(), Cause> {
        if all_finite(values) {
            return Ok(());
        }
        let position = values.iter().take_while(|value| all_finite(&[**value])).count();
        let (row, accessor) = (rows.row(position), self.accessor(index)?);
        let mut fault = format!("accessor {index}: element {row} is not a finite number");
        if let Some(view) = accessor.buffer_view {
            let stride = view.of("buffer view", &self.document.buffer_views)?.byte_stride.wide();
            let size = accessor.components() * component_size(accessor.component_type.0)?;
            let offset = accessor.byte_offset.wide() + u64::from(row) * stride.max(size as u64);
            fault += &format!(", at byte {offset} of buffer view {view}");
        }
        Err(Cause::Invalid(fault))
    }

    /// Checks the count of an accessor of vectors against its data, before memory is spent on it.
    pub fn check_count(&self, index: Int) -> Result<(), Cause> {
        self.floats::<[f32; 4]>(index, &Rows::Span(0..0), 1).map(drop)
    }

    pub fn indices(&self, index: Int) -> Result<Vec<u32>, Cause> {
        let accessor = self.accessor(index)?;
        if accessor.component_type.0 == FLOAT {
            return Err(invalid!("accessor {index} holds floats, which cannot be indices"));
        }
        self.elements::<u32, u32>(index, &Rows::Span(0..accessor.count.0), 1)
    }

    fn elements<T: Pod, L: Lane>(
        &self,
        index: Int,
        rows: &Rows,
        least: usize,
    ) -> Result<Vec<T>, Cause> {
        let accessor = self.accessor(index)?;
        let (count, components) = (accessor.count, accessor.components());
        let read = || {
            if !(least..=size_of::<T>() / size_of::<L>()).contains(&components) {
                return Err(invalid!("its type should have {least} components"));
            }
            if rows.span().end > count.0 {
                return Err(invalid!("it has {count} elements, of {} needed", rows.span().end));
            }
            let layout = |view: Int, offset, stride, count| {
                let component_type = accessor.component_type.0;
                Layout { view, offset, stride, component_type, components, count }
            };
            let mut values = match accessor.buffer_view {
                Some(view) => {
                    let stride = view.of("buffer view", &self.document.buffer_views)?.byte_stride;
                    self.read::<T, L>(layout(view, accessor.byte_offset, stride, count), rows)?
                }
                None if count.wide() > self.budget.expanded_input() => {
                    return Err(invalid!("it claims {count} elements, and has no data"));
                }
                None => self.budget.zeroed(rows.len() as u64)?,
            };
            if let Some(sparse) = &accessor.sparse {
                let sparse = sparse.get()?;
                let int = |size: USize64| Int(size.0.try_into().unwrap_or(u32::MAX));
                let part = |view: Int, offset| layout(view, int(offset), Int(0), int(sparse.count));
                let places = Layout {
                    component_type: known(sparse.indices.component_type)
                        .map_or(0, |kind| kind.0.as_gl_enum()),
                    components: 1,
                    ..part(sparse.indices.buffer_view.into(), sparse.indices.byte_offset)
                };
                let changed = part(sparse.values.buffer_view.into(), sparse.values.byte_offset);
                let all = Rows::Span(0..places.count.0);
                let places = self.read::<u32, u32>(places, &all)?;
                for (row, value) in places.into_iter().zip(self.read::<T, L>(changed, &all)?) {
                    if row >= accessor.count.0 {
                        return Err(invalid!("sparse index {row} is past its end"));
                    }
                    if let Some(position) = rows.position(row) {
                        values[position] = value;
                    }
                }
            }
            Ok(values)
        };
        read().map_err(|cause| cause.at(format_args!("accessor {index}")))
    }

    fn read<T: Pod, L: Lane>(&self, layout: Layout, rows: &Rows) -> Result<Vec<T>, Cause> {
        let Layout { component_type, components, count, .. } = layout;
        let size = components * component_size(component_type)?;
        let stride = if layout.stride.0 == 0 { size } else { layout.stride.index() };
        if !(size..=252).contains(&stride) {
            return Err(invalid!("its byteStride ({stride}) must be from {size} to 252"));
        }
        let view = match rows {
            Rows::Span(_) => self.buffers.view(layout.view)?,
            Rows::Picked(_) => self.buffers.held_view(layout.view)?,
        };
        let start_of = |row: u32| layout.offset.wide() + u64::from(row) * stride as u64;
        let end_of = |count: u32| count.checked_sub(1).map_or(0, |row| start_of(row) + size as u64);
        if end_of(count.0) > view.len() {
            let (end, held, view) = (end_of(count.0), view.len(), layout.view);
            return Err(invalid!(
                "its {count} elements end at byte {end} of buffer view {view}, which has {held}"
            ));
        }

        let mut values: Vec<T> = self.budget.zeroed(rows.len() as u64)?;
        if values.is_empty() {
            return Ok(values);
        }
        let span = rows.span();
        let source = view.part(start_of(span.start)..end_of(span.end))?;
        let width = size_of::<T>() / size_of::<L>();
        let is_packed = stride == size && components == width && rows.len() == span.len();
        if is_packed && component_type == L::NATIVE && cfg!(target_endian = "little") {
            source.read_into(cast_slice_mut(&mut values))?;
            return Ok(values);
        }
        let bytes = source.into_bytes()?;
        let lanes: &mut [L] = cast_slice_mut(&mut values);
        if is_packed {
            L::convert(component_type, &bytes, lanes);
            return Ok(values);
        }
        for (position, out) in lanes.chunks_exact_mut(width).enumerate() {
            let row = (rows.row(position) - span.start) as usize;
            L::convert(component_type, &bytes[row * stride..][..size], out);
        }
        Ok(values)
    }
}
