//! Culling slices and sets, on every instruction set that this CPU has.

use camerawork::glam::{Affine3A, DVec2, DVec3, Vec3};
use camerawork::{
    Aabb, BoxIndex, BoxSet, Camera, Cascades, Clip, CullSet, Cullable, DAabb, Fov, Frustum,
    InstructionSet, Lens, PlacedBox, Pose, Sphere, View, Viewport, VisibleMask,
};
use proptest::prelude::*;

use crate::any_bounds::{Dice, Shape, culled, few};
use crate::any_view::{point, view};

/// Runs a generic check on each shape.
macro_rules! for_each_shape {
    ($check:ident($($argument:expr),*)) => {
        $check::<Vec3>($($argument),*);
        $check::<Sphere>($($argument),*);
        $check::<Aabb>($($argument),*);
        $check::<PlacedBox>($($argument),*);
    };
}

/// At the origin, looking along -Z, 90° each way, from 1 to `far`.
pub fn plain_view(far: f64) -> View {
    let lens = Lens::perspective(Fov::Vertical(90_f64.to_radians()), 1.0..far);
    Camera::new(Pose::default(), lens).view(Viewport::new(1000, 1000), Clip::WGPU).unwrap()
}

/// The list that culling gives, after checking that a mask says the same.
fn listed(set: InstructionSet, frustum: &Frustum, objects: &(impl Cullable + ?Sized)) -> Vec<u32> {
    let (mut list, mut mask) = ([vec![7; 3]], [VisibleMask::new()]);
    set.cull_each(&[*frustum], objects, &mut list);
    set.cull_each(&[*frustum], objects, &mut mask);
    let ([list], [mask]) = (list, mask);
    assert_eq!(mask.iter().map(|index| index as u32).collect::<Vec<_>>(), list);
    assert_eq!(mask.count(), list.len());
    assert!(list.iter().all(|&index| mask.contains(index as usize)));
    list
}

/// Every way of culling keeps what reaches into view, and drops what misses by more than `slack`.
fn check_against_corners<T: Shape>(frustum: &Frustum, objects: &[T], slack: f64) {
    let margins: Vec<_> = objects.iter().map(|object| object.margin(frustum)).collect();
    let check = |way: &str, is_kept: &dyn Fn(usize) -> bool| {
        for (index, (&margin, object)) in margins.iter().zip(objects).enumerate() {
            let is_right = if is_kept(index) { margin >= -slack } else { margin < 0.0 };
            assert!(is_right, "{way} is wrong about {object:?}, with a margin of {margin:e}");
        }
    };
    check("`sees`", &|index| frustum.sees(objects[index]));
    let laid_out: CullSet<T> = objects.iter().copied().collect();
    for (name, set) in InstructionSet::available() {
        let list = listed(set, frustum, objects);
        assert_eq!(listed(set, frustum, &laid_out), list);
        assert!(list.last().is_none_or(|&last| (last as usize) < objects.len()));
        check(name, &|index| list.binary_search(&(index as u32)).is_ok());
    }
}

fn check_scattered<T: Shape>(view: &View, count: usize, seed: u64) {
    check_against_corners(&view.frustum(), &Dice(seed).scatter::<T>(count), 1e-3);
}

/// Specks that lie on the frustum's faces, so that rounding alone says which side they are on.
fn check_grazing<T: Shape>(view: &View, seed: u64) {
    let (mut dice, lens) = (Dice(seed), view.camera().lens);
    let speck = |face: usize| {
        let mut at = DVec3::new(dice.unit(), dice.unit(), dice.unit());
        at[face % 3] = (face / 3 % 2) as f64;
        let distance = lens.near + (lens.far.unwrap_or(100.0) - lens.near) * at.z;
        let center = view.point_at(view.picture().at(DVec2::new(at.x, at.y)), distance);
        T::around(center.as_vec3(), 1e-6, &mut dice)
    };
    let specks: Vec<_> = (0..240).map(speck).collect();
    let slack = 3e-6 * (view.camera().pose.position.length() + 500.0);
    check_against_corners(&view.frustum(), &specks, slack);
}

