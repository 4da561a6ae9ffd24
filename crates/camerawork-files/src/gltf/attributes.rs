//! The attributes of a primitive's vertices, or of a node's instances.

use std::fmt;

use serde::Deserialize;
use serde::de::{MapAccess, Visitor};

use super::json::{Int, Text};

/// What an attribute of a vertex or of an instance is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Semantic {
    Position,
    Normal,
    Color,
    TexCoord(u32),
    Joints(u32),
    Weights(u32),
    Translation,
    Rotation,
    Scale,
}

impl Semantic {
    fn named(name: &str) -> Option<Self> {
        Some(match name.split_once('_').unwrap_or((name, "")) {
            ("POSITION", "") => Self::Position,
            ("NORMAL", "") => Self::Normal,
            ("COLOR", "0") => Self::Color,
            ("TEXCOORD", set) => Self::TexCoord(set.parse::<u8>().ok()?.into()),
            ("JOINTS", set) => Self::Joints(set.parse::<u8>().ok()?.into()),
            ("WEIGHTS", set) => Self::Weights(set.parse::<u8>().ok()?.into()),
            ("TRANSLATION", "") => Self::Translation,
            ("ROTATION", "") => Self::Rotation,
            ("SCALE", "") => Self::Scale,
            _ => return None,
        })
    }
}

/// The attributes that are of use here. A map would be ten times the size, for each primitive.
#[derive(Default)]
pub struct Attributes(Vec<(Semantic, Int)>);

impl Attributes {
    pub fn get(&self, wanted: Semantic) -> Option<Int> {
        self.0.iter().find(|(semantic, _)| *semantic == wanted).map(|(_, index)| *index)
    }
}

impl<'de> Deserialize<'de> for Attributes {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Attributes {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object of attributes")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(name), index)) = map.next_entry()? {
            let new = Semantic::named(&name).filter(|&semantic| self.get(semantic).is_none());
            self.0.extend(new.map(|semantic| (semantic, index)));
        }
        Ok(self)
    }
}
