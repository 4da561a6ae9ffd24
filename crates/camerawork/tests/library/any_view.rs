//! Cameras of every kind, in every kind of world, under every clip convention.

use camerawork::glam::{DVec2, DVec3, Mat4};
use camerawork::{Angles, Camera, Clip, Fov, Lens, Pose, View, Viewport, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(512)
    }
}

pub fn clip() -> impl Strategy<Value = Clip> {
    any::<[bool; 3]>().prop_map(|[signed_depth, y_down, reversed_depth]| Clip {
        signed_depth,
        y_down,
        reversed_depth,
    })
}

pub fn world() -> impl Strategy<Value = World> {
    let slanted = World::from([1.0, 2.0, -3.0]);
    let worlds = [World::Y_UP, World::Z_UP, World::Y_UP_LEFT, World::Z_UP_LEFT, World::Y_DOWN];
    prop::sample::select([&worlds[..], &[slanted]].concat())
}

pub fn point(reach: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-reach..reach).prop_map(DVec3::from)
}

/// A fraction of the way across a picture and down it.
pub fn spot() -> impl Strategy<Value = DVec2> {
    prop::array::uniform2(0.001..0.999).prop_map(DVec2::from)
}

pub fn pose() -> impl Strategy<Value = Pose> {
    (point(20.0), -3.0..3.0, -1.5..1.5, -3.0..3.0, world()).prop_map(
        |(position, yaw, pitch, roll, world)| {
            Pose::from_angles(position, Angles { yaw, pitch, roll }, world)
        },
    )
}

pub fn viewport() -> impl Strategy<Value = Viewport> {
    (0..300_u32, 0..300_u32, 400..1200_u32, 400..1200_u32)
        .prop_map(|(x, y, width, height)| Viewport::new(width, height).at(x, y))
}

/// Perspective with and without an end, and orthographic; each draws at least from 1 to 50.
pub fn lens() -> impl Strategy<Value = Lens> {
    (0..3, 0.3..1.8, 0.2..1.0, 50.0..200.0, prop::array::uniform2(-0.4..0.4)).prop_map(
        |(kind, span, near, far, shift)| {
            let lens = match kind {
                0 => Lens::perspective(Fov::Vertical(span), near..far),
                1 => Lens::perspective(Fov::Horizontal(span), near..),
                _ => Lens::orthographic(Fov::Vertical(span * 10.0), near..far),
            };
            lens.with_shift(shift)
        },
    )
}

pub fn view() -> impl Strategy<Value = View> {
    (pose(), lens(), viewport(), clip()).prop_map(|(pose, lens, viewport, clip)| {
        Camera::new(pose, lens).view(viewport, clip).unwrap()
    })
}

/// What a graphics API makes of a point: its pixel, and how far it is from near, 0, to far, 1.
pub fn rasterised(view: &View, clip_from_world: Mat4, point: DVec3) -> (DVec2, f64) {
    let device = clip_from_world.as_dmat4().project_point3(point);
    let down = if view.clip().y_down { device.y } else { -device.y };
    let (near, far) = view.clip().depth_range();
    (view.picture().at(DVec2::new(device.x, down) / 2.0 + 0.5), (device.z - near) / (far - near))
}
