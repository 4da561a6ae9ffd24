//! Projecting points to pixels.

use std::hint::black_box;

use camerawork::glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use camerawork::{Camera, Clip, InstructionSet, Lens, Pose, Viewport};

use crate::harness::Bench;

pub fn run(bench: &mut Bench) {
    for (n, goal) in [(1024, Some(2.0)), (1021, None), (131_072, None), (1_048_576, None)] {
        if bench.wants("project/points", n) {
            points(bench, n, goal);
        }
    }
}

fn points(bench: &mut Bench, n: usize, goal: Option<f64>) {
    let mut random = fastrand::Rng::with_seed(1);
    let points: Vec<Vec3> =
        (0..n).map(|_| Vec3::from([(); 3].map(|()| random.f32() * 2000.0 - 1000.0))).collect();
    let pose = Pose::looking_at([30.0, 20.0, 10.0], [400.0, -100.0, -700.0], DVec3::Y);
    let view = Camera::new(pose, Lens::default()).view(Viewport::new(1920, 1080), Clip::WGPU);
    let view = view.expect("the camera can be drawn");
    let matrix = view.clip_from_world();
    let [mut ours, mut narrow, mut theirs] = [(); 3].map(|()| vec![Vec2::ZERO; n]);

    let mut case = bench
        .case("project/points", n)
        .goal(goal)
        .ours(|| black_box(&view).project_many(black_box(&points), black_box(&mut ours)))
        // It stops short of pixels, and does not tell what is behind the camera.
        .peer("glam project_point3", || {
            let matrix = black_box(matrix);
            for (point, place) in black_box(&points).iter().zip(black_box(&mut theirs)) {
                *place = matrix.project_point3(*point).xy();
            }
        })
        .beside_a_read_of(size_of_val(&points[..]));
    if let Some(avx2) = InstructionSet::avx2() {
        let (view, points) = (&view, &points);
        case = case.ours_with_avx2(move || {
            avx2.project_many(black_box(view), black_box(points), black_box(&mut narrow));
        });
    }
    case.run();
}
