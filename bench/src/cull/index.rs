//! The index: culling through it, building it and moving its objects.

use std::hint::black_box;
use std::time::{Duration, Instant};

use camerawork::{Aabb, BoxIndex, Ray};
use fastrand::Rng;
use parry3d::partitioning::BvhBuildStrategy;

use super::scene::{Layout, Scene, in_cube, scattered};
use super::trees::{Bvh, Obvhs, Parry, Planes, Tree};
use super::{MILLION, add_ours, assert_alike, bevy};
use crate::harness::Bench;

pub fn run(bench: &mut Bench) {
    for n in [1024, 100_003] {
        against_bevy(bench, Layout::Uniform, n, None);
    }
    against_bevy(bench, Layout::Uniform, MILLION, Some(100.0));
    for layout in Layout::OTHERS {
        against_bevy(bench, layout, MILLION, None);
    }
    for layout in [Layout::Uniform, Layout::City] {
        against_trees(bench, layout);
        build(bench, layout);
        steps(bench, layout);
        pick(bench, layout);
    }
    jumps(bench);
    aged(bench);
}

/// The name of a case and its scene, if this run includes it.
fn wanted(bench: &Bench, case: &str, layout: Layout, n: usize) -> Option<(String, Scene)> {
    let name = layout.name(case);
    bench.wants(&name, n).then(|| (name, Scene::new(layout, n)))
}

fn against_bevy(bench: &mut Bench, layout: Layout, n: usize, goal: Option<f64>) {
    let Some((name, scene)) = wanted(bench, "cull/index", layout, n) else { return };
    let (index, frames) = (BoxIndex::from(&scene.boxes[..]), scene.frusta());
    let case = add_ours(bench.case(&name, n).items(scene.items()).goal(goal), &index, &frames);
    bevy::add_peer(case, &scene.boxes, &scene.views).run();
}

fn against_trees(bench: &mut Bench, layout: Layout) {
    let Some((name, scene)) = wanted(bench, "cull/index-trees", layout, MILLION) else { return };
    let (index, frames) = (BoxIndex::from(&scene.boxes[..]), scene.frusta());
    let trees: [(_, Box<dyn Tree>); _] = [
        ("parry3d", Box::new(Parry::new(&scene.boxes, BvhBuildStrategy::Binned))),
        ("bvh", Box::new(Bvh::new(&scene.boxes))),
        ("obvhs, leaves of 8", Box::new(Obvhs::quick_to_walk(&scene.boxes, 8))),
        ("obvhs, leaves of 32", Box::new(Obvhs::quick_to_walk(&scene.boxes, 32))),
    ];
    let mut ours = Vec::new();
    frames[0].cull(&index, &mut ours);
    let mut case = add_ours(bench.case(&name, MILLION).goal(2.0), &index, &frames);
    for (peer, tree) in trees {
        let (planes, mut visible) = (Planes::new(&frames[0]), Vec::new());
        tree.cull(&planes, &mut visible);
        assert_alike(peer, visible.len(), ours.len());
        case = case.peer(peer, move || {
            visible.clear();
            tree.cull(black_box(&planes), black_box(&mut visible));
        });
    }
    case.run();
}

fn build(bench: &mut Bench, layout: Layout) {
    let Some((name, scene)) = wanted(bench, "cull/index-build", layout, MILLION) else { return };
    let boxes = &scene.boxes[..];
    let for_obvhs: Vec<_> = boxes.iter().map(Obvhs::aabb).collect();
    bench
        .case(&name, MILLION)
        .goal(1.0)
        .ours(|| BoxIndex::from(boxes))
        .peer("obvhs", || Obvhs::quick_to_build(&for_obvhs))
        .peer("parry3d, binned", || Parry::new(boxes, BvhBuildStrategy::Binned))
        .peer("parry3d, PLOC", || Parry::new(boxes, BvhBuildStrategy::Ploc))
        .peer("bvh", || Bvh::new(boxes))
        .run();
}

/// A hundredth of the objects each move by up to a unit. The peers only stretch their nodes, which
/// is their quickest way, though it leaves a looser tree.
fn steps(bench: &mut Bench, layout: Layout) {
    let Some((name, scene)) = wanted(bench, "cull/index-move", layout, MILLION) else { return };
    let step: Move = |random, aabb| {
        let step = in_cube(random);
        Aabb { min: aabb.min + step, max: aabb.max + step }
    };
    let (mut index, mut parry, mut obvhs) = movable(&scene.boxes);
    let resize = |object: u32, aabb| {
        let node = obvhs.tree.primitives_to_nodes[object as usize];
        obvhs.tree.resize_node(node as usize, Obvhs::aabb(&aabb));
    };
    let insert = |object, aabb| parry.0.insert(Parry::aabb(&aabb), object);
    bench
        .case(&name, MILLION)
        .items(MOVED)
        .goal(1.0)
        .ours_self_timed(mover(&scene, step, |object, aabb| _ = index.set(object, aabb)))
        .peer_self_timed("obvhs", mover(&scene, step, resize))
        .peer_self_timed("parry3d", mover(&scene, step, insert))
        .run();
}

