//! The index, against testing every box.

use camerawork::glam::{DVec2, DVec3, Vec3};
use camerawork::{Aabb, BoxIndex, Frustum, InstructionSet, Ray, Rect, View, VisibleMask};
use proptest::prelude::*;

use crate::any_bounds::{Dice, culled, few};
use crate::any_view::{spot, view};
use crate::culling::plain_view;
use crate::culling_exactly::meets;
use crate::near::near;

const UNBOUNDED: Aabb = Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

/// An index, and beside it the box that each number should stand for.
struct Mirrored {
    index: BoxIndex,
    boxes: Vec<Option<Aabb>>,
}

impl Mirrored {
    fn new(boxes: Vec<Aabb>) -> Self {
        Self {
            index: boxes.iter().copied().collect(),
            boxes: boxes.into_iter().map(Some).collect(),
        }
    }

    fn add(&mut self, aabb: Aabb) {
        let object = self.index.add(aabb) as usize;
        self.boxes.resize(self.boxes.len().max(object + 1), None);
        assert_eq!(self.boxes[object].replace(aabb), None, "the number was in use");
    }

    fn remove(&mut self, object: usize) {
        let old = self.boxes.get_mut(object).and_then(Option::take);
        assert_eq!(self.index.remove(object as u32), old.is_some());
    }

    fn edit(&mut self, dice: &mut Dice) {
        let object = dice.below(self.boxes.len() + 1);
        let old = self.boxes.get(object).copied().flatten();
        let step = dice.point(1.0);
        let new = match (dice.below(20), old) {
            (0, _) => UNBOUNDED,
            (1..10, Some(old)) => Aabb { min: old.min + step, max: old.max + step },
            _ => dice.object(),
        };
        match dice.below(4) {
            0 => self.add(new),
            1 => self.remove(object),
            _ => {
                assert_eq!(self.index.set(object as u32, new), old.is_some());
                old.inspect(|_| self.boxes[object] = Some(new));
            }
        }
    }

    fn check(&self, view: &View) {
        assert_eq!(self.index.len(), self.boxes.iter().flatten().count());
        let flat: Vec<_> = self.boxes.iter().map(|aabb| aabb.unwrap_or_default()).collect();
        let frustum = view.frustum();
        let everything = plain_view(1e4).frustum().translated([0.0, 0.0, 1000.0]);
        let frusta = [frustum, frustum.within(40.0).larger_than(20.0, view.detail()), everything];
        for (name, set) in InstructionSet::available() {
            let [mut wanted, mut lists] = [(); 2].map(|()| frusta.map(|_| Vec::new()));
            let mut masks = frusta.map(|_| VisibleMask::new());
            set.cull_each(&frusta, &flat, &mut wanted);
            set.cull_each(&frusta, &self.index, &mut lists);
            set.cull_each(&frusta, &self.index, &mut masks);
            for ((mut wanted, mut list), mask) in wanted.into_iter().zip(lists).zip(masks) {
                wanted.retain(|&object| self.boxes[object as usize].is_some());
                list.sort_unstable();
                assert_eq!(list, wanted, "{name}");
                assert!(mask.iter().map(|object| object as u32).eq(wanted), "{name}");
            }
        }
    }
}

proptest! {
    #![proptest_config(few(12))]

    #[test]
    fn it_finds_what_the_flat_kernel_does_through_random_edits(
        view in view(), count in prop::sample::select(&[0, 1, 61, 700, 3601, 5000]), seed: u64,
    ) {
        let mut dice = Dice(seed);
        let mut scene = Mirrored::new(dice.scatter(count));
        for edits in [0, 10, 3000] {
            (0..edits).for_each(|_| scene.edit(&mut dice));
            scene.check(&view);
        }
    }

    #[test]
    fn a_ray_picks_the_box_that_it_meets_first(view in view(), seed: u64) {
        let mut dice = Dice(seed);
        let boxes = dice.scatter::<Aabb>(4000);
        let index = BoxIndex::from(&boxes[..]);
        let through_pixels = (0..8).map(|_| view.ray(view.picture().at([dice.unit(), dice.unit()])));
        let along_axes = [DVec3::X, DVec3::NEG_Y].map(|axis| Ray::new(axis * -100.0, axis));
        for ray in through_pixels.chain(along_axes) {
            // A test of the caller's own: a ball inside each box, and none in every third.
            let to_ball = |object: u32| {
                let Aabb { min, max } = boxes[object as usize];
                let radius = (max - min).min_element() / 2.0;
                ray.hit_sphere(min.midpoint(max), radius.into()).filter(|_| !object.is_multiple_of(3))
            };
            let first = (0..4000).filter_map(to_ball).min_by(f64::total_cmp);
            prop_assert_eq!(index.pick_with(ray, to_ball).map(|picked| picked.distance), first);

            let first = boxes.iter().filter_map(|&aabb| ray.hit_box(aabb)).min_by(f64::total_cmp);
            prop_assert_eq!(index.pick(ray).is_some(), first.is_some());
            if let (Some(picked), Some(first)) = (index.pick(ray), first) {
                near(picked.distance, first, 0.01);
                near(ray.hit_box(boxes[picked.object as usize]).unwrap(), first, 0.01);
            }
        }
    }

    #[test]
    fn a_rectangle_selects_the_boxes_that_show_in_it(
        view in view(), corners in [spot(), spot()], seed: u64,
    ) {
        let mut dice = Dice(seed);
        let pixels = Rect::new(view.picture().at(corners[0]), view.picture().at(corners[1]));
        let frustum = view.frustum_through(pixels);
        for _ in 0..100 {
            let pixel = view.picture().at([dice.unit(), dice.unit()]);
            prop_assert_eq!(frustum.sees(view.point_at(pixel, 20.0)), pixels.contains(pixel));
        }
        let boxes = dice.scatter::<Aabb>(1000);
        let wanted = (0..1000).filter(|&object| meets(&view, &frustum, &boxes[object as usize]));
        prop_assert_eq!(selected(&boxes, &frustum), wanted.collect::<Vec<u32>>());
    }
}

