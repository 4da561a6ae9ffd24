//! Keeping several targets in the picture.

use camerawork::glam::DVec3;
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, seeded, viewport, world};
use crate::frames::{SCREEN, disagreement, half_seconds, runner};
use crate::near::near;

/// One group of each kind: moving, zooming, and in 2D.
pub fn groups(world: World) -> [(Camera, Group); 3] {
    let eye = world.offset_axes() * DVec3::new(30.0, 50.0, 90.0);
    let above = Camera::new(Pose::looking_at(eye, DVec3::ZERO, world), Lens::default());
    let flat = Camera::new_2d(DVec3::ZERO, Fov::Horizontal(10.0), world);
    [(above, Group::new()), (above, Group::new().zooming()), (flat, Group::new())]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_member_is_whole_within_the_margin_and_one_touches_it(
        world in world(),
        viewport in viewport(),
        members in prop::collection::vec((point(15.0), 0.1..2.0, 1.0..4.0), 1..6),
        kind in 0..3_usize,
    ) {
        prop_assume!((0.3..3.0).contains(&viewport.aspect()));
        let member = |&(at, radius, weight)| Target::at(at).with_radius(radius).with_weight(weight);
        let targets: Vec<Target> = members.iter().map(member).collect();
        let mut rig = groups(world)[kind].clone();
        rig.1.min_height = 0.0;
        let camera = rig.update(&Frame::new(0.01, viewport).with_world(world).with_targets(&targets));
        let (view, axes) = (camera.view(viewport, Clip::WGPU).unwrap(), camera.pose.axes());
        let mut furthest = 0.0_f64;
        for target in &targets {
            for (sine, cosine) in (0..360).map(|degrees| f64::from(degrees).to_radians().sin_cos()) {
                for rim in [DVec3::new(sine, 0.0, cosine), DVec3::new(0.0, sine, cosine)] {
                    let pixel = view.project(target.position + axes * rim * target.radius).unwrap();
                    furthest = furthest.max(view.device_position(pixel).abs().max_element());
                }
            }
        }
        near(furthest, 0.7, 1e-3);
    }
}

#[test]
fn it_centres_on_the_mean_by_weight_across_a_seam() {
    let world = World::Y_UP.wrapping(Wrap::new(1000.0, 0.0, 0.0));
    let targets = [(990.0, 1.0), (30.0, 3.0), (500.0, 0.0)]
        .map(|(x, weight)| Target::at([x, 0.0, 0.0]).with_weight(weight));
    let camera =
        groups(world)[2].update(&Frame::new(0.1, SCREEN).with_world(world).with_targets(&targets));
    near(world.wrap().canonical(camera.subject(SCREEN)), [20.0, 0.0, 0.0], 1e-9);
    near(camera.lens.size_at(1.0, SCREEN).x, 2.0 * 30.5 / 0.7, 1e-9);
}

#[test]
fn members_join_and_leave_with_no_jump_in_position_velocity_or_zoom() {
    const DT: f64 = 1e-3;
    let targets = [[0.0; 3], [4.0, 0.0, 0.0], [40.0, 9.0, 0.0]].map(Target::at);
    for mut rig in groups(World::Y_UP) {
        let mut corners = Vec::new();
        for count in [2, 3, 1, 0, 3] {
            for _ in 0..1500 {
                let camera = rig.update(&Frame::new(DT, SCREEN).with_targets(&targets[..count]));
                corners.push(
                    camera.view(SCREEN, Clip::WGPU).unwrap().point_at([0.0; 2], camera.lens.focus),
                );
            }
        }
        assert!(corners[0].distance(corners[2999]) > 10.0);
        let jolt =
            corners.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).length()).fold(0.0, f64::max);
        assert!(jolt < 0.01, "{jolt}");
    }
}

#[test]
fn it_frames_the_same_at_any_frame_rate() {
    for rig in groups(World::Y_UP) {
        assert!(disagreement(&rig, World::Y_UP, &Input::IDLE) < 0.01);
        // The runner passes a second member, and a third joins after two seconds.
        let run = |lengths: &Vec<f64>| {
            let (mut rig, mut time) = (rig.clone(), 0.0);
            let mut update = |dt: f64, count: usize| {
                time += dt;
                let targets = [
                    runner(time, &World::Y_UP),
                    Target::at([6.0, 0.0, -8.0]),
                    Target::at([0.0, 5.0, 0.0]),
                ];
                rig.update(&Frame::new(dt, SCREEN).with_targets(&targets[..count])).pose.position
            };
            update(0.0, 2);
            let half = |half| {
                lengths.iter().fold(DVec3::NAN, |_, &dt| update(dt, if half < 4 { 2 } else { 3 }))
            };
            (0..12).map(half).collect::<Vec<_>>()
        };
        let runs: Vec<_> = half_seconds().iter().map(run).collect();
        for (&position, &expected) in runs.iter().flat_map(|run| run.iter().zip(&runs[0])) {
            near(position, expected, 0.01);
        }
    }
}