fn check_together<T: Shape>(frusta: &[Frustum], seed: u64) {
    let objects = Dice(seed).scatter::<T>(4200);
    let laid_out: CullSet<T> = objects.iter().copied().collect();
    for (_, set) in InstructionSet::available() {
        let alone: Vec<_> = frusta.iter().map(|frustum| listed(set, frustum, &laid_out)).collect();
        let mut together = vec![Vec::new(); frusta.len()];
        set.cull_each(frusta, &objects, &mut together);
        assert_eq!(together, alone);
        set.cull_each(frusta, &laid_out, &mut together);
        assert_eq!(together, alone);
    }
}

proptest! {
    #![proptest_config(few(40))]

    #[test]
    fn every_way_agrees_with_a_loop_over_corners(view in view(), count in 0..300_usize, seed: u64) {
        for_each_shape!(check_scattered(&view, count, seed));
    }

    #[test]
    fn what_grazes_the_frustum_is_kept_however_far_out(
        view in view(), away in point(1.0), digits in 0..8, seed: u64,
    ) {
        for_each_shape!(check_grazing(&view.relative_to(away * 10_f64.powi(digits)), seed));
    }

    #[test]
    fn a_set_follows_its_edits_as_a_vec_does(view in view(), seed: u64) {
        let (mut dice, mut set, mut plain) = (Dice(seed), BoxSet::new(), Vec::new());
        for _ in 0..400 {
            let (index, aabb) = (dice.below(plain.len() + 1), dice.object::<Aabb>());
            let exists = index < plain.len();
            match dice.below(4) {
                0 => {
                    prop_assert_eq!(set.set(index, aabb), exists);
                    plain.get_mut(index).into_iter().for_each(|old| *old = aabb);
                }
                1 => {
                    prop_assert_eq!(set.swap_remove(index), exists);
                    exists.then(|| plain.swap_remove(index));
                }
                _ => {
                    set.push(aabb);
                    plain.push(aabb);
                }
            }
        }
        prop_assert_eq!(set.len(), plain.len());
        prop_assert_eq!(culled(&view.frustum(), &set), culled(&view.frustum(), &plain));
    }
}

proptest! {
    #![proptest_config(few(3))]

    #[test]
    fn several_views_in_one_pass_each_get_their_own_answer(
        views in prop::array::uniform5(view()), seed: u64,
    ) {
        // Cascades are parallel and share work; eleven views take more than one pass.
        let scene = DAabb::centered([0.0; 3], [60.0; 3]);
        let cascades = Cascades::default().fit::<4>(&views[0], [1.0, -2.0, 0.5], scene).unwrap();
        let mut frusta: Vec<_> = views.iter().map(View::frustum).collect();
        frusta.extend([frusta[4].within(30.0), frusta[4].translated([5.0, 0.0, 0.0])]);
        frusta.splice(1..1, cascades.map(|cascade| cascade.view.frustum()));
        for_each_shape!(check_together(&frusta, seed));
    }
}

#[test]
fn sizes_round_each_vector_word_and_run_are_right() {
    let sizes = [0, 1, 3, 4, 7, 8, 15, 16, 17, 48, 63, 64, 65, 4095, 4096, 4097, 8230];
    for count in sizes {
        check_scattered::<Aabb>(&plain_view(50.0), count, 1);
        // With all in view, a bit left over from an earlier run would show.
        let all = vec![Vec3::new(0.0, 0.0, -5.0); count];
        check_against_corners(&plain_view(50.0).frustum().translated([0.0, 0.0, 3.0]), &all, 0.0);
    }
}

