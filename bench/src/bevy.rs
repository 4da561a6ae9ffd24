//! Rigs run by the Bevy plugin, beside the same updates called directly. The goal is under twice.
//!
//! Bevy's side is all of `PostUpdate` in an app with only the plugin: input, targets, viewports, the
//! rigs, and writing transforms and projections. Moving the targets is left out on both sides.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy_app::{App, PostUpdate};
use bevy_camera::Camera3d;
use bevy_camerawork::prelude::*;
use bevy_time::{Time, TimePlugin};
use bevy_transform::components::Transform;
use bevy_window::{PrimaryWindow, Window};
use camerawork::{Frame, Rig, Viewport};

use crate::harness::Bench;

const RIGS: usize = 1000;
const FRAME: Duration = Duration::from_micros(16_667);

pub fn run(bench: &mut Bench) {
    let chase = (Follow::behind(6.0), LookAt::new().dead_zone(0.05));
    case(bench, "bevy/chase", chase);
    case(bench, "bevy/third_person", (Lens::default(), ThirdPerson::new(4.0)));
    case(bench, "bevy/follow_2d", Follow2d::default().dead_zone(0.1));
}

/// Each target drives round a circle of its own.
fn place(target: usize, frame: u32) -> Transform {
    let mut place = Transform::from_xyz(target as f32, 0.0, 0.0);
    place.rotate_y(target as f32 + (frame % 628) as f32 / 100.0);
    place.translation += place.right() * 15.0;
    place
}

/// The direct calls are on the rig's own type, with no `AnyRig` in between.
fn case(bench: &mut Bench, name: &str, rig: impl Rig + Clone + Into<AnyRig>) {
    if !bench.wants(name, RIGS) {
        return;
    }
    let mut app = App::new();
    app.add_plugins((TimePlugin, CameraworkPlugin));
    let world = app.world_mut();
    world.spawn((Window::default(), PrimaryWindow));
    let entities: Vec<_> = (0..RIGS).map(|_| world.spawn(Transform::IDENTITY).id()).collect();
    for &target in &entities {
        world.spawn((Camera3d::default(), CameraRig::new(rig.clone()).following(target)));
    }
    let mut rigs = vec![(rig, camerawork::Camera::default()); RIGS];
    let mut targets = vec![[camerawork::Target::default()]; RIGS];
    let (mut bevy_frames, mut direct_frames) = (0.., 0..);

    bench
        .case(name, RIGS)
        .ours_self_timed(|| {
            let frame = bevy_frames.next().unwrap_or(0);
            for (index, &entity) in entities.iter().enumerate() {
                *world.get_mut::<Transform>(entity).expect("it was spawned") = place(index, frame);
            }
            world.resource_mut::<Time>().advance_by(FRAME);
            world.clear_trackers();
            let start = Instant::now();
            world.run_schedule(PostUpdate);
            start.elapsed()
        })
        .peer_self_timed("direct calls", || {
            let frame = direct_frames.next().unwrap_or(0);
            for (index, target) in targets.iter_mut().enumerate() {
                *target = [place(index, frame).to_camerawork()];
            }
            let start = Instant::now();
            let frame = black_box(Frame::new(FRAME.as_secs_f64(), Viewport::new(1280, 720)));
            for ((rig, camera), target) in rigs.iter_mut().zip(&targets) {
                *camera = rig.update(&frame.with_targets(target));
            }
            black_box(&rigs);
            start.elapsed()
        })
        .run();
}
