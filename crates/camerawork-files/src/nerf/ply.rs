//! The point cloud that goes with a nerfstudio file: the vertices of a PLY file.
//!
//! `serde-ply` is not used: its errors give no place, and after a line of text with a value too
//! many it reads every later vertex out of step, without an error.

use std::io::{self, Write};

use camerawork::glam::DVec3;

use crate::error::invalid;
use crate::limits::Budget;
use crate::source::Blob;
use crate::stream::{Bytes, Lines};
use crate::text::{decode, quoted};
use crate::{Cause, Point};

/// The properties that are kept.
const WANTED: [&str; 6] = ["x", "y", "z", "red", "green", "blue"];
/// A point's values where the file has none: it is light grey.
const UNSET: [f64; 6] = [0.0, 0.0, 0.0, 200.0, 200.0, 200.0];

#[derive(Default)]
struct Header {
    is_text: bool,
    is_big_endian: bool,
    count: u64,
    /// Each property's type, and its place in [`WANTED`].
    properties: Vec<(Type, Option<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

impl Type {
    fn named(name: &str) -> Result<Self, Cause> {
        Ok(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return Err(invalid!("{} is not the type of a number", quoted(name))),
        })
    }

    fn read(self, bytes: &mut Bytes, is_big_endian: bool) -> Result<f64, Cause> {
        macro_rules! read {
            ($type:ty) => {{
                let from_bytes =
                    if is_big_endian { <$type>::from_be_bytes } else { <$type>::from_le_bytes };
                f64::from(from_bytes(bytes.array("a vertex")?))
            }};
        }
        Ok(match self {
            Self::I8 => read!(i8),
            Self::U8 => read!(u8),
            Self::I16 => read!(i16),
            Self::U16 => read!(u16),
            Self::I32 => read!(i32),
            Self::U32 => read!(u32),
            Self::F32 => read!(f32),
            Self::F64 => read!(f64),
        })
    }

    /// What turns a colour of this type into one from 0 to 255.
    fn color_scale(self) -> f64 {
        match self {
            Self::F32 | Self::F64 => 255.0,
            Self::U16 => 1.0 / 257.0,
            _ => 1.0,
        }
    }
}

pub(super) fn read(file: &Blob, budget: &Budget) -> Result<Vec<Point>, Cause> {
    let mut bytes = Bytes::new(file)?;
    let header = Header::read(&mut bytes).map_err(|cause| cause.at(bytes.place()))?;
    if !header.is_text {
        let points = header.points(budget, |kind, _| kind.read(&mut bytes, header.is_big_endian));
        return points.map_err(|cause| cause.at(bytes.place()));
    }
    let mut lines = Lines::new(file)?;
    while lines.advance()? && lines.take_rest() != b"end_header" {}
    let points = header.points(budget, |_, index| {
        if index == 0 && !lines.advance()? {
            return Err(invalid!("the file is cut short: it claims {} vertices", header.count));
        }
        let value = lines.number("a vertex's value")?;
        if index + 1 == header.properties.len() {
            lines.require_end()?;
        }
        Ok(value)
    });
    points.map_err(|cause| cause.at(lines.place()))
}

impl Header {
    fn read(bytes: &mut Bytes) -> Result<Self, Cause> {
        if !decode(&bytes.until(b'\n', "the header")?).is_ok_and(|first| first.trim() == "ply") {
            return Err(invalid!("it is not a PLY file"));
        }
        let (mut header, mut elements) = (Self::default(), 0);
        loop {
            let line = bytes.until(b'\n', "the header")?;
            let line = String::from_utf8_lossy(&line);
            match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
                ["end_header"] => break,
                ["format", "ascii", _] => header.is_text = true,
                ["format", "binary_big_endian", _] => header.is_big_endian = true,
                ["format", "binary_little_endian", _] | [] | ["comment" | "obj_info", ..] => {}
                ["element", "vertex", count] if elements == 0 => {
                    header.count =
                        count.parse().map_err(|_| invalid!("{} is not a count", quoted(count)))?;
                    elements = 1;
                }
                ["property", kind, name] if elements == 1 => {
                    let place = WANTED.iter().position(|wanted| wanted.eq_ignore_ascii_case(name));
                    header.properties.push((Type::named(kind)?, place));
                }
                ["element", _, _] if elements > 0 => elements = 2,
                ["property", ..] if elements > 1 => {}
                _ => {
                    return Err(invalid!(
                        "{} has no place in a point cloud's header",
                        quoted(&*line)
                    ));
                }
            }
        }
        if !(0..3).all(|axis| header.properties.iter().any(|(_, place)| *place == Some(axis))) {
            return Err(invalid!("its vertices lack x, y or z"));
        }
        bytes.require_room(header.count, header.properties.len() as u64, "vertices")?;
        Ok(header)
    }

    /// `next` reads a value of some type, and is told its index among its vertex's.
    fn points(
        &self,
        budget: &Budget,
        mut next: impl FnMut(Type, usize) -> Result<f64, Cause>,
    ) -> Result<Vec<Point>, Cause> {
        let mut points = Vec::new();
        for id in 1..=self.count {
            let mut values = UNSET;
            for (index, &(kind, place)) in self.properties.iter().enumerate() {
                let value = next(kind, index)?;
                let Some(place) = place else { continue };
                if !value.is_finite() {
                    return Err(invalid!(
                        "{} is {value}, but must be a finite number",
                        WANTED[place]
                    ));
                }
                values[place] = if place < 3 { value } else { value * kind.color_scale() };
            }
            let [x, y, z, color @ ..] = values;
            let color = color.map(|channel| channel.round() as u8);
            budget.push(&mut points, Point { position: DVec3::new(x, y, z), color, id })?;
        }
        Ok(points)
    }
}

/// In doubles, so that a survey far from its origin keeps its detail.
pub(super) fn write(points: &[Point], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "ply\nformat binary_little_endian 1.0\nelement vertex {}", points.len())?;
    for (index, name) in WANTED.iter().enumerate() {
        writeln!(out, "property {} {name}", if index < 3 { "double" } else { "uchar" })?;
    }
    writeln!(out, "end_header")?;
    points.iter().try_for_each(|point| {
        out.write_all(point.position.to_array().map(f64::to_le_bytes).as_flattened())?;
        out.write_all(&point.color)
    })
}
