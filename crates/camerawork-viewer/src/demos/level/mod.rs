//! A hill town on an island, of more than 100,000 objects.

mod buildings;
mod palette;
mod town;

use camerawork::glam::{DQuat, DVec3, FloatExt, dvec3, vec3};
use camerawork::{Camera, Cascades, Fov, Frame, Lens, Pose};

use super::{Demo, Opening, Shot, linear};
use crate::stage::{Atmosphere, Stage};

const EYE: DVec3 = dvec3(19.0, 66.0, 226.0);
const SUBJECT: DVec3 = dvec3(-10.0, 56.0, 0.0);
/// When it plays, the camera circles the summit at this many radians a second.
const TOUR_RATE: f64 = 0.06;
/// It first climbs this far, to clear the towers.
const TOUR_CLIMB: f64 = 34.0;
const CLIMB_SECONDS: f64 = 4.0;

struct Level;

pub fn open() -> Opening {
    let atmosphere = Atmosphere {
        haze: 1.0 / 2600.0,
        sun_direction: vec3(-0.78, 0.45, 0.44).normalize(),
        sun_glow: 1.0,
        sunlight: vec3(1.45, 1.12, 0.74),
        clouds: 0.5,
        skylight: vec3(0.33, 0.41, 0.58),
        backlight: 0.04,
        groundlight: vec3(0.36, 0.27, 0.2),
        zenith: linear(0x2474d0),
        gradient: 4.5,
        horizon: linear(0xd8dfe4),
        sheen: 0.35,
        ..Atmosphere::default()
    };
    let cascades = Cascades { near: 3.0, far: 700.0, ..Cascades::default() };
    let stage = Stage { has_shadows: true, cascades, ..Stage::new(town::build()) };
    (
        Box::new(Level),
        Stage { atmosphere, speed: 25.0, fits_clip_planes: false, playing: false, ..stage },
    )
}

impl Demo for Level {
    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot> {
        let turn = DQuat::from_rotation_y(TOUR_RATE * stage.time);
        let climb = TOUR_CLIMB * (stage.time / CLIMB_SECONDS).smoothstep(0.0, 1.0);
        let pose = Pose::looking_at(turn * EYE + climb * DVec3::Y, turn * SUBJECT, DVec3::Y);
        let lens = Lens::perspective(Fov::Vertical(70_f64.to_radians()), 0.1..10_000.0);
        vec![(Camera::new(pose, lens.with_focus(EYE.distance(SUBJECT))), frame.viewport())]
    }

    fn can_seek(&self) -> bool {
        true
    }
}
