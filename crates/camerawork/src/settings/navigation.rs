//! The rigs that the user moves, and those that set limits to a camera.

use glam::{DQuat, DVec3};

use super::camera::{MARGIN, UNIT_BOX, fill_fov};
use super::controls::{TURN_RATE, fill_pitch_limits};
use super::{Form, Range, Settings};
use crate::camera::Pose;
use crate::rigs::*;

/// A turn from facing the world's forward, as yaw, pitch and roll.
fn fill_turn(form: &mut dyn Form, turn: &mut DQuat) {
    let world = form.world();
    let level = Pose::level(&world);
    let before = level.with_rotation(*turn * level.rotation).angles(world);
    let mut angles = before;
    angles.fill(form);
    if angles != before {
        *turn = Pose::from_angles(DVec3::ZERO, angles, world).rotation * level.rotation.conjugate();
    }
}

impl Settings for Fly {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("position", &mut self.position, Range::ANY);
        form.flag("walk", &mut self.walk);
        self.steering.fill(form);
        form.part("thrust", &mut self.thrust);
    }
}

impl Settings for Free {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("position", &mut self.position, Range::ANY);
        form.group("rotation", &mut |form| fill_turn(form, &mut self.rotation));
        form.number("roll_speed", &mut self.roll_speed, TURN_RATE);
        form.part("roll", &mut self.roll);
        form.part("look", &mut self.look);
        form.part("thrust", &mut self.thrust);
    }
}

impl Settings for Orbit {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("center", &mut self.center, Range::ANY);
        form.number("distance", &mut self.distance, Range::POSITIVE);
        form.number("yaw", &mut self.yaw, Range::ANGLE);
        form.number("pitch", &mut self.pitch, Range::ANGLE);
        form.number("roll", &mut self.roll, Range::ANGLE);
        form.flag("orthographic", &mut self.orthographic);
        form.flag("trackball", &mut self.trackball);
        form.flag("turn_about_cursor", &mut self.turn_about_cursor);
        form.number("spin", &mut self.spin, TURN_RATE);
        form.seconds("half_life", &mut self.half_life);
        form.seconds("inertia", &mut self.inertia);
        form.number("min_distance", &mut self.min_distance, Range::NOT_NEGATIVE);
        form.number("max_distance", &mut self.max_distance, Range::POSITIVE);
        form.require(
            "max_distance",
            self.max_distance >= self.min_distance,
            "no less than `min_distance`",
        );
        fill_pitch_limits(form, &mut self.min_pitch, &mut self.max_pitch);
        form.optional_number(
            "yaw_limits",
            &mut self.yaw_limits,
            [-90.0, 90.0].map(f64::to_radians),
            Range::ANGLE,
        );
        form.require(
            "yaw_limits",
            self.yaw_limits.is_none_or(|[least, most]| least <= most),
            "in rising order",
        );
        form.optional("center_limits", &mut self.center_limits, UNIT_BOX, <dyn Form>::part);
        form.optional("clip_to", &mut self.clip_to, UNIT_BOX, <dyn Form>::part);
        form.number("margin", &mut self.margin, MARGIN);
        form.part("look", &mut self.look);
        form.part("pan", &mut self.pan);
        form.part("zoom", &mut self.zoom);
    }
}

impl Settings for PanZoom {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("center", &mut self.center, Range::ANY);
        form.number("magnification", &mut self.magnification, Range::POSITIVE);
        form.number("roll", &mut self.roll, Range::ANGLE);
        fill_fov(form, "size", &mut self.size, Range::POSITIVE);
        form.number("min_magnification", &mut self.min_magnification, Range::POSITIVE);
        form.number("max_magnification", &mut self.max_magnification, Range::POSITIVE);
        form.require(
            "max_magnification",
            self.max_magnification >= self.min_magnification,
            "no less than `min_magnification`",
        );
        form.flag("twist", &mut self.twist);
        form.seconds("half_life", &mut self.half_life);
        form.seconds("inertia", &mut self.inertia);
        form.optional("bounds", &mut self.bounds, Bounds::default(), <dyn Form>::part);
        form.part("pan", &mut self.pan);
        form.part("zoom", &mut self.zoom);
    }
}

impl Settings for Avoid {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.number("margin", &mut self.margin, Range::NOT_NEGATIVE);
        form.seconds("half_life", &mut self.half_life);
        form.number("thin", &mut self.thin, Range::NOT_NEGATIVE);
        form.number("leash", &mut self.leash, Range::NOT_NEGATIVE);
    }
}

impl Settings for Confine {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("center", &mut self.center, Range::ANY);
        form.per_axis("half_size", &mut self.half_size, Range::NOT_NEGATIVE);
        form.number("radius", &mut self.radius, Range::NOT_NEGATIVE);
        form.group("rotation", &mut |form| fill_turn(form, &mut self.rotation));
    }
}

/// Where the view fits nowhere, a frame costs the square of the number of corners.
const MOST_CORNERS: usize = 4096;

impl Settings for Bounds {
    fn fill(&mut self, form: &mut dyn Form) {
        form.target(&mut self.target);
        form.points("corners", &mut self.corners);
        form.require(
            "corners",
            self.corners.len() != 1,
            "two corners of a rectangle, or those of a polygon",
        );
        form.require(
            "corners",
            self.corners.len() <= MOST_CORNERS,
            &format!("at most {MOST_CORNERS} points"),
        );
        form.seconds("half_life", &mut self.half_life);
    }
}

impl Settings for PixelExact {
    fn fill(&mut self, form: &mut dyn Form) {
        form.number("pixels_per_unit", &mut self.pixels_per_unit, Range::POSITIVE);
        form.number("origin", &mut self.origin, Range::ANY);
    }
}

impl Settings for Parallax {
    fn fill(&mut self, form: &mut dyn Form) {
        form.per_axis("speed", &mut self.speed, Range::ANY);
        form.number("anchor", &mut self.anchor, Range::ANY);
    }
}
