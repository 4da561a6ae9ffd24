//! Size on screen: levels of detail, and culling by distance and by size.

use camerawork::glam::Vec3;
use camerawork::{Aabb, Camera, Clip, Fov, InstructionSet, Lens, PlacedBox, Pose, Sphere, View};
use proptest::prelude::*;

use crate::any_bounds::{Dice, Shape, culled, few};
use crate::any_view::view;
use crate::culling::plain_view;
use crate::near::near;

/// A ball 2 across whose nearest point is this far ahead.
fn ball(distance: f32) -> Sphere {
    Sphere::new([0.0, 0.0, -distance - 1.0], 1.0)
}

fn through(lens: Lens) -> View {
    Camera::new(Pose::default(), lens).view(plain_view(9.0).viewport(), Clip::WGPU).unwrap()
}

#[test]
fn size_in_pixels_is_what_projecting_gives() {
    // At 100 ahead, the 1000 pixels span 200 units.
    near(plain_view(1e3).detail().pixels(ball(100.0)), 10.0, 1e-9);
    let flat = Lens::orthographic(Fov::Vertical(50.0), 0.0..1e3);
    near(through(flat).detail().pixels(ball(100.0)), 40.0, 1e-9);
    let view = through(flat.flattened(0.5));
    let [top, bottom] = [1.0, -1.0].map(|y| view.project([0.0, y, -100.0]).unwrap().y);
    near(view.detail().pixels(ball(100.0)), bottom - top, 1e-9);
    let limit = |pixels| view.frustum().larger_than(pixels, view.detail());
    assert_eq!(culled(&limit(bottom - top - 0.01), &[ball(100.0)]), [0]);
    assert!(culled(&limit(bottom - top + 0.01), &[ball(100.0)]).is_empty());
}

#[test]
fn the_level_is_the_coarsest_whose_error_is_small_enough_on_screen() {
    let (detail, errors) = (plain_view(1e4).detail(), [0.0, 0.05, 0.5, 4.0]);
    // A pixel covers a five-hundredth of the distance.
    let distances = [-1.0, 24.0, 26.0, 249.0, 251.0, 1999.0, 2001.0];
    assert_eq!(distances.map(|at| detail.level(ball(at), &errors, 1.0)), [0, 0, 1, 1, 2, 2, 3]);
    assert_eq!(detail.level(ball(126.0), &errors, 2.0), 2);
    assert_eq!(detail.relative_to([0.0, 0.0, -250.0]).level(ball(1.0), &errors, 1.0), 2);
    assert_eq!(detail.level(ball(f32::NAN), &errors, 1.0), 0);
    assert_eq!(detail.level(ball(300.0), &errors, f64::NAN), 0);
    assert_eq!(detail.level(ball(300.0), &[], 1.0), 0);
}

#[test]
fn distance_and_size_drop_what_is_past_their_limits() {
    let view = plain_view(1e4);
    let (frustum, balls) = (view.frustum(), [50.0, 99.0, 101.0, 900.0].map(ball));
    assert_eq!(culled(&frustum.within(100.0), &balls), [0, 1]);
    assert_eq!(culled(&frustum.larger_than(10.0, view.detail()), &balls), [0, 1]);
    let unlimited = frustum.within(f64::NAN).larger_than(f64::NAN, view.detail());
    assert_eq!(culled(&unlimited, &balls), [0, 1, 2, 3]);
    // Its nearest edge is 50 away, though only 40 ahead.
    let off_axis = [Aabb::new([30.0, -1.0, -45.0], [35.0, 1.0, -40.0])];
    assert_eq!([49.9, 50.1].map(|limit| culled(&frustum.within(limit), &off_axis).len()), [0, 1]);
}

/// A batch keeps all that the `f64` test does, and nothing that it drops with a little to spare.
fn check_limits<T: Shape>(view: &View, distance: f64, pixels: f64, seed: u64) {
    let objects = Dice(seed).scatter::<T>(600);
    let limited = |spare: f64| {
        let pixels = (pixels - 20.0 * spare).max(0.0);
        view.frustum().within(distance + spare).larger_than(pixels, view.detail())
    };
    for (name, set) in InstructionSet::available() {
        let mut lists = [Vec::new()];
        set.cull_each(&[limited(0.0)], &objects, &mut lists);
        for (number, &object) in (0..).zip(&objects) {
            let is_kept = lists[0].contains(&number);
            let is_right =
                if is_kept { limited(0.01).sees(object) } else { !limited(0.0).sees(object) };
            assert!(is_right, "{name} is wrong about {object:?}");
        }
    }
}

proptest! {
    #![proptest_config(few(24))]

    #[test]
    fn batches_drop_by_distance_and_size_as_one_object_does(
        view in view(), distance in 10.0..80.0, pixels in 1.0..30.0, seed: u64,
    ) {
        check_limits::<Vec3>(&view, distance, 0.0, seed);
        check_limits::<Sphere>(&view, distance, pixels, seed);
        check_limits::<Aabb>(&view, distance, pixels, seed);
        check_limits::<PlacedBox>(&view, distance, pixels, seed);
    }
}
