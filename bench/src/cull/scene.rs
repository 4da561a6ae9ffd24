//! The objects and cameras that culling is timed on.

use camerawork::glam::{DVec3, Vec3};
use camerawork::{Aabb, Camera, Clip, Fov, Frustum, Lens, Pose, View, Viewport};
use fastrand::Rng;

/// Objects lie within this distance of zero, along each axis.
pub const REACH: f32 = 1000.0;
const VISIBLE_SHARE: f64 = 0.2;
const MOVING_FRAMES: usize = 16;

/// How objects lie, and how they are looked at.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Scattered through a cube in no order, with a fifth in view.
    Uniform,
    /// Crowded into districts on the ground, a few of them large, with a fifth in view.
    City,
    /// Scattered, and all in view.
    All,
    /// Scattered, and none in view.
    None,
    /// Scattered, with a camera that moves and turns from frame to frame.
    Moving,
}

impl Layout {
    pub const OTHERS: [Self; 4] = [Self::City, Self::All, Self::None, Self::Moving];

    /// The name of a case in this layout.
    pub fn name(self, case: &str) -> String {
        let suffix = match self {
            Self::Uniform => "",
            Self::City => "/city",
            Self::All => "/all",
            Self::None => "/none",
            Self::Moving => "/moving",
        };
        format!("{case}{suffix}")
    }
}

pub struct Scene {
    pub boxes: Vec<Aabb>,
    /// The frames that one call culls.
    pub views: Vec<View>,
}

impl Scene {
    pub fn new(layout: Layout, n: usize) -> Self {
        let mut random = Rng::with_seed(n as u64);
        let boxes = match layout {
            Layout::City => city(&mut random, n),
            _ => (0..n).map(|_| scattered(&mut random)).collect(),
        };
        let look = |eye: DVec3, along: DVec3| Pose::looking_along(eye, along, DVec3::Y);
        let (inside, outside) = (DVec3::new(30.0, 20.0, 10.0), DVec3::new(3000.0, 900.0, 4000.0));
        let pose = look(inside, DVec3::new(0.5, -0.2, -1.0));
        let views = match layout {
            Layout::Uniform | Layout::City => vec![seeing_a_fifth(pose, &boxes)],
            Layout::All => vec![view(look(outside, -outside), 1.0, 1e4)],
            Layout::None => vec![view(look(outside, outside), 1.0, 1e4)],
            Layout::Moving => (0..MOVING_FRAMES)
                .map(|frame| frame as f64 / MOVING_FRAMES as f64 * std::f64::consts::TAU)
                .map(|turn| pose.yawed(turn).moved_to(inside * turn))
                .map(|pose| seeing_a_fifth(pose, &boxes))
                .collect(),
        };
        Self { boxes, views }
    }

    pub fn frusta(&self) -> Vec<Frustum> {
        self.views.iter().map(View::frustum).collect()
    }

    /// The objects that one call tests.
    pub fn items(&self) -> usize {
        self.boxes.len() * self.views.len()
    }
}

/// From -1 to 1 along each axis.
pub fn in_cube(random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

pub fn scattered(random: &mut Rng) -> Aabb {
    Aabb::centered(in_cube(random) * REACH, in_cube(random) * 2.0 + 2.5)
}

fn city(random: &mut Rng, n: usize) -> Vec<Aabb> {
    let districts = [(); 200].map(|()| (in_cube(random) * REACH, 10.0 + 70.0 * random.f32()));
    let object = |_| {
        let (center, spread) = districts[random.usize(..districts.len())];
        let place = center + (in_cube(random) + in_cube(random)) * spread;
        let size = 0.2 / (random.f32() + 0.0001).sqrt();
        Aabb::centered(place.with_y(30.0 * random.f32().powi(3)), (in_cube(random) + 1.5) * size)
    };
    (0..n).map(object).collect()
}

fn view(pose: Pose, fov: f64, far: f64) -> View {
    let camera = Camera::new(pose, Lens::perspective(Fov::Vertical(fov), 0.1..far));
    camera.view(Viewport::new(1920, 1080), Clip::WGPU.reversed()).expect("the camera can be drawn")
}

/// Opens the lens until it takes in a fifth of a sample of the boxes.
fn seeing_a_fifth(pose: Pose, boxes: &[Aabb]) -> View {
    let sample = &boxes[..boxes.len().min(10_000)];
    let mut visible = Vec::new();
    (1..300)
        .map(|step| view(pose, f64::from(step) * 0.01, REACH.into()))
        .find(|view| {
            view.frustum().cull(sample, &mut visible);
            visible.len() as f64 >= VISIBLE_SHARE * sample.len() as f64
        })
        .expect("a wide enough lens sees a fifth")
}
