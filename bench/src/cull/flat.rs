//! Testing every object.

use std::hint::black_box;

use camerawork::glam::{Affine3A, Quat};
use camerawork::{
    Aabb, BoxSet, Cascades, CullSet, CullShape, DAabb, Frustum, InstructionSet, Parallel,
    PlacedBox, Sphere,
};

use super::bevy::{self, InBevy};
use super::scene::{Layout, REACH, Scene, in_cube};
use super::{MILLION, add_ours};
use crate::harness::Bench;

#[derive(Clone, Copy)]
enum Storage {
    Set,
    Slice,
}

/// The sizes that have goals, and then two that are not a multiple of any vector's width.
const SIZES: [usize; 5] = [1024, 131_072, MILLION, 101, 100_003];

pub fn run(bench: &mut Bench) {
    let (set_goals, aabb) = ([Some(5.0), Some(20.0), Some(15.0)], |aabb: &Aabb| *aabb);
    shape(bench, "cull/boxes", Storage::Set, set_goals, aabb);
    shape(bench, "cull/spheres", Storage::Set, set_goals, sphere);
    shape(bench, "cull/slice", Storage::Slice, [Some(3.0), None, Some(10.0)], aabb);
    shape(bench, "cull/placed", Storage::Set, [Some(3.0), None, Some(8.0)], placed);
    shape(bench, "cull/placed-slice", Storage::Slice, [None; 3], placed);
    shape(bench, "cull/sphere-slice", Storage::Slice, [None; 3], sphere);
    ten_million(bench);
    cascades(bench);
    threads(bench);
    one_at_a_time(bench);
}

fn sphere(aabb: &Aabb) -> Sphere {
    Sphere::new(aabb.min.midpoint(aabb.max), aabb.min.distance(aabb.max) / 2.0)
}

fn placed(aabb: &Aabb) -> PlacedBox {
    let center = aabb.min.midpoint(aabb.max);
    let mut random = fastrand::Rng::with_seed(center.x.to_bits().into());
    let (scale, turn) = (in_cube(&mut random) * 0.5 + 1.0, in_cube(&mut random) * 3.0);
    PlacedBox::new(
        Aabb::new(aabb.min - center, aabb.max - center),
        Affine3A::from_scale_rotation_translation(scale, Quat::from_scaled_axis(turn), center),
    )
}

fn shape<T: CullShape + InBevy>(
    bench: &mut Bench,
    name: &str,
    storage: Storage,
    goals: [Option<f64>; 3],
    from_box: fn(&Aabb) -> T,
) {
    let goals = goals.into_iter().chain(std::iter::repeat(None));
    let sizes = SIZES.into_iter().zip(goals).map(|(n, goal)| (Layout::Uniform, n, goal));
    for (layout, n, goal) in sizes.chain(Layout::OTHERS.map(|layout| (layout, 131_072, None))) {
        let name = layout.name(name);
        if !bench.wants(&name, n) {
            continue;
        }
        let scene = Scene::new(layout, n);
        let objects: Vec<T> = scene.boxes.iter().map(from_box).collect();
        let set: CullSet<T> = objects.iter().copied().collect();
        let frames = scene.frusta();
        let case = bench.case(&name, n).items(scene.items()).goal(goal);
        let case = match storage {
            Storage::Set => add_ours(case, &set, &frames),
            Storage::Slice => add_ours(case, &objects, &frames),
        };
        let case = bevy::add_peer(case, &objects, &scene.views);
        match frames.len() {
            1 => case.beside_a_read_of(size_of_val(&objects[..])).run(),
            _ => case.run(),
        }
    }
}

/// Far more than any cache holds, where the goal is to stay within 1.3 times a plain read.
fn ten_million(bench: &mut Bench) {
    let (name, n) = ("cull/memory", 10_000_000);
    if bench.wants(name, n) {
        let scene = Scene::new(Layout::Uniform, n);
        let (set, frames): (BoxSet, _) = (scene.boxes.iter().copied().collect(), scene.frusta());
        add_ours(bench.case(name, n).goal(1.0 / 1.3), &set, &frames)
            .peer("a plain read", crate::harness::reader(n * size_of::<Aabb>()))
            .run();
    }
}

/// Four shadow cascades in one pass, where the goal is under twice the time of one view.
fn cascades(bench: &mut Bench) {
    let name = "cull/cascades";
    if !bench.wants(name, MILLION) {
        return;
    }
    let scene = Scene::new(Layout::Uniform, MILLION);
    let set: BoxSet = scene.boxes.iter().copied().collect();
    let view = scene.views[0];
    let bounds = DAabb::centered([0.0; 3], [REACH.into(); 3]);
    let cascades = Cascades { far: REACH.into(), ..Cascades::default() }
        .fit::<4>(&view, [0.3, -1.0, 0.2], bounds)
        .expect("the cascades can be drawn")
        .map(|cascade| cascade.view.frustum());
    let [mut lists, mut narrow] = [(); 2].map(|()| [(); 4].map(|()| Vec::new()));
    let (frustum, mut visible) = (view.frustum(), Vec::new());
    let mut case = bench
        .case(name, MILLION)
        .goal(0.5)
        .ours(|| Frustum::cull_each(&cascades, black_box(&set), black_box(&mut lists)))
        .peer("our one view", || frustum.cull(black_box(&set), black_box(&mut visible)))
        .beside_a_read_of(MILLION * size_of::<Aabb>());
    if let Some(avx2) = InstructionSet::avx2() {
        let set = &set;
        case = case.ours_with_avx2(move || avx2.cull_each(&cascades, set, black_box(&mut narrow)));
    }
    case.run();
}

fn threads(bench: &mut Bench) {
    if bench.wants("cull/threads", MILLION) {
        let scene = Scene::new(Layout::Uniform, MILLION);
        let (frustum, mut shared, mut alone) = (scene.views[0].frustum(), Vec::new(), Vec::new());
        bench
            .case("cull/threads", MILLION)
            .ours(|| frustum.cull(&Parallel(black_box(&scene.boxes)), black_box(&mut shared)))
            .peer("our one thread", || frustum.cull(black_box(&scene.boxes), black_box(&mut alone)))
            .run();
    }
}

fn one_at_a_time(bench: &mut Bench) {
    for n in [1024, 131_072] {
        if !bench.wants("cull/single", n) {
            continue;
        }
        let scene = Scene::new(Layout::Uniform, n);
        let (frustum, mut visible) = (scene.views[0].frustum(), Vec::new());
        let case = bench.case("cull/single", n).ours(|| {
            let (frustum, boxes) = black_box((&frustum, &scene.boxes));
            visible.clear();
            visible.extend((0_u32..).zip(boxes).filter(|it| frustum.sees(*it.1)).map(|it| it.0));
            black_box(&visible);
        });
        bevy::add_peer(case, &scene.boxes, &scene.views).run();
    }
}
