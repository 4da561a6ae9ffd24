//! A sculpture garden with what a renderer takes from a camera: cascades, a mirror, levels of detail.

use std::f64::consts::{PI, TAU};

use camerawork::glam::{DAffine3, DQuat, DVec3, Vec3, dvec3, vec3};
use camerawork::{Camera, Cascades, Fov, Frame, Lens, Pose, Sphere, View};
use camerawork_files::{Alpha, Instance, Mesh, Topology};

use super::{Demo, Kit, Opening, Paint, Shape, Shot, linear};
use crate::stage::{Atmosphere, Stage};

/// The sides round each level of a ball, from the finest, and the colour that shows the level.
const LEVELS: [(u32, u32); 5] =
    [(64, 0xd9483b), (32, 0xf09a37), (16, 0xe8d44d), (10, 0x5fb56a), (6, 0x4a8fd6)];
const BALL_RADIUS: f64 = 0.8;
/// The distance between two plinths, and how many there are to each side of the middle.
const SPACING: f64 = 7.0;
const REACH: i32 = 14;
const STONE: Paint = Paint::Matt(0xe4dccb);

struct Garden {
    /// Each ball's instance, and where it is.
    balls: Vec<(usize, Sphere)>,
    /// The mesh of each level.
    meshes: [usize; LEVELS.len()],
    /// How far a ball may look from round, in pixels.
    tolerance: f64,
}

pub fn open() -> Opening {
    let mut kit = Kit::default();
    let meshes = LEVELS.map(|(sides, color)| kit.add_mesh(ball(sides), Paint::Matt(color)));
    let ground = SPACING * f64::from(2 * REACH + 2);
    kit.put(Shape::Block, Paint::Matt(0x8fa36b), [0.0, -1.0, 0.0], [ground, 0.98, ground]);
    kit.put(Shape::Column(48), Paint::Matt(0xa9a59e), [0.0, -0.5, 0.0], [24.0, 0.52, 24.0]);

    let mut balls = Vec::new();
    for (x, z) in (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| (x, z))) {
        let foot = dvec3(x.into(), 0.0, z.into()) * SPACING;
        if x == 0 && z.abs() <= 2 {
            continue;
        }
        if x % 3 == 0 && z % 3 == 0 {
            kit.put(Shape::Column(8), Paint::Matt(0x6b4f36), foot, [0.5, 2.0, 0.5]);
            kit.put(Shape::Cone(12), Paint::Matt(0x3d6b45), foot.with_y(1.6), [3.0, 8.0, 3.0]);
            continue;
        }
        let height = 0.6 + 0.5 * f64::from((x + 2 * z).rem_euclid(3));
        kit.put(Shape::Block, STONE, foot, [1.1, height, 1.1]);
        let center = foot.with_y(height + BALL_RADIUS);
        let world_from_mesh = DAffine3::from_translation(center);
        let instance =
            kit.add(Instance { mesh: meshes[0], world_from_mesh, ..Instance::default() });
        balls.push((instance, Sphere::new(center.as_vec3(), BALL_RADIUS as f32)));
    }
    // Thin posts, whose shadows would be the first to crawl.
    for post in 0..40 {
        let foot = DQuat::from_rotation_y(f64::from(post) / 40.0 * TAU) * dvec3(0.0, 0.0, 4.6);
        kit.put(Shape::Column(8), Paint::Matt(0x39414d), foot, [0.07, 0.9, 0.07]);
    }

    let frame = Paint::Matt(0x39414d);
    kit.put(Shape::Block, frame, [0.0, 0.0, -0.12], [8.4, 5.4, 0.2]);
    let mirror = kit.put(Shape::Pane, Paint::Glow(0xbfe3ff), [0.0, 2.7, 0.0], [8.0, 5.0, 1.0]);
    let mut scene = kit.finish();
    let glass = &mut scene.materials[scene.meshes[scene.instances[mirror].mesh].material];
    (glass.alpha, glass.base_color.w) = (Alpha::Blend, 0.1);

    let atmosphere = Atmosphere {
        haze: 1.0 / 900.0,
        sun_direction: vec3(-0.7, 0.5, 0.4).normalize(),
        sun_glow: 1.0,
        sunlight: vec3(1.15, 0.98, 0.76),
        clouds: 0.4,
        skylight: vec3(0.25, 0.32, 0.46),
        backlight: 0.0,
        zenith: linear(0x3a78c8),
        gradient: 4.5,
        horizon: linear(0xd8dfe4),
        ..Atmosphere::default()
    };
    let stage = Stage {
        atmosphere,
        has_shadows: true,
        cascades: Cascades { far: 160.0, logarithmic: 0.7, ..Cascades::default() },
        mirror: Some(mirror),
        speed: 8.0,
        fits_clip_planes: false,
        ..Stage::new(scene)
    };
    (Box::new(Garden { balls, meshes, tolerance: 0.5 }), stage)
}