#[test]
fn bounds_that_are_not_finite_are_kept() {
    fn check<T: Shape>(object: T) {
        let view = plain_view(50.0);
        for frustum in [view.frustum(), view.frustum().within(1.0).larger_than(9.0, view.detail())]
        {
            assert!(frustum.sees(object) && frustum.sees_exactly(object), "{object:?}");
            assert!(!frustum.contains(object));
            for (name, set) in InstructionSet::available() {
                assert_eq!(listed(set, &frustum, &[object]), [0], "{name}: {object:?}");
            }
        }
    }
    let behind = Aabb::centered([0.0, 0.0, 90.0], [1.0; 3]);
    for bad in [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let point = behind.min.with_x(bad);
        check(point);
        check(Sphere::new(point, 1.0));
        check(Sphere::new(behind.min, bad));
        check(Aabb { min: point, ..behind });
        check(Aabb { max: point, ..behind });
        check(PlacedBox::from(Aabb { max: point, ..behind }));
        check(PlacedBox::new(behind, Affine3A::from_translation(point)));
        check(PlacedBox::new(behind, Affine3A::from_scale(point)));
    }
}

#[test]
fn huge_and_inside_out_bounds_are_kept() {
    let frustum = plain_view(50.0).frustum();
    let inside_out = Aabb { min: Vec3::splat(100.0), max: Vec3::splat(-100.0) };
    let boxes = [Aabb::new(Vec3::MIN, Vec3::MAX), Aabb::centered([0.0; 3], [1e30; 3]), inside_out];
    assert_eq!(culled(&frustum, &boxes), [0, 1, 2]);
    assert_eq!(culled(&frustum, &boxes.map(PlacedBox::from)), [0, 1, 2]);
    assert_eq!(culled(&frustum, &BoxIndex::from(&boxes[..])), [0, 1, 2]);
    let spheres = [f32::MAX, -100.0].map(|radius| Sphere::new([0.0, 0.0, 50.0], radius));
    assert_eq!(culled(&frustum, &spheres), [0, 1]);
}

#[test]
fn bounds_stored_from_an_origin_are_culled_finely_a_billion_units_out() {
    let origin = DVec3::new(1e9, -1e9, 1e9);
    let frustum = plain_view(50.0).frustum().translated(origin).relative_to(origin + DVec3::X);
    let points = [8.999, 9.001].map(|x| Vec3::new(x, 0.0, -10.0));
    assert_eq!(culled(&frustum, &points), [0]);
}

#[test]
fn culling_allocates_nothing_after_the_first_frame() {
    let boxes = Dice(1).scatter::<Aabb>(5000);
    let (set, index): (BoxSet, _) = (boxes.iter().copied().collect(), BoxIndex::from(&boxes[..]));
    let (mut list, mut masks) = (Vec::new(), [VisibleMask::new(), VisibleMask::new()]);
    let mut frame = |frustum: Frustum| {
        frustum.cull(&boxes, &mut list);
        frustum.cull(&index, &mut list);
        Frustum::cull_each(&[frustum; 2], &set, &mut masks);
    };
    frame(plain_view(2.0).frustum());
    let everything = plain_view(1e4).frustum().translated([0.0, 0.0, 1000.0]);
    assert_eq!(allocation_counter::measure(|| frame(everything)).count_total, 0);
    assert_eq!(list.len(), boxes.len());
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same_answers() {
    use camerawork::Parallel;
    let frusta = [plain_view(50.0).frustum(), plain_view(90.0).frustum().within(20.0)];
    for count in [0, 70, 100_003] {
        let boxes = Dice(1).scatter::<Aabb>(count);
        let set: BoxSet = boxes.iter().copied().collect();
        let mut lists = [Vec::new(), Vec::new()];
        Frustum::cull_each(&frusta, &Parallel(&set), &mut lists);
        assert_eq!(lists, frusta.map(|frustum| culled(&frustum, &boxes)));
        assert_eq!(listed(InstructionSet::best(), &frusta[0], &Parallel(&boxes)), lists[0]);
    }
}
