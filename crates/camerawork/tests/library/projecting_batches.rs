//! Projecting many points in `f32`, against one at a time in `f64`.

use camerawork::InstructionSet;
use camerawork::glam::{Vec2, Vec3};
use proptest::prelude::*;

use crate::any_bounds::{Dice, few};
use crate::any_view::{point, view};
use crate::culling::plain_view;
use crate::near::near;

proptest! {
    #![proptest_config(few(128))]

    #[test]
    fn a_batch_lands_where_single_points_do_however_far_out(
        view in view(), away in point(1.0), digits in 0..7, count in 0..100_usize, seed: u64,
    ) {
        let (view, mut dice) = (view.relative_to(away * 10_f64.powi(digits)), Dice(seed));
        let mut on_screen_or_behind = |index: usize| {
            let pixel = view.picture().at([dice.unit(), dice.unit()]);
            let distance = (1.0 + 50.0 * dice.unit()) * if index.is_multiple_of(4) { -1.0 } else { 1.0 };
            view.point_at(pixel, distance).as_vec3()
        };
        let points: Vec<_> = (0..count).map(&mut on_screen_or_behind).collect();
        for (_, set) in InstructionSet::available() {
            let mut pixels = vec![Vec2::ZERO; count];
            set.project_many(&view, &points, &mut pixels);
            for (&point, pixel) in points.iter().zip(pixels) {
                match view.project(point) {
                    Some(exact) => near(pixel.as_dvec2(), exact, 0.005),
                    None => prop_assert_eq!(pixel, Vec2::INFINITY),
                }
            }
        }
    }
}

#[test]
fn points_with_no_pixel_get_infinity_and_spare_room_is_left_alone() {
    let points = [Vec3::new(1.0, 0.0, 5.0), Vec3::ZERO, Vec3::X, Vec3::NAN, Vec3::NEG_INFINITY];
    let mut pixels = [Vec2::ONE; 6];
    plain_view(10.0).project_many(&points, &mut pixels);
    assert_eq!(pixels[..5], [Vec2::INFINITY; 5]);
    assert_eq!(pixels[5], Vec2::ONE);
}