impl Demo for Garden {
    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot> {
        let swing = DQuat::from_rotation_y(0.45 * (0.25 * stage.time).cos());
        let (eye, subject) = (swing * dvec3(0.0, 4.2, 12.5), dvec3(0.0, 1.6, 0.0));
        let lens = Lens::perspective(Fov::Vertical(55_f64.to_radians()), 0.1..1000.0);
        let pose = Pose::looking_at(eye, subject, DVec3::Y);
        vec![(Camera::new(pose, lens.with_focus(eye.distance(subject))), frame.viewport())]
    }

    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        let Some(detail) = views.first().map(View::detail) else { return };
        // The middle of a face lies this far inside the ball.
        let errors =
            LEVELS.map(|(sides, _)| (BALL_RADIUS * (PI / f64::from(sides)).sin().powi(2)) as f32);
        for &(instance, bounds) in &self.balls {
            let mesh = self.meshes[detail.level(bounds, &errors, self.tolerance)];
            if stage.scenery.scene().instances[instance].mesh != mesh {
                stage.scenery.edit([instance], |scene| scene.instances[instance].mesh = mesh);
            }
        }
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn panel(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        ui.label("A ball's colour is its level of detail, from red, the finest, to blue.");
        let tolerance = egui::Slider::new(&mut self.tolerance, 0.05..=8.0).logarithmic(true);
        ui.add(tolerance.text("Error, pixels"));
        if stage.has_shadows {
            let cascades = &mut stage.cascades;
            ui.checkbox(&mut stage.tints_cascades, "Colour the cascades");
            ui.add(egui::Slider::new(&mut cascades.far, 10.0..=300.0).text("Shadows end"));
            ui.add(egui::Slider::new(&mut cascades.logarithmic, 0.0..=1.0).text("Logarithmic"));
        }
    }
}

/// A ball about the origin, with this many sides round its middle.
fn ball(sides: u32) -> Mesh {
    let rings = sides / 2;
    let direction = |ring: u32, side: u32| {
        let [down, round] = [ring, side].map(|step| TAU * f64::from(step) / f64::from(sides));
        (DQuat::from_rotation_y(round) * DQuat::from_rotation_x(down) * DVec3::Y).as_vec3()
    };
    let grid =
        |rings: u32| (0..rings).flat_map(move |ring| (0..sides).map(move |side| (ring, side)));
    let normals: Vec<Vec3> = grid(rings + 1).map(|(ring, side)| direction(ring, side)).collect();
    let indices = grid(rings).flat_map(|(ring, side)| {
        [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
            .map(|(down, on)| (ring + down) * sides + (side + on) % sides)
    });
    let positions = normals.iter().map(|normal| normal * BALL_RADIUS as f32).collect();
    Mesh { normals, ..Mesh::new(Topology::Triangles, positions, indices.collect()) }
}