fn selected(boxes: &[Aabb], frustum: &Frustum) -> Vec<u32> {
    let mut selected = Vec::new();
    BoxIndex::from(boxes).select(frustum, &mut selected);
    selected.sort_unstable();
    selected
}

#[test]
fn it_grows_from_nothing_empties_and_grows_again() {
    let (mut dice, view) = (Dice(3), plain_view(50.0));
    let mut scene = Mirrored::new(Vec::new());
    for _ in 0..2 {
        (0..6000).for_each(|_| scene.add(dice.object()));
        scene.check(&view);
        (0..6000).filter(|object| object % 50 != 0).for_each(|object| scene.remove(object));
        scene.check(&view);
        (0..6000).for_each(|object| scene.remove(object));
        scene.check(&view);
        assert!(scene.index.is_empty());
    }
    assert_eq!(scene.boxes.len(), 6000, "numbers are used again");
}

#[test]
fn boxes_that_are_all_alike_in_a_row_or_huge_are_found() {
    let alike = |_| Aabb::centered([0.0, 0.0, -5.0], [1.0; 3]);
    let in_a_row = |index| Aabb::centered([index as f32 * 0.01, 0.0, -5.0], [0.0; 3]);
    let huge = |index: usize| Aabb::centered(Dice(index as u64).point(1e38), [1e37; 3]);
    for layout in [alike, in_a_row, huge] as [fn(usize) -> Aabb; 3] {
        let mut scene = Mirrored::new((0..4000).map(layout).collect());
        (4000..5000).for_each(|index| scene.add(layout(index)));
        scene.check(&plain_view(50.0));
    }
}

#[test]
fn a_box_with_no_bounds_is_drawn_but_not_picked_or_selected() {
    let boxes = [UNBOUNDED, Aabb::centered([0.0, 0.0, -5.0], [1.0; 3])];
    let (index, view) = (BoxIndex::from(&boxes[..]), plain_view(50.0));
    let ray = view.ray([500.0, 500.0]);
    assert_eq!(culled(&view.frustum(), &index), [0, 1]);
    assert_eq!(selected(&boxes, &view.frustum()), [1]);
    assert_eq!(index.pick(ray).unwrap().object, 1);
    near(index.pick(ray).unwrap().distance, 3.0, 1e-4);
    assert_eq!(index.pick_with(ray, |object| Some(3.5 + f64::from(object))).unwrap().object, 0);
    assert_eq!(index.pick(Ray { origin: DVec3::NAN, ..ray }), None);
}

#[test]
fn a_click_selects_what_is_under_it_and_a_drag_off_the_picture_nothing() {
    let view = plain_view(50.0);
    let boxes = [0.0, 3.0, 10.0, 14.0].map(|x| Aabb::centered([x, 0.0, -10.0], [1.0; 3]));
    let drag = |from: f64, to: f64| {
        let pixels = Rect::new(DVec2::new(from, 500.0), DVec2::new(to, 500.0));
        selected(&boxes, &view.frustum_through(pixels))
    };
    assert_eq!(drag(650.0, 650.0), [1]);
    assert_eq!(drag(1400.0, 650.0), [1, 2]);
    assert!(drag(1010.0, 1400.0).is_empty());
}
