use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{seeded, spot, world};
use crate::frames::{SCREEN, disagreement, half_seconds};
use crate::near::near;
use crate::orbit::Hand;

fn under(view: &View, pixel: impl Into<DVec2>) -> DVec3 {
    view.point_at(pixel, view.camera().lens.focus)
}

fn room() -> Rect {
    Rect::new([-40.0, -25.0], [40.0, 25.0])
}

#[test]
fn a_pinch_keeps_hold_of_both_its_points() {
    let mut hand = Hand::on(PanZoom::default());
    hand.rig.twist = true;
    let (before, after) = ([[500.0, 400.0], [700.0, 450.0]], [[300.0, 600.0], [900.0, 200.0]]);
    let mut touch = |pixels: [[f64; 2]; 2]| {
        hand.input.touch(1, pixels[0]);
        hand.input.touch(2, pixels[1]);
        hand.frame(0.01)
    };
    let first = touch(before);
    touch([[410.0, 430.0], [777.0, 333.0]]);
    let last = touch(after);
    for (from, to) in before.into_iter().zip(after) {
        near(last.project(under(&first, from)).unwrap(), to, 1e-6);
    }
}

#[test]
fn a_throw_and_held_keys_agree_at_any_frame_rate() {
    let mut map = PanZoom::default();
    map.magnification = 1.7;
    let throw = |lengths: &Vec<f64>| {
        Hand::on(map.clone()).throw(Button::MouseLeft, lengths).map(|camera| camera.pose.position)
    };
    let throws: Vec<_> = half_seconds().iter().map(throw).collect();
    assert!(throws[0][0].distance(throws[0][1]) > 2.0);
    throws.iter().for_each(|throw| near(throw[1], throws[0][1], 1e-6));

    let mut input = Input::IDLE;
    [Button::KeyD, Button::ArrowUp, Button::Equal].into_iter().for_each(|key| input.press(key));
    assert!(disagreement(&map, World::Y_DOWN, &input) < 1e-3);
}

#[test]
fn after_a_pull_against_the_bounds_the_next_drag_moves_at_once() {
    let mut hand = Hand::on(PanZoom::default().within(Bounds::rect(room())));
    hand.press(Button::MouseLeft, [0.0, 450.0]);
    hand.drag_to([9000.0, 450.0]);
    hand.input.release(Button::MouseLeft);
    near(under(&hand.frame(0.01), [0.0, 450.0]).x, -40.0, 1e-9);
    hand.press(Button::MouseLeft, [450.0, 450.0]);
    near(under(&hand.drag_to([0.0, 450.0]), [0.0, 450.0]).x, -30.0, 1e-9);
}

#[test]
fn it_takes_over_at_the_same_picture() {
    let mut camera = Camera::new_2d([7.0, -3.0, 0.0], Fov::Horizontal(90.0), World::Y_DOWN);
    camera.pose = camera.pose.rolled(0.3);
    let mut hand = Hand { world: World::Y_DOWN, ..Hand::on(PanZoom::default()) };
    hand.rig.take_over(&camera, &Frame::new(0.0, SCREEN).with_world(World::Y_DOWN));
    let before = camera.view(SCREEN, Clip::VULKAN).unwrap();
    near(under(&hand.settled(), [0.0, 0.0]), under(&before, [0.0, 0.0]), 1e-9);
}

#[test]
fn bad_numbers_leave_it_drawable() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 0.0, 1e300] {
        let mut hand = Hand::on(PanZoom::default().within(Bounds::rect(room())));
        let map = &mut hand.rig;
        (map.magnification, map.roll, map.half_life, map.inertia) = (bad, bad, bad, bad);
        (map.min_magnification, map.max_magnification, map.center.y) = (bad, bad, bad);
        hand.input.scroll_lines(bad);
        hand.throw(Button::MouseLeft, &[0.25; 2]);
        hand.frame(bad);
        hand.settled();
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_point_under_the_pointer_stays_there_through_zooms_limits_and_drags(
        world in world(), roll in -3.0..3.0, a in spot(), b in spot(), notches in -20.0..20.0,
    ) {
        let mut hand = Hand { world, ..Hand::on(PanZoom::default().magnification_limits(0.5, 4.0)) };
        hand.rig.roll = roll;
        let [from, to] = [a, b].map(|spot| SCREEN.rect().at(spot));
        let point = under(&hand.drag_to(from), from);
        for _ in 0..4 {
            hand.input.scroll_lines(notches / 4.0);
            near(hand.frame(0.02).project(point).unwrap(), from, 1e-6);
        }
        near(hand.rig.magnification, 1.2_f64.powf(notches).clamp(0.5, 4.0), 1e-9);
        hand.press(Button::MouseLeft, from);
        near(hand.drag_to(to).project(point).unwrap(), to, 1e-6);
    }

    #[test]
    fn the_view_never_leaves_its_bounds(moves in prop::collection::vec((spot(), -3.0..3.0, 0..3), 30)) {
        let mut hand = Hand::on(PanZoom::default().magnification_limits(0.5, 9.0).within(Bounds::rect(room())));
        for (spot, notches, action) in moves {
            hand.input.move_cursor(SCREEN.rect().at(spot));
            match action {
                0 => hand.input.press(Button::MouseLeft),
                1 => hand.input.release(Button::MouseLeft),
                _ => hand.input.scroll_lines(notches),
            }
            for corner in hand.frame(0.02).corners_at(1.0) {
                prop_assert!(room().contains(corner.truncate() * (1.0 - 1e-9)));
            }
        }
    }
}
