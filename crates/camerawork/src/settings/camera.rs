//! Poses, lenses and shapes.

use glam::DVec3;

use super::{Form, Range, Settings};
use crate::camera::{Angles, Camera, Distortion, Fov, Lens, Pose, Projection};
use crate::geometry::{DAabb, Handedness, World};
use crate::rigs::KeepVerticals;

impl Settings for Angles {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("yaw", &mut self.yaw, Range::ANGLE);
        form.number("pitch", &mut self.pitch, Range::ANGLE);
        form.number("roll", &mut self.roll, Range::ANGLE);
    }
}

impl Settings for Pose {
    fn fill(&mut self, form: &mut dyn Form) {
        let world = form.world();
        let handed = |handedness| World::new(world.up(), world.forward(), handedness);
        let before = (self.angles(handed(self.handedness)), self.handedness);
        let (mut angles, mut handedness) = before;
        form.number("position", &mut self.position, Range::ANY);
        angles.fill(form);
        form.choice(
            "handedness",
            &mut handedness,
            &[("right", Handedness::Right), ("left", Handedness::Left)],
        );
        if (angles, handedness) != before {
            *self = Self::from_angles(self.position, angles, handed(handedness));
        }
    }
}

/// A field of view or an orthographic size, and the axis that it is measured along.
pub(super) fn fill_fov(form: &mut dyn Form, name: &'static str, fov: &mut Fov, range: Range) {
    let [width, height] = fov.spans();
    let axes = [
        ("vertical", Fov::Vertical(height)),
        ("horizontal", Fov::Horizontal(width)),
        ("diagonal", Fov::Diagonal(height)),
        ("shorter", Fov::Shorter(height)),
        ("contain", Fov::Contain(width, height)),
    ];
    form.variant("axis", fov, &axes);
    match fov {
        Fov::Vertical(span) | Fov::Horizontal(span) | Fov::Diagonal(span) | Fov::Shorter(span) => {
            form.number(name, span, range)
        }
        Fov::Contain(width, height) => {
            let mut spans = [*width, *height];
            form.number(name, &mut spans, range);
            [*width, *height] = spans;
        }
    }
}

const FIELD_OF_VIEW: Range = Range::degrees(1e-6, 179.999);
/// A share of the picture that is kept free at each edge.
pub(super) const MARGIN: Range = Range::between(0.0, 0.49);
const RATIO: Range = Range::between(1e-6, 1e6);

impl Settings for Lens {
    fn fill(&mut self, form: &mut dyn Form) {
        let kinds = [("perspective", 0.0), ("orthographic", 1.0), ("flattened", 0.5)];
        let mut flatness = if matches!(self.projection, Projection::Flattened { .. }) {
            0.5
        } else {
            self.flatness()
        };
        let before = flatness;
        form.choice("projection", &mut flatness, &kinds);
        if flatness != before {
            *self = self.flattened(flatness);
        }
        match &mut self.projection {
            Projection::Perspective(fov) => fill_fov(form, "fov", fov, FIELD_OF_VIEW),
            Projection::Orthographic(size) => fill_fov(form, "size", size, Range::POSITIVE),
            Projection::Flattened { fov, amount } => {
                fill_fov(form, "fov", fov, FIELD_OF_VIEW);
                form.number("amount", amount, Range::between(0.0, 0.999_999_999));
            }
        }
        let is_orthographic = flatness == 1.0;
        form.number(
            "near",
            &mut self.near,
            if is_orthographic { Range::ANY } else { Range::POSITIVE },
        );
        form.optional_number("far", &mut self.far, self.near + 1000.0, Range::ANY);
        form.require("far", self.far.is_none_or(|far| far > self.near), "beyond `near`");
        form.require(
            "far",
            self.far.is_some() || !is_orthographic,
            "a number for an orthographic lens",
        );
        form.number("shift", &mut self.shift, Range::between(-1e6, 1e6));
        form.optional_number("aspect", &mut self.aspect, 16.0 / 9.0, RATIO);
        form.number("pixel_aspect", &mut self.pixel_aspect, RATIO);
        form.number("focus", &mut self.focus, Range::POSITIVE);
        form.optional(
            "distortion",
            &mut self.distortion,
            Distortion::radial(0.0, 0.0),
            <dyn Form>::part,
        );
    }
}

impl Settings for Distortion {
    fn fill(&mut self, form: &mut dyn Form) {
        form.variant(
            "model",
            self,
            &[
                ("radial_tangential", Self::radial(0.0, 0.0)),
                ("fisheye", Self::Fisheye { k: [0.0; 4] }),
            ],
        );
        match self {
            Self::RadialTangential { k, p } => {
                form.number("k", k, Range::ANY);
                form.number("p", p, Range::ANY);
            }
            Self::Fisheye { k } => form.number("k", k, Range::ANY),
        }
    }
}

impl Settings for Camera {
    fn fill(&mut self, form: &mut dyn Form) {
        self.pose.fill(form);
        self.lens.fill(form);
    }
}

impl Settings for KeepVerticals {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("strength", &mut self.strength, Range::FRACTION);
    }
}

/// What a camera starts as: level, in whichever world the form has.
pub(super) fn level_camera(world: &World) -> Camera {
    Camera::new(Pose::level(world), Lens::default())
}

/// What a box starts as.
pub(super) const UNIT_BOX: DAabb = DAabb { min: DVec3::NEG_ONE, max: DVec3::ONE };

impl Settings for DAabb {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("min", &mut self.min, Range::ANY);
        form.number("max", &mut self.max, Range::ANY);
        form.require("max", self.max.cmpge(self.min).all(), "no less than `min` along each axis");
    }
}
