//! Any rig: a list of parts, each with a type.

use super::camera::level_camera;
use super::list::{Items, MOST_ITEMS};
use super::{Form, Settings, Value};
use crate::camera::{Camera, Lens, Pose};
use crate::director::{AnyRig, Director};
use crate::rigs::*;

/// Names each type of rig. The match has no catch-all, so a new rig cannot be left out.
macro_rules! types {
    ($($name:literal $rig:ident,)*) => {
        const NAMES: &[&str] = &[$($name,)* "director", "chain"];

        fn fresh(name: &str) -> AnyRig {
            match name {
                $($name => $rig::default().into(),)*
                "director" => Director::<AnyRig>::default().into(),
                _ => AnyRig::default(),
            }
        }

        fn open(rig: &mut AnyRig) -> Option<(&'static str, &mut dyn Settings)> {
            match rig {
                $(AnyRig::$rig(rig) => Some(($name, rig)),)*
                AnyRig::Director(director) => Some(("director", &mut **director)),
                AnyRig::Chain(parts) => Some(("chain", parts)),
                AnyRig::Custom(_) => None,
            }
        }
    };
}

types! {
    "lens" Lens,
    "pose" Pose,
    "camera" Camera,
    "follow" Follow,
    "look_at" LookAt,
    "third_person" ThirdPerson,
    "first_person" FirstPerson,
    "follow_2d" Follow2d,
    "rooms" Rooms,
    "group" Group,
    "rail" Rail,
    "fly" Fly,
    "free" Free,
    "orbit" Orbit,
    "pan_zoom" PanZoom,
    "avoid" Avoid,
    "confine" Confine,
    "bounds" Bounds,
    "pixel_exact" PixelExact,
    "parallax" Parallax,
    "shake" Shake,
    "fov_kick" FovKick,
    "roll" Roll,
    "dolly_zoom" DollyZoom,
    "keep_verticals" KeepVerticals,
}

fn fill_part(part: &mut AnyRig, form: &mut dyn Form) {
    let Some((name, _)) = open(part) else {
        return form
            .fault("type", "a built-in rig: one of your own has no settings to show or save");
    };
    let mut index = NAMES.iter().position(|&known| known == name).unwrap_or(0);
    form.value("type", Value::Required(&mut index, NAMES));
    if let Some(chosen) = NAMES.get(index).filter(|&&chosen| chosen != name) {
        let camera = level_camera(&form.world());
        *part = match fresh(chosen) {
            AnyRig::Pose(_) => camera.pose.into(),
            AnyRig::Camera(_) => camera.into(),
            fresh => fresh,
        };
    }
    if let Some((_, settings)) = open(part) {
        settings.fill(form);
    }
}

impl Settings for Vec<AnyRig> {
    fn fill(&mut self, form: &mut dyn Form) {
        form.list(
            "rig",
            &mut Items {
                items: self,
                fresh: AnyRig::default(),
                limit: MOST_ITEMS,
                fill: &fill_part,
            },
        );
    }
}

/// A list named `rig`, of its [parts](AnyRig::parts). One part alone is not wrapped in a chain.
impl Settings for AnyRig {
    fn fill(&mut self, form: &mut dyn Form) {
        let was_chain_of_one = matches!(self, Self::Chain(parts) if parts.len() == 1);
        let mut parts = match std::mem::take(self) {
            Self::Chain(parts) => parts,
            only => vec![only],
        };
        parts.fill(form);
        let is_alone =
            !was_chain_of_one && matches!(&parts[..], [only] if !matches!(only, Self::Chain(_)));
        *self = if is_alone { parts.remove(0) } else { Self::Chain(parts) };
    }
}