/// A hundredth of the objects each go anywhere at all, so that every tree must find them a new place.
fn jumps(bench: &mut Bench) {
    let wanted = wanted(bench, "cull/index-jump", Layout::Uniform, MILLION);
    let Some((name, scene)) = wanted else { return };
    let jump: Move = |random, _| scattered(random);
    let (mut index, mut parry, mut obvhs) = movable(&scene.boxes);
    let relink = |object, aabb| _ = obvhs.tree.move_primitive(Obvhs::aabb(&aabb), object);
    let reinsert = |object, aabb| {
        parry.0.reinsert_or_update_with_change_detection(Parry::aabb(&aabb), object, 0.0);
    };
    bench
        .case(&name, MILLION)
        .items(MOVED)
        .goal(1.0)
        .ours_self_timed(mover(&scene, jump, |object, aabb| _ = index.set(object, aabb)))
        .peer_self_timed("obvhs", mover(&scene, jump, relink))
        .peer_self_timed("parry3d", mover(&scene, jump, reinsert))
        .run();
}

/// What editing does to the tree: culling once every object has jumped, against a new index.
fn aged(bench: &mut Bench) {
    let wanted = wanted(bench, "cull/index-aged", Layout::Uniform, MILLION);
    let Some((name, scene)) = wanted else { return };
    let mut random = Rng::with_seed(2);
    let mut index: BoxIndex = (0..MILLION).map(|_| scattered(&mut random)).collect();
    (0..).zip(&scene.boxes).for_each(|(object, &aabb)| _ = index.set(object, aabb));
    let (new, frames, mut visible) = (BoxIndex::from(&scene.boxes[..]), scene.frusta(), Vec::new());
    add_ours(bench.case(&name, MILLION), &index, &frames)
        .peer("our new index", || frames[0].cull(black_box(&new), black_box(&mut visible)))
        .run();
}

/// The first box behind each of many pixels.
fn pick(bench: &mut Bench, layout: Layout) {
    const RAYS: usize = 1000;
    let Some((name, scene)) = wanted(bench, "cull/index-pick", layout, MILLION) else { return };
    let (view, mut random) = (scene.views[0], Rng::with_seed(2));
    let rays = [(); RAYS].map(|()| view.ray(view.picture().at([random.f64(), random.f64()])));
    let index = BoxIndex::from(&scene.boxes[..]);
    let parry = Parry::new(&scene.boxes, BvhBuildStrategy::Binned);
    let obvhs = Obvhs::quick_to_walk(&scene.boxes, 1);
    let hits = |pick: &dyn Fn(Ray) -> Option<u32>| rays.iter().filter_map(|&ray| pick(ray)).count();
    let ours = || hits(&|ray| index.pick(ray).map(|picked| picked.object));
    let (with_parry, with_obvhs) =
        (|| hits(&|ray| parry.pick(ray)), || hits(&|ray| obvhs.pick(ray)));
    assert_alike("parry3d", with_parry(), ours());
    assert_alike("obvhs", with_obvhs(), ours());
    let case = bench.case(&name, MILLION).items(RAYS);
    case.ours(ours).peer("parry3d", with_parry).peer("obvhs", with_obvhs).run();
}

const MOVED: usize = MILLION / 100;

/// Where a box goes next.
type Move = fn(&mut Rng, Aabb) -> Aabb;

fn movable(boxes: &[Aabb]) -> (BoxIndex, Parry, Obvhs) {
    let mut obvhs = Obvhs::quick_to_build(&boxes.iter().map(Obvhs::aabb).collect::<Vec<_>>());
    obvhs.tree.init_primitives_to_nodes_if_uninit();
    obvhs.tree.init_parents_if_uninit();
    (boxes.into(), Parry::new(boxes, BvhBuildStrategy::Binned), obvhs)
}

/// Each call chooses fresh moves, the same for every contender, and times only `apply`.
fn mover(scene: &Scene, next: Move, mut apply: impl FnMut(u32, Aabb)) -> impl FnMut() -> Duration {
    let (mut boxes, mut random) = (scene.boxes.clone(), Rng::with_seed(2));
    move || {
        let choose = |_| {
            let object = random.usize(..boxes.len());
            boxes[object] = next(&mut random, boxes[object]);
            (object as u32, boxes[object])
        };
        let moves: Vec<_> = (0..MOVED).map(choose).collect();
        let start = Instant::now();
        moves.iter().for_each(|&(object, aabb)| apply(object, aabb));
        start.elapsed()
    }
}
