//! Free flight with no up, through a field of rocks and rings.

use std::f64::consts::TAU;

use camerawork::glam::{DAffine3, DQuat, DVec3, Vec3, vec3};
use camerawork::{Camera, Fov, Frame, Lens, Pose};
use camerawork_files::{Instance, Mesh};

use super::{Demo, Kit, Opening, Paint, Shape, Shot, linear};
use crate::stage::{Atmosphere, Handling, Stage};

/// Nothing further is drawn.
const RANGE: f64 = 1000.0;
const FIELD_RADIUS: f64 = 1600.0;
/// The flight that plays by itself is a loop with this radius, marked by rings.
const LOOP_RADIUS: f64 = 500.0;
const SPEED: f64 = 70.0;

struct Space;

/// The pose a fraction of the way round the loop. It rolls once on the way.
fn on_loop(fraction: f64) -> Pose {
    let centre = DVec3::Y * LOOP_RADIUS;
    Pose::default().turned_about(centre, DVec3::X, fraction * TAU).rolled(fraction * TAU)
}

pub fn open() -> Opening {
    let (mut kit, mut random) = (Kit::default(), fastrand::Rng::with_seed(3));
    let mut spread = move || DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0));
    let rock = Mesh { colors: Vec::new(), ..Shape::Icosahedron.mesh() };
    let rocks =
        [0xa89888, 0x8890a0, 0xb88060].map(|rgb| kit.add_mesh(rock.clone(), Paint::Matt(rgb)));
    for mesh in rocks.into_iter().cycle().take(30_000) {
        let at = spread() * FIELD_RADIUS;
        let size = (spread() * 0.3 + 1.0) * (2.5 + 30.0 * spread().x.powi(8));
        let turn = DQuat::from_scaled_axis(spread() * TAU);
        let from_loop = (at.y - LOOP_RADIUS).hypot(at.z) - LOOP_RADIUS;
        if at.length() < FIELD_RADIUS && at.x.hypot(from_loop) > 25.0 + size.max_element() {
            let world_from_mesh = DAffine3::from_scale_rotation_translation(size, turn, at);
            kit.add(Instance { mesh, world_from_mesh, name: None });
        }
    }
    for ring in 0..60 {
        let pose = on_loop(f64::from(ring) / 60.0);
        let paint = Paint::Glow(if ring % 5 == 0 { 0xffb347 } else { 0x58c8f0 });
        for side in 0..8 {
            let bar = pose.rolled(f64::from(side) / 8.0 * TAU).moved([0.0, 14.0, 0.0]);
            kit.put_turned(Shape::Cube, paint, bar.position, [8.0, 0.5, 0.5], bar.rotation);
        }
    }
    let atmosphere = Atmosphere {
        // Rocks have all but faded by the time that the range cuts them off.
        haze: (3.0 / RANGE) as f32,
        sunlight: vec3(2.2, 1.9, 1.6),
        skylight: vec3(0.05, 0.07, 0.14),
        groundlight: vec3(0.08, 0.04, 0.08),
        backlight: 0.03,
        sun_direction: Vec3::new(0.8, 0.5, 0.3).normalize(),
        ..Atmosphere::plain(linear(0x090c1c))
    };
    let stage = Stage::new(kit.finish());
    let handling = Handling::Free;
    (
        Box::new(Space),
        Stage {
            atmosphere,
            handling,
            speed: SPEED,
            fits_clip_planes: false,
            playing: false,
            ..stage
        },
    )
}

impl Demo for Space {
    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot> {
        let pose = on_loop(stage.time * SPEED / (TAU * LOOP_RADIUS));
        let lens = Lens::perspective(Fov::Vertical(70_f64.to_radians()), 0.1..RANGE);
        vec![(Camera::new(pose, lens.with_focus(100.0)), frame.viewport())]
    }

    fn can_seek(&self) -> bool {
        true
    }
}
